"""Spreadsheets: xlsx, xls and ods."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from scarbook.domain.shared.roster_import import Place
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of, not_found
from scarbook.rosters import shapes
from scarbook.rosters.merged_cells import filled_down, ods_spans
from scarbook.rosters.shapes import Folder, Row, Shape, Table, Unread
from scarbook.rosters.workbook_limits import unpacked

_BROKEN = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ParseError)
_NO_VALUE = re.compile(rb'(?:</f>|<f [^<>]*/>)(?:<v ?/>)?(?<! t="str")</c>| t="e"|"error"')


def workbook_shapes(data: bytes, source: str, only: str | None) -> Iterator[Shape]:
    try:
        parts = unpacked(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        chosen = [each for each in sheets if only is None or key_of(each.name) == key_of(only)]
        if only is not None and not chosen:
            raise not_found(only, (each.name for each in sheets), f"{source} has no sheet")
        spans = ods_spans(parts)
        for sheet in chosen:
            if only is None and sheet.visible != SheetVisibleEnum.Visible:
                yield Unread(f"the hidden sheet {quoted(sheet.name)}. --sheet would read it.")
                continue
            unit = f"{sheet.name}, row" if sheets[1:] else "Row"
            content = book.get_sheet_by_name(sheet.name)
            values = enumerate(_values(content, source), 1)
            rows = [Row(Place(unit, number), list(map(_text, row))) for number, row in values]
            ranges = content.merged_cell_ranges or ()
            merged = spans.get(sheet.name) or [(at[1], at[0], end[0]) for at, end in ranges]
            yield from (Folder(sheet.name), Table(filled_down(rows, merged)))
    except _BROKEN as error:
        raise shapes.bad_file(
            f"{source} can't be opened as a workbook: {error}. Save it again, with no password."
        ) from None
    if any(map(_NO_VALUE.search, parts)):
        yield Unread("formulas that have an error or no stored value. Open the file and save it.")


def _values(sheet: CalamineSheet, source: str) -> Sequence[Sequence[object]]:
    try:
        return sheet.to_python(skip_empty_area=False)
    except BaseException as error:
        # A panic in Calamine's Rust is no Exception, and its class can't be imported.
        if not isinstance(error, OverflowError) and type(error).__name__ != "PanicException":
            raise
        raise shapes.bad_file(
            f"The sheet {quoted(sheet.name)} of {source} has a number too large for the date or "
            "duration that it is shown as. Format that cell as a number or as text."
        ) from None


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
