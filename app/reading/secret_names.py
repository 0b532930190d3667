"""Finding secret names in what a GM writes, whatever their case, spaces, punctuation or accents."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from scarbook.domain.decider.state import Combatant
from scarbook.domain.text.english import capital, plural, with_article
from scarbook.domain.text.matching import split_series, unaccented

# Chinese and Japanese have no spaces, and an emoji can be a name.
_WORD = re.compile(r"(?:[^\W_\u2e80-\u9fff]|[\u0300-\u036f])+|\S")
_ARTICLE = re.compile(r"\b(the|an?)\s+$", re.IGNORECASE)
_DETERMINED = re.compile(r"\b(the|an?|this|that|his|her|their)\s+([\w-]+\s+)?$", re.IGNORECASE)
_OPENING = re.compile(r"(^|[.!?\n])[\s\"“‘]*$")
_LOOK_BACK = 40
_HAS_ARTICLE = re.compile(r"(the|an?)\s", re.IGNORECASE)
_GIVES_NOTHING_AWAY = frozenset(("the", "and", "von", "van", "sir", "old", "lord", "lady", "man"))


class _Word(NamedTuple):
    start: int
    end: int
    key: str


class _StandIn(NamedTuple):
    alias: str | None
    """None for the hidden."""
    several: bool = False


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[_Word, ...]:
    found = (_Word(*each.span(), unaccented(each[0])) for each in _WORD.finditer(text))
    return tuple(word for word in found if word.key)


def _key(name: str) -> str:
    return "".join(word.key for word in _words(name))


class SecretNames:
    """`is_public` says whether players know someone by just that name."""

    def __init__(self, secrets: Sequence[Combatant], is_public: Callable[[str], bool]) -> None:
        self._is_public = is_public
        self._stand_ins: dict[str, _StandIn] = {}
        self._telling: list[str] = []
        named = [
            (name, None if each.hidden else each.alias)
            for each in secrets
            for name in (*each.former_names, each.name)
        ]
        groups = Counter(series[0] for name, _ in named if (series := split_series(name)))
        # A group's name is no secret if players know one of it.
        known = {
            stem
            for stem, size in groups.items()
            if any(map(is_public, [stem, *(f"{stem} {n + 1}" for n in range(size + 1))]))
        }
        for name, alias in named:
            stem, _ = split_series(name) or (None, 0)
            if stem and stem not in known:
                called = alias and (split_series(alias) or (alias,))[0]
                self._stand_ins[_key(plural(stem))] = _StandIn(called and plural(called), True)
                self._stand_ins[_key(stem)] = _StandIn(called)
            if stem not in known:
                self._telling.append(name)
        self._stand_ins |= {_key(name): _StandIn(alias) for name, alias in named}
        self._longest = max(map(len, self._stand_ins), default=0)

    def masked(self, text: str) -> str:
        """With each secret name replaced by its alias, or by "someone"."""
        if not self._stand_ins:
            return text
        done, at = "", 0
        for start, end, stand_in in self._find(text):
            done += text[at:start]
            done, at = done[:-_LOOK_BACK] + _followed_by(done[-_LOOK_BACK:], stand_in), end
        return done + text[at:]

    def given_away(self, text: str) -> tuple[str, str] | None:
        """A word that players will read and that is part of a secret name, and that name."""
        parts = {
            word.key: name
            for name in self._telling
            for word in _words(name)
            if len(word.key) > 2 and word.key not in _GIVES_NOTHING_AWAY and not word.key.isdigit()
        }
        whole = [range(start, end) for start, end, _ in self._find(text)]
        words = _words(text)
        for index, (start, end, key) in enumerate(words):
            name = parts.get(key) or parts.get(key.removesuffix("s"))
            left = name and not any(start in each for each in whole)
            if name and left and not self._in_public_name(text, words, index, index, itself=True):
                return text[start:end], name
        return None

    def _find(self, text: str) -> Iterator[tuple[int, int, _StandIn]]:
        words, first = _words(text), 0
        while first < len(words):
            key, found = "", None
            for last in range(first, len(words)):
                if len(key := key + words[last].key) > self._longest:
                    break
                stand_in = self._stand_ins.get(key)
                # "Wererat's" is no plural.
                if stand_in and not (stand_in.several and words[last].key == "s"):
                    found = last, stand_in
            if found and not self._in_public_name(text, words, first, found[0]):
                yield words[first].start, words[found[0]].end, found[1]
                first = found[0]
            first += 1

    def _in_public_name(
        self, text: str, words: Sequence[_Word], first: int, last: int, *, itself: bool = False
    ) -> bool:
        """The Guard Captain keeps her name, although a Guard is hidden."""
        return any(
            self._is_public(text[one.start : other.end])
            for one in words[max(first - 2, 0) : first + 1]
            for other in words[last : last + 3]
            if itself or (one, other) != (words[first], words[last])
        )


def _followed_by(before: str, stand_in: _StandIn) -> str:
    """Some text and then a stand-in, with the article that the stand-in needs."""
    name, article = stand_in.alias, _ARTICLE.search(before)
    if name is None and stand_in.several:
        name = "figures"
    elif name is None and not article and _DETERMINED.search(before):
        name = "figure"
    elif article and (name is None or _HAS_ARTICLE.match(name)):
        before, name = before[: article.start()], name or "someone"
    elif article and name and article[1].lower() != "the":  # "An" would give a letter away.
        before, name = before[: article.start()], with_article(name)
    name = name or "someone"
    opens = _OPENING.search(before) and (article or stand_in.alias is None)
    return before + (capital(name) if opens else name)
