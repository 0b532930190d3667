"""A recap as Discord messages: short enough to post, and unable to ping or to disguise a link."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scarbook.app.recaps.views import Recap
from scarbook.documents.markdown import Markdown

LONGEST_MESSAGE = 2000

_INLINE = re.compile(r"[\\`*_\[\]<>|~]|#(?!\d)")
_URL = re.compile(r"(https?://[\w.~:/?#@!$&+,;=%-]+)")
_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+]))")
_HEADING = re.compile(r"#{1,3} .*|\*\*[^*]*\*\*")
_SEAMS = ("\n", ") ", ". ", " ")
"""Where a paragraph that is too long for any message is cut, best first."""


@dataclass(frozen=True)
class Discord(Markdown):
    def inert(self, line: str) -> str:
        # Discord takes an address as it is, so a backslash in one would break it.
        parts = _URL.split(line)
        parts[1::2] = (url.replace("@", "%40") for url in parts[1::2])
        # It pings through a backslash, and doesn't through a zero-width space.
        parts[::2] = (
            _INLINE.sub(r"\\\g<0>", each).replace("@", "@\N{ZERO WIDTH SPACE}")
            for each in parts[::2]
        )
        return _BLOCK.sub(r"\1\\", "".join(parts))

    def quote(self, lines: list[str]) -> str:
        return "\n> ".join(lines)


def messages(recap: Recap) -> list[str]:
    """Each ends between paragraphs, unless one paragraph alone is too long."""
    done: list[str] = []
    for unit in _units(Discord().recap(recap)):
        if done and _length(joined := _join(done[-1], unit)) <= LONGEST_MESSAGE:
            done[-1] = joined
        else:
            done.append(unit)
    return done


def transcript(messages: list[str]) -> Iterator[str]:
    """The messages one after another, with a line to cut along between them."""
    for number, message in enumerate(messages, 1):
        if number > 1:
            yield f"\n----- message {number} of {len(messages)} -----\n\n"
        yield f"{message}\n"


def _join(before: str, block: str) -> str:
    after_heading = _HEADING.fullmatch(before.rpartition("\n")[2])
    return f"{before}\n{block}" if after_heading else f"{before}\n\n{block}"


def _units(blocks: Iterable[str]) -> Iterator[str]:
    """Paragraphs that each fit a message, with their headings attached."""
    headings = ""
    for block in blocks:
        if _HEADING.fullmatch(block):
            headings += f"{block}\n"
            continue
        if _length(block) <= LONGEST_MESSAGE < _length(headings + block):
            yield headings.rstrip()
            headings = ""
        yield from _pieces(headings + block)
        headings = ""


def _pieces(text: str) -> Iterator[str]:
    while _length(text) > LONGEST_MESSAGE:
        fits = text[:LONGEST_MESSAGE].encode("utf-16-le")[: 2 * LONGEST_MESSAGE]
        head = fits.decode("utf-16-le", "ignore")
        seams = (head.rfind(seam, len(head) // 2) + len(seam) for seam in _SEAMS)
        cut = next((each for each in seams if each > len(head) // 2), len(head))
        cut -= (cut - len(head[:cut].rstrip("\\"))) % 2  # An escape stays with what it disarms.
        yield text[:cut].rstrip()
        in_a_quote = head[:cut].rpartition("\n")[2].startswith("> ")
        text = ("> " if in_a_quote else "") + text[cut:]
    yield text


def _length(text: str) -> int:
    """As Discord's editor counts, in UTF-16 units, so that most emoji are two."""
    return len(text.encode("utf-16-le")) // 2
