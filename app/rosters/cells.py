"""What every format is read into: rows of text, each value under one of the game's columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scarbook.domain.errors import Refusal
from scarbook.domain.shared.roster_columns import Column
from scarbook.domain.shared.roster_import import Fault
from scarbook.domain.text.english import listed, quoted
from scarbook.domain.text.matching import key_of

MOST_ROWS = 10_000
_MOST_UNREAD = 50


class Cell(NamedTuple):
    column: Column
    text: str
    number: int
    """Its row's, or in plain notes its own line's."""


@dataclass
class CellRow:
    number: int
    cells: list[Cell] = field(default_factory=list)

    def put(self, column: Column, text: str, line: int | None = None) -> None:
        self.cells.append(Cell(column, text, line or self.number))


class RosterCells:
    def __init__(self, source: str, columns: Sequence[Column]) -> None:
        self.source = source
        self.columns = columns
        self.unit = "Row"
        self.rows: list[CellRow] = []
        self.faults: list[Fault] = []
        self._unread: dict[str, str] = {}
        self._by_key = {
            key_of(spelling): column
            for column in columns
            for spelling in (column.name, *column.spellings)
        }

    def column(self, heading: str) -> Column | None:
        """The column that a heading means. Gear may be spread over "Armour 1" and "Armour 2"."""
        key = key_of(heading[:100])
        numbered = self._by_key.get(re.sub(r"\d+$", "", key))
        return self._by_key.get(key) or (numbered if numbered and numbered.gear else None)

    def new_row(self, number: int) -> CellRow:
        self.check_size(len(self.rows) + 1)
        self.rows.append(CellRow(number))
        return self.rows[-1]

    def fault(self, row: int, column: str | None, problem: str) -> None:
        self.faults.append(Fault(row, column, problem))

    def check_size(self, rows: int) -> None:
        if rows > MOST_ROWS:
            raise Refusal(
                f"{self.source} has more than {MOST_ROWS:,} rows, the most that a roster may have. "
                "Split it, and import each part.",
                code="bad_file",
            )

    def unknown_column(self, heading: str) -> None:
        from difflib import get_close_matches

        if heading in self._unread or len(self._unread) > _MOST_UNREAD:
            return
        if nearest := get_close_matches(key_of(heading[:100]), self._by_key, n=1, cutoff=0.75):
            advice = f"If it means {self._by_key[nearest[0]].name}, call it that."
        else:
            advice = f"Scarbook reads {listed(column.name for column in self.columns)}."
        self._unread[heading] = f"the unknown column {quoted(heading)}. {advice}"

    def pass_over(self, what: str) -> None:
        """Have the ruling say that something in the file was not read."""
        self._unread[what] = what

    @property
    def unread(self) -> tuple[str, ...]:
        found = tuple(self._unread.values())
        return (*found[:_MOST_UNREAD], "more of the kind.") if found[_MOST_UNREAD:] else found
