"""Matching what a GM types against the names of people, parts and gear."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import listed, quoted

MOST_LISTED = 8
_NUMBERED = re.compile(r"(.*\D)(\d{1,9})")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A name without case, spaces or punctuation. Two names with one key are the same name."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKC", name).casefold()
        if (category := unicodedata.category(letter))[0] in "LNM" or category == "So"
    )


def split_number(name: str) -> tuple[str, int] | None:
    """ "Thug 12" as ("thug", 12), or None for a name that ends in no number."""
    found = _NUMBERED.fullmatch(name)
    return (key_of(found[1]), int(found[2])) if found else None


def has_word(name: str, key: str) -> bool:
    return key in map(key_of, re.split(r"[\s\-/]+", name))


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", key_of(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_TIERS: tuple[Callable[[str, str], bool], ...] = (
    lambda name, key: key_of(name) == key,
    lambda name, key: key_of(name).startswith(key),
    has_word,
    lambda name, key: _unaccented(name).startswith(_unaccented(key)),
)


def matches(typed: str, candidates: Sequence[N]) -> list[N]:
    """The best matches: exact, else by prefix, else by word, else by prefix without accents."""
    key = key_of(typed)
    for tier in _TIERS if key else ():
        if found := [each for each in candidates if tier(each.name, key)]:
            return found
    return []


def pick(typed: str, candidates: Sequence[N], unknown: str) -> N:
    """The one candidate meant. `unknown` begins the refusal: "Mara has no part"."""
    found = matches(typed, candidates)
    if not found:
        raise not_found(typed, (each.name for each in candidates), unknown)
    return only(typed, found)


def only(typed: str, found: Sequence[N]) -> N:
    if len(found) > 1:
        names = [each.name for each in found[:MOST_LISTED]]
        names += ["others"] * (len(found) > MOST_LISTED)
        raise Refusal(
            f"{quoted(typed)} could be {listed(names, 'or')}. Type more of the name.",
            code="ambiguous_name",
        )
    return found[0]


def not_found(typed: str, names: Iterable[str], unknown: str, way_out: str = "") -> Refusal:
    """A refusal that suggests the nearest name, or else lists a short choice."""
    from difflib import get_close_matches

    by_key = {key_of(name): name for name in names}
    if nearest := get_close_matches(key_of(typed[:100]), by_key, n=1):
        way_out = f"Did you mean {by_key[nearest[0]]}?"
    elif 0 < len(by_key) <= MOST_LISTED:
        way_out = f"Choose from {listed(by_key.values())}. {way_out}"
    return Refusal(f"{unknown} {quoted(typed)}. {way_out}".strip(), code="unknown_name")
