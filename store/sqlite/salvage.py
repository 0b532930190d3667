"""Events read straight from the pages of a SQLite file that SQLite itself can't read.

A table's upper pages are written late, so a file that is cut short loses the way to rows that it
still holds. Here every leaf page is tried, and the hash chain says which rows are real.
The layout is that of https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from scarbook.store.log.application import STREAM
from scarbook.store.log.chain import Row, Tip, link
from scarbook.store.log.schema import events

_TABLE_LEAF = 13
_USUAL_PAGE = 4096
_INTEGER_WIDTHS = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_COLUMNS = events.columns.keys()
_NONSENSE = (ValueError, LookupError, struct.error)


def surviving_rows(path: Path) -> Iterator[Row]:
    """The log from its start, as far as the file holds an unbroken chain."""
    with path.open("rb") as file:
        pages = _Pages(file)
        firsts = ((next(pages.rows(number), None), number) for number in range(2, pages.count + 1))
        tip = Tip()
        for _, number in sorted((row.version, number) for row, number in firsts if row):
            for row in pages.rows(number):
                if row.version == tip.version + 1 and row.hash == link(tip.hash, row):
                    tip = Tip(row.version, row.hash)
                    yield row


class _Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        size = int.from_bytes(file.read(18)[16:])
        self._size = size if size >= 512 and size.bit_count() == 1 else _USUAL_PAGE
        self.count = file.seek(0, 2) // self._size

    def rows(self, number: int) -> Iterator[Row]:
        """Whatever on a page reads as an event."""
        page = self._read(number)
        if page[0] != _TABLE_LEAF:
            return
        for cell in range(min(int.from_bytes(page[3:5]), self._size // 2)):
            with suppress(*_NONSENSE):
                (start,) = struct.unpack_from(">H", page, 8 + 2 * cell)
                yield _row(_values(self._payload(page, start)))

    def _read(self, number: int) -> bytes:
        if not 1 <= number <= self.count:
            raise ValueError("The page is beyond the file")
        self._file.seek((number - 1) * self._size)
        return self._file.read(self._size)

    def _payload(self, page: bytes, at: int) -> bytes:
        length, at = _varint(page, at)
        _, at = _varint(page, at)
        if page[at] <= len(_COLUMNS) or length > self.count * self._size:
            raise ValueError("The record has too few columns, or can't fit in the file")
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return page[at : at + length]
        here = least + (length - least) % (self._size - 4)
        here = here if here <= most else least
        payload, following = bytearray(page[at : at + here]), page[at + here : at + here + 4]
        while len(payload) < length:
            overflow = self._read(int.from_bytes(following))
            following = overflow[:4]
            payload += overflow[4:]
        return bytes(payload[:length])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number, and where it ends. One of the full nine bytes is no event's."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("The number is too large")


def _values(record: bytes) -> Iterator[object]:
    body, at = _varint(record, 0)
    start = body
    while at < body:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            yield _CONSTANTS[kind]
            continue
        width = _INTEGER_WIDTHS[kind] if kind < 12 else (kind - 12) // 2
        data, start = record[start : start + width], start + width
        yield int.from_bytes(data) if kind < 12 else data.decode() if kind % 2 else data


def _row(values: Iterator[object]) -> Row:
    found: dict[str, Any] = dict(zip(_COLUMNS, values, strict=True))
    row = Row(found["originator_version"], *(found[name] for name in Row._fields[1:]))
    if (found["originator_id"], type(row.version), type(row.state)) != (STREAM, int, bytes):
        raise ValueError("The record is not an event")
    return row
