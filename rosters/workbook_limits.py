"""Measuring a workbook before it is opened, since a small file can describe a vast sheet."""

import io
import re
import zipfile
from functools import reduce

from scarbook.rosters import shapes

_LARGEST_AREA = 2_000_000
"""From a sheet's first cell to its last, since the empty ones between take memory too."""
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,9})(\d{1,9})"[^<>]*(?<!/)>')
_SHARED_TEXT = re.compile(rb't="s"[^<>]{0,200}>\s*+<(?:\w+:)?v>(\d{1,9})')
_ODS_SPACES = re.compile(rb'text:c="(\d{1,18})"')
_MOST_TEXT = 5 * shapes.LARGEST_ROSTER
"""With its markup, and each time that it is repeated."""


def unpacked(data: bytes) -> list[bytes]:
    """The XML inside, if it is within the limits. An xls is not packed, and has small sheets."""
    if not data.startswith(b"PK"):
        return []
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        members = [each for each in packed.infolist() if each.filename.endswith((".xml", ".bin"))]
        size = sum(each.file_size for each in members)
        shapes.check_size(size, shapes.LARGEST_ROSTER, "bytes once unpacked")
        parts = list(map(packed.read, members))
    cells = sum(_xlsx_area(part) + _ods_area(part) for part in parts)
    shapes.check_size(cells, _LARGEST_AREA, "cells from its first to its last")
    text = _xlsx_text(parts) + sum(map(_ods_text, parts))
    shapes.check_size(text, _MOST_TEXT, "bytes in its cells")
    return parts


def _xlsx_area(xml: bytes) -> int:
    cells = _XLSX_CELL.findall(xml)
    columns = (reduce(lambda n, letter: n * 26 + letter - 64, each, 0) for each, _ in cells)
    return max(columns, default=0) * max((int(row) for _, row in cells), default=0)


def _ods_area(xml: bytes) -> int:
    def reach(part: bytes, what: bytes) -> int:
        """How many rows or cells there are up to the last that has a value."""
        part = part[: part.find(b">", last) if (last := part.rfind(b"value-type")) >= 0 else 0]
        repeats = re.findall(rb'<table:table-%b [^<>]*?-repeated="(\d{1,18})"' % what, part)
        return part.count(b"<table:table-" + what) + sum(map(int, repeats))

    return sum(
        reach(table, b"row") * max(reach(row, b"cell") for row in table.split(b"<table:table-row"))
        for table in xml.split(b"<table:table ")[1:]
    )


def _xlsx_text(parts: list[bytes]) -> int:
    """Any number of cells can point to one text."""
    sizes = [len(each) for part in parts for each in re.split(rb"<(?:\w+:)?si>", part)[1:]]
    used = (int(index) for part in parts for index in _SHARED_TEXT.findall(part))
    return sum(sizes[index] for index in used if index < len(sizes))


def _ods_text(xml: bytes) -> int:
    def repeats(element: bytes) -> int:
        found = re.match(rb'[^<>]*?-repeated="(\d{1,18})"', element)
        return int(found[1]) if found else 1

    def size(cell: bytes) -> int:
        return repeats(cell) * (len(cell) + sum(map(int, _ODS_SPACES.findall(cell))))

    return sum(
        repeats(row) * sum(size(e) for e in row.split(b"<table:table-cell") if b"value-type" in e)
        for row in xml.split(b"<table:table-row")[1:]
    )
