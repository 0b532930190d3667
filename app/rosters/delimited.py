"""Tables: CSV with any common separator, TSV, and Markdown's."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from scarbook.app.rosters.cells import RosterCells
from scarbook.domain.shared.roster_columns import NAME
from scarbook.domain.text.english import quoted

_SEPARATORS = ",;\t|"
_ROWS_SEARCHED = 50
_RULE = re.compile(r"[-=:+\s]*")
_GARBLED = (
    "A cell doesn't end where it should. One that opens with a double quote must close with one, "
    'and double any inside it: """Big"" Ned".'
)


class Header(NamedTuple):
    known: int
    separator: str
    row: int
    headings: list[str]


def find_header(text: str, sheet: RosterCells) -> Header | None:
    """Of the rows near the top that have a name column, the one with the most known columns.

    csv.Sniffer won't do here: it is misled by a title, and by the commas of armour notation.
    """
    found = []
    for separator in _SEPARATORS:
        for row, cells in islice(_records(text[:100_000], separator), _ROWS_SEARCHED):
            columns = {sheet.column(cell) for cell in cells[:1000]} - {None}
            if NAME in columns:
                found.append(Header(len(columns), separator, row, cells))
    return max(found, key=lambda each: (each.known, len(each.headings)), default=None)


def read_table(text: str, header: Header, sheet: RosterCells) -> None:
    headings = [" ".join(heading.split()) for heading in header.headings]
    columns = [sheet.column(heading) for heading in headings]
    for heading, column in zip(headings, columns, strict=True):
        if heading and not column:
            sheet.unknown_column(heading)
    for number, cells in _body(text, header, sheet):
        if cells == header.headings:  # Two tables, one pasted under the other.
            continue
        if not any(cell for column, cell in zip(columns, cells, strict=False) if column):
            sheet.pass_over(f"row {number}, which has nothing in a known column.")
            continue
        row = sheet.new_row(number)
        for place, (column, cell) in enumerate(zip(columns, cells, strict=False)):
            if column:
                row.put(column, cell)
            elif cell and not headings[place]:
                sheet.pass_over(f"column {place + 1}, which has no heading.")
        if surplus := next(filter(None, cells[len(columns) :]), None):
            sheet.fault(
                number,
                f"column {len(columns) + 1}",
                f"{quoted(surplus)} is beyond the last heading. Put double quotes round any "
                f"cell that holds {header.separator!r}, or give the column a heading.",
            )


def _body(text: str, header: Header, sheet: RosterCells) -> Iterator[tuple[int, list[str]]]:
    records = (each for each in _records(text, header.separator) if each[0] > header.row)
    for seen, (number, cells) in enumerate(records, start=1):
        sheet.check_size(seen // 2)  # Comments and rules are not rows, but they take time too.
        if not cells:
            sheet.fault(number, None, _GARBLED)
        elif not _is_comment(cells) and not all(map(_RULE.fullmatch, cells)):
            yield number, cells


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and (cells[0][1:2] == " " or not any(cells[1:]))


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that aren't empty, numbered as a spreadsheet shows them. A garbled one has no cells.

    Reading is strict, because an unclosed quote would otherwise swallow the rows after it.
    """
    tidy = re.sub(rf'" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(tidy), delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield number, []
        else:
            if any(cells):
                yield number, [cell.strip() for cell in cells]
