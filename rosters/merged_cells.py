"""A cell that is merged over several rows holds for each of them."""

from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from scarbook.rosters import shapes
from scarbook.rosters.shapes import Row

Span = tuple[int, int, int]
"""A merged cell's column, first row and last row, from 0."""
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def filled_down(rows: list[Row], spans: Iterable[Span]) -> list[Row]:
    """Those of a sheet's rows that have anything of their own."""
    own = [any(row.cells) for row in rows]
    merged, size = dict[int, set[int]](), 0
    for column, first, last in spans:
        if first >= len(rows) or not (text := "".join(rows[first].cells[column : column + 1])):
            continue
        below = range(first + 1, min(last + 1, len(rows)))
        shapes.check_size(size := size + len(below), shapes.MOST_CELLS, "filled cells")
        for index in below:
            rows[index].cells[column] = text
            merged.setdefault(index, set()).add(column)
    return [
        row._replace(merged=frozenset(merged.get(index, ())))
        for index, row in enumerate(rows)
        if own[index]
    ]


def ods_spans(parts: Iterable[bytes]) -> dict[str, list[Span]]:
    """By sheet. Calamine knows only those of Excel's formats."""
    return {
        table.get(f"{_TABLE}name", ""): list(_spans(table))
        for part in parts
        if b"number-rows-spanned" in part
        for table in ElementTree.fromstring(part).iter(f"{_TABLE}table")
    }


def _spans(table: ElementTree.Element) -> Iterator[Span]:
    index = 0
    for row in table.iter(f"{_TABLE}table-row"):
        column = 0
        for cell in row:
            if (height := _number(cell, "rows-spanned")) > 1:
                yield column, index, index + height - 1
            column += _number(cell, "columns-repeated")
        index += _number(row, "rows-repeated")


def _number(element: ElementTree.Element, what: str) -> int:
    typed = element.get(f"{_TABLE}number-{what}", "")
    return int(typed) if typed.isdecimal() and len(typed) < 19 else 1
