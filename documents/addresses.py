"""Web addresses in a GM's text. An escape inside one, or just after it, would break the link."""

import re
from collections.abc import Iterator

_ADDRESS = re.compile(r'(?<!\w)https?://(?:[^\s<>"“”%]|%(?!%))+')
_CLOSERS = {")": "(", "]": "[", "}": "{"}
_PUNCTUATION = ".,:;!?'’…*_~|`\\"
_MARKUP = re.compile(r"[*|`\\]|@(?=everyone|here)|(?<=\])\(")
"""What could end an emphasis, ping or disguise a link. A server reads its %-form the same."""


def split(line: str) -> Iterator[tuple[str, str]]:
    """Each address, with the text that follows it. The first is empty, for the text before any."""
    address, at = "", 0
    for found in _ADDRESS.finditer(line):
        yield address, line[at : found.start()]
        written = _trimmed(found[0])
        address = _MARKUP.sub(lambda each: f"%{ord(each[0]):02X}", written)
        at = found.start() + len(written)
    yield address, line[at:]


def _trimmed(address: str) -> str:
    """Less the sentence's punctuation, and any bracket that was opened before it."""
    unopened = {end: address.count(end) - address.count(start) for end, start in _CLOSERS.items()}
    length = len(address)
    while (last := address[length - 1]) in _PUNCTUATION or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        length -= 1
    return address[:length]
