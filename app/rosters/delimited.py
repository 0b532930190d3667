"""Tables: CSV with any common separator, TSV, and Markdown's."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from scarbook.app.rosters.sheet import Sheet
from scarbook.domain.columns import NAME
from scarbook.domain.errors import Refusal
from scarbook.domain.wording import quoted

_SEPARATORS = ",;\t|"
_ROWS_SEARCHED = 50
_RULE = re.compile(r"[-=:+\s]*")
_END = "\0"


class Header(NamedTuple):
    known: int
    separator: str
    row: int
    headings: list[str]


def find_header(text: str, sheet: Sheet) -> Header | None:
    """Of the rows near the top that have a name column, the one with the most known columns.

    csv.Sniffer won't do here: it is misled by a title, and by the commas of armour notation.
    """
    found = []
    for separator in _SEPARATORS:
        records = _records(text[:100_000], separator)
        try:
            for row, cells in islice(records, _ROWS_SEARCHED):
                columns = {sheet.column(cell) for cell in cells[:1000]} - {None}
                if NAME in columns:
                    found.append(Header(len(columns), separator, row, cells))
        except csv.Error:
            continue
    return max(found, key=lambda each: (each.known, len(each.headings)), default=None)


def read_table(text: str, header: Header, sheet: Sheet) -> None:
    headings = [" ".join(heading.split()) for heading in header.headings]
    columns = [sheet.column(heading) for heading in headings]
    for heading, column in zip(headings, columns, strict=True):
        if heading and not column:
            sheet.unknown_column(heading)
    for number, cells in _body(text, header, sheet):
        if cells == header.headings:  # Two tables, one pasted under the other.
            continue
        row = sheet.new_row(number)
        for place, (column, cell) in enumerate(zip(columns, cells, strict=False)):
            if column:
                row.cells.append((column, cell))
            elif cell and not headings[place]:
                sheet.pass_over(f"column {place + 1}, which has no heading.")
        if surplus := next(filter(None, cells[len(columns) :]), None):
            sheet.fault(
                number,
                f"column {len(columns) + 1}",
                f"{quoted(surplus)} is beyond the last heading. Put double quotes round any "
                f"cell that holds {header.separator!r}, or give the column a heading.",
            )


def _body(text: str, header: Header, sheet: Sheet) -> Iterator[tuple[int, list[str]]]:
    number = header.row
    try:
        for number, cells in _records(text, header.separator):
            if cells == [_END]:
                return
            if cells[-1].endswith(_END):
                break
            comment = cells[0].startswith("#") and (cells[0][1:2] == " " or not any(cells[1:]))
            if number > header.row and not comment and not all(map(_RULE.fullmatch, cells)):
                yield number, cells
    except csv.Error:  # A cell has outgrown the csv module's limit.
        number += 1
    raise Refusal(
        f"Row {number} of {sheet.source} has a cell that never ends. "
        "Close its double quote, or shorten it."
    )


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that aren't empty, numbered as a spreadsheet shows them.

    A last line is added, which an unclosed quote swallows and so gives itself away.
    """
    lines = chain(io.StringIO(text), [_END])
    for number, cells in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True)):
        if any(cells):
            yield number + 1, [cell.strip() for cell in cells]
