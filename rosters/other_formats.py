"""Naming the formats that a roster is often in, and that Scarbook doesn't read."""

import re
from pathlib import PurePath
from typing import NamedTuple

from scarbook.rosters.shapes import bad_file


class _Format(NamedTuple):
    name: str
    suffixes: str
    way_out: str
    content: bytes | None = None
    """A pattern for how such a file begins, whatever it is called."""


_WORKBOOK = "Save it as xlsx, ods or CSV, and import that."
_NUMBERS = "In Numbers, choose File > Export To > CSV, and import that."
_SHEETS = "In Google Sheets, choose File > Download > CSV, and import that."
_COPY = "Copy its table into a spreadsheet and save that as CSV, or save the notes as plain text."
_CONVERT = "Save it as CSV, with a row for each combatant under a header row that has `name`."

_FORMATS = (
    _Format("a flat OpenDocument spreadsheet", "fods", _WORKBOOK),
    _Format("a Word document (docx)", "docx doc", _COPY, rb"PK\x03\x04.*word/"),
    _Format("an OpenDocument text (odt)", "odt", _COPY, rb"PK\x03\x04.*opendocument\.text"),
    _Format("a Numbers spreadsheet", "numbers", _NUMBERS),
    _Format("a link to a Google Sheet", "gsheet", _SHEETS),
    _Format("a PDF", "pdf", _COPY, rb"%PDF-"),
    _Format("rich text (RTF)", "rtf", _COPY, rb"\{\\rtf"),
    _Format("an archive", "zip gz 7z", f"Unpack it first. {_CONVERT}", rb"PK\x03\x04|\x1f\x8b"),
    _Format("a picture", "png jpg jpeg gif heic", _CONVERT, rb"\x89PNG|\xff\xd8\xff|GIF8[79]a"),
    _Format("a SQLite database", "scarbook sqlite db", _CONVERT, rb"SQLite format 3"),
    _Format("JSON", "json jsonl", _CONVERT, rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*["}]'),
    _Format("HTML or XML", "html htm xml", _COPY, rb"(?i)(\xef\xbb\xbf)?\s*<(!|\?xml|html|table)"),
    _Format("YAML", "yaml yml", _CONVERT),
)


def is_workbook(data: bytes) -> bool:
    """By the content alone, as a program's "Excel export" is often text."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return "WordDocument".encode("utf-16-le") not in data
    return data.startswith(b"PK") and bool(re.search(rb"xl/workbook\.|\.spreadsheet", data))


def refuse_other_formats(data: bytes, source: str) -> None:
    """By the name if that is a known one, as Office's formats begin alike. Else by the content."""
    suffix = PurePath(source).suffix.lower().removeprefix(".")
    by_name = (each for each in _FORMATS if suffix in each.suffixes.split())
    by_content = (
        each for each in _FORMATS if each.content and re.match(each.content, data[:65536], re.S)
    )
    if found := next(by_name, None) or next(by_content, None):
        raise bad_file(f"{source} is {found.name}, which Scarbook doesn't read. {found.way_out}")
