"""TOML: a table for each combatant, in a list or under their name."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from scarbook.app.rosters.cells import CellRow, RosterCells
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.roster_columns import NAME
from scarbook.domain.text.english import quoted

_TABLE = re.compile(r"^[ \t]*\[[^\n]{1,200}\][ \t]*(?:#.*)?$", re.MULTILINE)
_PAIR = re.compile(r"^[ \t]*[\w\"' -]{1,80}=[ \t]*[\"'\[]", re.MULTILINE)


def looks_like_toml(text: str) -> bool:
    return bool(_PAIR.search(text[:10_000]) and _TABLE.search(text[:10_000]))


def read_toml(text: str, sheet: RosterCells) -> None:
    sheet.unit = "Entry"
    # Parsing 10 MB takes many seconds, so what is plainly too long is refused first.
    sheet.check_size(max(len(_TABLE.findall(text)), text.count("{")) // 2)
    try:
        entries = list(_entries(tomllib.loads(text), None, sheet))
    except (ValueError, RecursionError) as error:
        problem = error if isinstance(error, tomllib.TOMLDecodeError) else "a value is too large"
        raise Refusal(
            f"{sheet.source} is not valid TOML: {problem}. Mend that.", code="bad_file"
        ) from None
    for number, entry in enumerate(entries, start=1):
        row = sheet.new_row(number)
        for key, value in entry.items():
            _read_value(key, value, row, sheet)


def _entries(
    table: dict[str, Any], title: str | None, sheet: RosterCells
) -> Iterator[dict[str, Any]]:
    """The combatants in a table, which may be one, or may hold others at any depth."""
    columns = {key: sheet.column(key) for key in table}
    # [[combatant]] lists combatants, though as a heading the word means the name.
    inner = {key for key in table if _tables(table[key]) and columns[key] in (None, NAME)}
    named = NAME in columns.values()
    if not inner and (named or title):
        yield table if named else {"name": title, **table}
        return
    for key, value in table.items():
        if key not in inner:
            sheet.pass_over(f"the key {quoted(key)}, which belongs to no combatant.")
        elif isinstance(value, list):
            yield from value
        else:
            yield from _entries(value, key, sheet)


def _tables(value: object) -> bool:
    items = value if isinstance(value, list) and value else [value]
    return all(isinstance(item, dict) for item in items)


def _read_value(key: str, value: object, row: CellRow, sheet: RosterCells) -> None:
    items = value if isinstance(value, list) else [value]
    if not (column := sheet.column(key)):
        sheet.unknown_column(key)
    elif all(isinstance(item, str | int | float) for item in items):
        row.put(column, "\n".join(map(str, items)))
    else:
        sheet.fault(row.number, column.name, "Give text in quotes, a number, or a list of those.")
