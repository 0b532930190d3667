"""Text that must stay text. As in a spreadsheet, an apostrophe before a cell says so."""

import re
from collections.abc import Iterator

from scarbook.domain.shared.roster_columns import NAME, Column
from scarbook.domain.text.formulas import defused, restored
from scarbook.rosters.headings import kinds
from scarbook.rosters.vocabulary import Vocabulary, is_odd, is_prose, is_total

NOTHING = frozenset(("", "-", "--", "–", "—", "none", "n/a", "null"))
_BETWEEN_PIECES = re.compile(r"(, ?|(?<=[\d)s]) (?:and|&|\+|/) )")
_LONGEST_GEAR = 5000


def quoted_if_need_be(text: str, column: Column | None, words: Vocabulary) -> str:
    """A cell that `unquoted` reads back as the same text."""
    cell = defused(text)
    return f"'{cell}" if _means_more(cell, column, words) else cell


def unquoted(cell: str, column: Column | None, words: Vocabulary) -> str:
    quoted = cell.startswith("'") and _means_more(cell[1:], column, words)
    return restored(cell[quoted:])


def _means_more(text: str, column: Column | None, words: Vocabulary) -> bool:
    text = text.lstrip("'")
    if defused(text).startswith("'"):
        return False
    if text.lower() in NOTHING or re.fullmatch(r"\d+[.,]00?", text):
        return True
    if column is not NAME:
        return list(pieces(text, column)) != [text]
    says_more = words.split(text, spaced=False)[1] or words.column(text) or kinds(text)
    return bool(says_more or is_odd(text) or is_total(text) or is_prose(text))


def pieces(cell: str, column: Column | None) -> Iterator[str]:
    """Gear is parted by semicolons and lines, and by commas where a whole piece comes before."""
    if not column or not column.gear or len(cell) > _LONGEST_GEAR:
        yield cell
        return
    for part in re.split("[;\n]", cell):
        piece, *rest = _BETWEEN_PIECES.split(part.strip())
        for joint, more in zip(rest[::2], rest[1::2], strict=True):
            if column.reads(piece) and (
                column.reads(more) or not column.reads(piece + joint + more)
            ):
                yield piece
                piece = more
            else:
                piece += joint + more
        yield piece


def detail_label(label: str) -> tuple[str, bool]:
    """`Class (shown)` is for players too, and `Die (detail)` is no column."""
    found = re.fullmatch(r"(.+) \((shown|detail)\)", label)
    return restored(found[1] if found else label), bool(found and found[2] == "shown")
