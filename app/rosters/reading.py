"""From a file's bytes to the command that imports it."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import PurePath
from typing import Any

from scarbook.app.decoding import guess_notice, is_text, not_text, open_text, read_text
from scarbook.app.games import find_game, load_rules
from scarbook.app.rosters.cells import Cell, CellRow, RosterCells
from scarbook.app.rosters.delimited import find_header, read_table
from scarbook.app.rosters.notes import read_notes
from scarbook.app.rosters.other_formats import refuse_other_formats
from scarbook.app.rosters.toml import looks_like_toml, read_toml
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.roster_columns import NAME
from scarbook.domain.shared.roster_import import ImportRoster
from scarbook.domain.text.english import listed, quoted

LARGEST_ROSTER = 10_000_000
MOST_VALUES = 100
_NOTHING = frozenset(("-", "--", "–", "—", "none", "n/a", "null"))


def read_roster(
    data: bytes, source: str, system: str, encoding: str | None, notify: Callable[[str], object]
) -> ImportRoster:
    """`source` is the file's name. Bad cells are refused when the command is ruled."""
    refuse_other_formats(data, source)
    if len(data) > LARGEST_ROSTER:
        raise Refusal(
            f"{source} is over 10 MB, the most that a roster may be. Split it.", code="bad_file"
        )
    command = _importer(system)
    sheet = RosterCells(source, command.columns)
    file = open_text([data], encoding)
    if not is_text(text := read_text(file, source)):
        raise not_text(source)
    if not encoding and (notice := guess_notice(text, file.encoding, source)):
        notify(notice)
    _read(_tidy(text), sheet)
    if not sheet.rows and not sheet.faults:
        raise Refusal(
            f"{source} has no one in it. Give each a row, under a header row that has `name`.",
            code="bad_file",
        )
    recruits = [recruit for row in sheet.rows if (recruit := _recruit(row, sheet))]
    return command.model_validate(
        {"recruits": recruits, "unit": sheet.unit, "unread": sheet.unread, "faults": sheet.faults}
    )


def _importer(system: str) -> type[ImportRoster]:
    for cls in load_rules(system).messages:
        if issubclass(cls, ImportRoster):
            return cls
    raise Refusal(f"{find_game(system).title} has no rosters. `run` a script of `add` lines.")


def _tidy(text: str) -> str:
    """Without what an old editor or a paste from a chat leaves. Lines keep their numbers."""
    text = text.removeprefix("\ufeff").replace("\xa0", " ").rstrip("\x1a")
    return re.sub(r"(?m)^```\w* *$", "", text) if "```" in text else text


def _read(text: str, sheet: RosterCells) -> None:
    suffix = PurePath(sheet.source).suffix.lower()
    if suffix == ".toml" or looks_like_toml(text):
        read_toml(text, sheet)
    elif header := find_header(text, sheet):
        read_table(text, header, sheet)
    elif suffix in (".csv", ".tsv") and text.strip():
        known = listed(column.name for column in sheet.columns)
        raise Refusal(
            f"{sheet.source} has no header row with a `name` column. Add one above the "
            f"combatants. The columns are {known}; only name is needed.",
            code="bad_file",
        )
    else:
        read_notes(text, sheet)


def _recruit(row: CellRow, sheet: RosterCells) -> dict[str, Any] | None:
    """A row's values, without those that can't be read, so that the rules can check the rest."""
    given = list(islice(_values(row), MOST_VALUES + 1))
    if len(given) > MOST_VALUES:
        sheet.fault(row.number, None, f"A row has at most {MOST_VALUES} values. Give less gear.")
        return None
    if all(cell.column is not NAME for cell in given):
        sheet.fault(row.number, "name", "The name is missing. Give one, or remove the row.")
    fields: dict[str, object] = {}
    gear: list[object] = []
    gear_rows: list[int] = []
    for column, text, number in given:
        try:
            value = column.read(text)
            if column.gear:
                gear.append(value)
                gear_rows.append(number)
            elif fields.setdefault(column.field, value) != value:
                raise Refusal(
                    f"It is given twice, the second time as {quoted(text)}. Keep one.",
                    code="bad_file",
                )
        except Refusal as refusal:
            sheet.fault(number, column.name, str(refusal))
    recruit = {"row": row.number, "add": fields, "gear": gear, "gear_rows": gear_rows}
    return recruit if "name" in fields else None


def _values(row: CellRow) -> Iterator[Cell]:
    """The cells that say something, with each piece of gear in a cell of its own."""
    for cell in row.cells:
        for text in map(
            str.strip, re.split("[;\n]", cell.text) if cell.column.gear else [cell.text]
        ):
            if text and (cell.column is NAME or text.lower() not in _NOTHING):
                # A column of numbers with gaps in it is often saved as decimals.
                yield cell._replace(text=re.sub(r"^(\d+)[.,]00?$", r"\1", text))
