"""Bytes into text, for rosters, scripts and logs alike."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, BinaryIO, TextIO

from scarbook.domain.errors import SAME, Blank, Refusal, Way
from scarbook.domain.text.english import listed

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def chunks_of(stream: BinaryIO, size: int) -> Iterator[bytes]:
    """A file's first `size` bytes come at once. Of a pipe, whatever has arrived does."""
    return iter(partial(getattr(stream, "read1", stream.read), size), b"")


def open_text(chunks: Iterable[bytes], encoding: str | None = None) -> TextIO:
    """With no `encoding`, the first chunk decides it. Every kind of line end becomes \\n."""
    rest = iter(chunks)
    first = next(rest, b"")
    stream = io.BufferedReader(_Chunks(chain([first], rest)))
    try:
        return io.TextIOWrapper(stream, encoding or _encoding_of(first), "surrogateescape")
    except (LookupError, ValueError):
        raise Refusal(
            f"There is no encoding {encoding!r}. Give one such as utf-8, cp1252 or shift_jis.",
            code="usage",
        ) from None


def _encoding_of(data: bytes) -> str:
    import chardet

    sample = data.rstrip(b"\x1a")  # Windows' `copy` ends a text file with Ctrl-Z.
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(sample, max_bytes=len(sample) or 1, encoding_era=era)["encoding"]
    return found if found and found != "ascii" else "utf-8"


def read_text(text: TextIO, source: str, longest_line: int | None = None) -> str:
    """All of it, or one line."""
    try:
        return text.read() if longest_line is None else text.readline(longest_line)
    except UnicodeError:
        raise not_text(source) from None


def is_text(text: str) -> bool:
    return not _NOT_TEXT.search(text)


def not_text(source: str) -> Refusal:
    return Refusal(
        f"{source} is not text that Scarbook can read. Save it as UTF-8 text.",
        Way("To read it as it is", SAME, encoding=Blank("NAME")),
        code="bad_file",
    )


def guess_notice(text: str, encoding: str, source: str) -> str | None:
    """A few bytes can fit several old encodings, so the GM is shown what was made of them."""
    if encoding.lower().startswith("utf") or text.isascii():
        return None
    words = (word for word in re.split(r'[\s,;"]+', text) if not word.isascii())
    shown = listed(word[:30] for word in islice(dict.fromkeys(words), 10))
    return (
        f"{source} is not Unicode, and was read as {encoding}: {shown}. If that is wrong, `undo` "
        "what it did, and give --encoding (cp1252 is Western Europe's), or save it as UTF-8."
    )


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._chunk = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._chunk.readinto(buffer)):
            self._chunk = io.BytesIO(next(self._chunks, b""))
            size = self._chunk.readinto(buffer)
        return size
