"""From a file's bytes to the command that imports it."""

import re
from pathlib import PurePath
from typing import Any

from scarbook.app.decoding import decode
from scarbook.app.rosters.delimited import find_header, read_table
from scarbook.app.rosters.formats import refuse_other_formats
from scarbook.app.rosters.notes import read_notes
from scarbook.app.rosters.sheet import Row, Sheet
from scarbook.app.rosters.toml import looks_like_toml, read_toml
from scarbook.domain.errors import Refusal
from scarbook.domain.recruiting import ImportRoster, importer
from scarbook.domain.wording import listed, quoted

LARGEST_ROSTER = 10_000_000
MOST_GEAR = 100
_NOTHING = frozenset(("", "-", "--", "–", "—", "none", "n/a", "null"))


def read_roster(data: bytes, source: str, system: str) -> ImportRoster:
    """`source` is the file's name. Bad cells are refused when the command is ruled."""
    refuse_other_formats(data, source)
    if len(data) > LARGEST_ROSTER:
        raise Refusal(f"{source} is over 10 MB, the most that a roster may be. Split it.")
    command = importer(system)
    sheet = Sheet(source, command.columns)
    _read(re.sub("\r\n?", "\n", decode(data, source)).rstrip("\x1a"), sheet)
    if not sheet.rows and not sheet.faults:
        raise Refusal(
            f"{source} has no one in it. Give each a row, under a header row that has `name`."
        )
    recruits = [recruit for row in sheet.rows if (recruit := _recruit(row, sheet))]
    return command.model_validate(
        {"recruits": recruits, "unit": sheet.unit, "unread": sheet.unread, "faults": sheet.faults}
    )


def _read(text: str, sheet: Sheet) -> None:
    suffix = PurePath(sheet.source).suffix.lower()
    if suffix == ".toml" or looks_like_toml(text):
        read_toml(text, sheet)
    elif header := find_header(text, sheet):
        read_table(text, header, sheet)
    elif suffix in (".csv", ".tsv") and text.strip():
        known = listed(column.name for column in sheet.columns)
        raise Refusal(
            f"{sheet.source} has no header row with a `name` column. Add one above the "
            f"combatants. The columns are {known}; only name is needed."
        )
    else:
        read_notes(text, sheet)


def _recruit(row: Row, sheet: Sheet) -> dict[str, Any] | None:
    """A row's values, without those that can't be read, so that the rules can check the rest."""
    fields: dict[str, object] = {}
    gear: list[object] = []
    given = [
        (column, text.strip())
        for column, cell in row.cells
        for text in (re.split("[;\n]", cell) if column.gear else [cell])
        if text.strip().lower() not in (("",) if column.name == "name" else _NOTHING)
    ]
    if sum(bool(column.gear) for column, _ in given) > MOST_GEAR:
        sheet.fault(row.number, None, f"A row has at most {MOST_GEAR} pieces of gear. Give fewer.")
        return None
    for column, text in given:
        try:
            value = column.read(text)
            if column.gear:
                gear.append(value)
            elif fields.setdefault(column.field, value) != value:
                raise Refusal(f"It is given twice, the second time as {quoted(text)}. Keep one.")
        except Refusal as refusal:
            sheet.fault(row.number, column.name, str(refusal))
    if all(column.name != "name" for column, _ in given):
        sheet.fault(row.number, "name", "The name is missing. Give one, or remove the row.")
    return {"row": row.number, "add": fields, "gear": gear} if "name" in fields else None
