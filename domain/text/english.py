"""Small pieces of English that refusals and narration share."""

from collections.abc import Iterable
from fractions import Fraction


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


def percent(chance: Fraction | float) -> str:
    """A simulation has no decimals to give. Rounding never makes a thing certain or impossible."""
    places = 0 if isinstance(chance, float) else 1
    least = 10**-places
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    if chance * 100 < least:
        return f"<{least}%"
    return f">{100 - least}%" if chance * 100 > 100 - least else f"{chance * 100.0:.{places}f}%"
