"""Discord messages: short enough to post, and unable to ping or to disguise a link."""

import re
from collections.abc import Iterable, Iterator

from scarbook.app.reading.banners import IMAGINED
from scarbook.app.recaps.views import Recap
from scarbook.documents.markdown import Markdown, no_block

LONGEST_MESSAGE = 2000

_INLINE = re.compile(r"[\\`*_\[\]<>|~]|#(?!\d)")
_HEADING = re.compile(r"#{1,3} .*|\*\*[^*]*\*\*")
_SEAMS = ("\n", ") ", ". ", " ")
"""Where a paragraph that is too long for any message is cut, best first."""


class Discord(Markdown):
    def escaped(self, text: str) -> str:
        return unpinging(_INLINE.sub(r"\\\g<0>", text))

    def stands_bare(self, address: str, next_to_it: str) -> bool:
        """Discord reads one as far as the next space, less any closing punctuation."""
        return not address.endswith("]") and not next_to_it.strip(".,:;\"')")

    def quote(self, lines: list[str]) -> str:
        return "\n> ".join(lines)


def messages(recap: Recap) -> list[str]:
    """Each ends between paragraphs, unless one paragraph alone is too long.

    They are posted one by one, so in a what-if every one of them says so.
    """
    dialect = Discord()
    again = f"**{dialect.text(IMAGINED)}**\n" if recap.whatif else ""
    room = LONGEST_MESSAGE - length(again)
    done: list[str] = []
    for unit in _units(dialect.recap(recap), room):
        if done and length(joined := _join(done[-1], unit)) <= LONGEST_MESSAGE:
            done[-1] = joined
        else:
            done.append(again + unit if done else unit)
    return done


def unpinging(text: str) -> str:
    """It pings through a backslash, and doesn't through a zero-width space."""
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")


def transcript(messages: list[str]) -> Iterator[str]:
    """The messages one after another, with a line to cut along between them."""
    for number, message in enumerate(messages, 1):
        if number > 1:
            yield f"\n----- message {number} of {len(messages)} -----\n\n"
        yield f"{message}\n"


def _join(before: str, block: str) -> str:
    after_heading = _HEADING.fullmatch(before.rpartition("\n")[2])
    return f"{before}\n{block}" if after_heading else f"{before}\n\n{block}"


def _units(blocks: Iterable[str], room: int) -> Iterator[str]:
    """Paragraphs that each fit a message, with their headings attached."""
    headings = ""
    for block in blocks:
        if _HEADING.fullmatch(block):
            headings += f"{block}\n"
            continue
        if length(block) <= room < length(headings + block):
            yield headings.rstrip()
            headings = ""
        yield from pieces(headings + block, room)
        headings = ""


def pieces(text: str, room: int) -> Iterator[str]:
    while length(text) > room:
        fits = text[:room].encode("utf-16-le")[: 2 * room]
        head = fits.decode("utf-16-le", "ignore")
        seams = (head.rfind(seam, len(head) // 2) + len(seam) for seam in _SEAMS)
        cut = next((each for each in seams if each > len(head) // 2), len(head))
        cut -= (cut - len(head[:cut].rstrip("\\"))) % 2  # An escape stays with what it disarms.
        yield text[:cut].rstrip()
        in_a_quote = head[:cut].rpartition("\n")[2].startswith("> ")
        rest = text[cut:] if head[:cut].endswith("\n") else no_block(text[cut:])
        text = ("> " if in_a_quote else "") + rest
    yield text


def length(text: str) -> int:
    """As Discord's editor counts, in UTF-16 units, so that most emoji are two."""
    return len(text.encode("utf-16-le")) // 2
