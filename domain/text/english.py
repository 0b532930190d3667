"""Small pieces of English that refusals and narration share."""

from collections.abc import Iterable


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join as prose does: "a, b and c"."""
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 hit", "2 hits"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def quoted(text: str) -> str:
    """The GM's own words in a message, cut short where they would drown it."""
    return f'"{text}"' if len(text) <= 100 else f'"{text[:97]}..."'
