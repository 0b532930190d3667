"""The words of a text, whatever their case, punctuation or accents."""

import re
from functools import lru_cache
from typing import NamedTuple

from scarbook.domain.text.matching import unaccented

# Chinese and Japanese have no spaces, and an emoji can be a name.
_WORD = re.compile(r"(?:[^\W_\u2e80-\u9fff]|[\u0300-\u036f])+|\S")
_key = lru_cache(maxsize=4096)(unaccented)


class Word(NamedTuple):
    start: int
    end: int
    key: str


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[Word, ...]:
    found = (Word(*each.span(), _key(each[0])) for each in _WORD.finditer(text))
    return tuple(word for word in found if word.key)


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(word.key for word in words_of(text))


def keys_in(text: str) -> set[str]:
    """The same in no order, which is quicker."""
    return set(map(_key, _WORD.findall(text))) - {""}
