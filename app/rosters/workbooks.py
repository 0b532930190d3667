"""Spreadsheets: xlsx, xls and ods."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import reduce

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from scarbook.app.rosters import shapes
from scarbook.app.rosters.shapes import Folder, Row, Shape, Table, Unread
from scarbook.domain.shared.roster_import import Place
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of, not_found

MOST_CELLS = 2_000_000
"""From a sheet's first cell to its last, since the empty ones between take memory too."""
_XLSX_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,9})(\d{1,9})"[^<>]*(?<!/)>')
_NO_VALUE = re.compile(rb'(?:</f>|<f [^<>]*/>)(?:<v ?/>)?(?<! t="str")</c>| t="e"|"error"')


def workbook_shapes(data: bytes, source: str, only: str | None) -> Iterator[Shape]:
    try:
        parts = _unpacked(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        chosen = [each for each in sheets if only is None or key_of(each.name) == key_of(only)]
        if only is not None and not chosen:
            raise not_found(only, (each.name for each in sheets), f"{source} has no sheet")
        for sheet in chosen:
            if only is None and sheet.visible != SheetVisibleEnum.Visible:
                yield Unread(f"the hidden sheet {quoted(sheet.name)}. --sheet would read it.")
                continue
            unit = f"{sheet.name}, row" if sheets[1:] else "Row"
            values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            rows = (Row(Place(unit, n), list(map(_text, row))) for n, row in enumerate(values, 1))
            yield from (Folder(sheet.name), Table([row for row in rows if any(row.cells)]))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise shapes.bad_file(
            f"{source} can't be opened as a workbook: {error}. Save it again, with no password."
        ) from None
    if any(map(_NO_VALUE.search, parts)):
        yield Unread("formulas that have an error or no stored value. Open the file and save it.")


def _unpacked(data: bytes) -> list[bytes]:
    """The XML inside, if it is within the limits. An xls is not packed, and has small sheets."""
    if not data.startswith(b"PK"):
        return []
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        members = [each for each in packed.infolist() if each.filename.endswith((".xml", ".bin"))]
        size = sum(each.file_size for each in members)
        shapes.check_size(size, shapes.LARGEST_ROSTER, "bytes once unpacked")
        parts = list(map(packed.read, members))
    cells = sum(_xlsx_area(part) + _ods_area(part) for part in parts)
    shapes.check_size(cells, MOST_CELLS, "cells from its first to its last")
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


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
