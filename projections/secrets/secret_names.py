"""Finding secret names in what a GM writes, whatever their case, spaces, punctuation or accents."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scarbook.domain.text.english import capital, plural, with_article
from scarbook.domain.text.matching import split_series, unnumbered
from scarbook.domain.text.searching import Terms
from scarbook.domain.text.words import Word, keys_of, words_of

_ARTICLE = re.compile(r"\b(the|an?)\s+$", re.IGNORECASE)
_DETERMINED = re.compile(r"\b(the|an?|this|that|his|her|their)\s+([\w-]+\s+)?$", re.IGNORECASE)
_OPENING = re.compile(r"(^|[.!?\n])[\s\"“‘]*$")
_LOOK_BACK = 40
_HAS_ARTICLE = re.compile(r"(the|an?)\s", re.IGNORECASE)
_SHORTEST_TELLING = 3
_TELL_NOTHING = frozenset(
    """
    the and for from with who that her his our not one two
    van von der den del della des dos las los ibn bin ben
    old young big little great good man woman boy girl elder younger first second third
    sir dame lord lady king queen prince princess duke duchess count countess earl baron baroness
    emperor empress master mistress mister miss mrs madam madame doctor professor
    brother sister father mother uncle aunt saint bishop abbot abbess friar reverend
    captain sergeant lieutenant major colonel general commander admiral chief
    """.split()  # noqa: SIM905
)
"""Small words and titles."""


class SecretName(NamedTuple):
    name: str
    alias: str | None
    """What players read in its place. With none, they read "someone"."""


class _StandIn(NamedTuple):
    alias: str | None
    several: bool = False


class _Found(NamedTuple):
    """The indexes of its first and last words."""

    first: int
    last: int
    stand_in: _StandIn


class SecretNames:
    """`known_names` gives the names that players know which have a word, each as its words."""

    def __init__(
        self, secrets: Sequence[SecretName], known_names: Callable[[str], Iterable[tuple[str, ...]]]
    ) -> None:
        self._known = cache(lambda word: set(known_names(word)))
        self._groups: dict[str, tuple[_StandIn, tuple[str, ...]]] = {}
        self._whole: dict[str, _StandIn] = {}
        self._owners: defaultdict[str, set[SecretName]] = defaultdict(set)
        for name, alias in secrets:
            self._whole["".join(keys_of(name))] = _StandIn(alias)
            if series := split_series(name):
                name, alias = series[0], alias and unnumbered(alias)
                several = _StandIn(alias and plural(alias), True)
                self._groups["".join(keys_of(plural(name)))] = several, keys_of(name)
                self._groups["".join(keys_of(name))] = _StandIn(alias), keys_of(name)
            for word in words_of(name):
                if _tells(word):
                    self._owners[word.key].add(SecretName(name, alias))
        self._longest = max(map(len, (*self._whole, *self._groups)), default=0)

    def masked(self, text: str, *, by_word: bool = True) -> str:
        """With each secret name, and `by_word` each telling word of one, replaced."""
        if not self._whole:
            return text
        done, at, words = "", 0, words_of(text)
        for first, last, stand_in in self._find(text, words, by_word=by_word):
            done += text[at : words[first].start]
            done = done[:-_LOOK_BACK] + _followed_by(done[-_LOOK_BACK:], stand_in)
            at = words[last].end
        return done + text[at:]

    def masked_as(self, terms: Terms) -> set[str]:
        """The keys with which a name may begin, whose alias has the terms."""

        def has_them(alias: str | None) -> bool:
            return bool(alias and terms.are_all_in((alias, plural(alias))))

        whole = (*self._whole.items(), *((key, e) for key, (e, _) in self._groups.items()))
        names = [key for key, stand_in in whole if has_them(stand_in.alias)]
        parts = [key for key, own in self._owners.items() if any(has_them(e.alias) for e in own)]
        openings = {name[:length] for name in names for length in range(1, len(name) + 1)}
        return openings.union(parts, (f"{each}s" for each in parts))

    def _find(self, text: str, words: Sequence[Word], *, by_word: bool) -> Iterator[_Found]:
        free = at = 0
        while at < len(words):
            if found := self._name_at(words, at) or (
                by_word and self._part_at(text, words, at, free)
            ):
                yield found
                free = found.last + 1
            at = max(at + 1, free)

    def _name_at(self, words: Sequence[Word], first: int) -> _Found | None:
        """The longest whole name, or group's name, that begins there."""
        key, found = "", None
        for last in range(first, len(words)):
            if len(key := key + words[last].key) > self._longest:
                break
            stand_in, stem = self._groups.get(key, (None, ()))
            # A group's name is no secret if players know one of it. "Wererat's" is no plural.
            if stand_in and not self._is_known(stem) and words[last].key != "s":
                found = _Found(first, last, stand_in)
            if key in self._whole:
                found = _Found(first, last, self._whole[key])
        return None if not found or self._in_known_name(words, found) else found

    def _is_known(self, stem: tuple[str, ...]) -> bool:
        return any(set(stem) <= set(name) for name in self._known(stem[0]))

    def _in_known_name(self, words: Sequence[Word], found: _Found) -> bool:
        """The Guard Captain keeps her name, although a Guard is hidden."""
        known = self._known(words[found.first].key)
        return any(
            tuple(word.key for word in words[first : last + 1]) in known
            for first in range(max(found.first - 3, 0), found.first + 1)
            for last in range(found.last, found.last + 4)
        )

    def _part_at(self, text: str, words: Sequence[Word], at: int, free: int) -> _Found | None:
        """A telling word, with any others of its name that stand beside it, from `free` on."""
        word = words[at]
        key = word.key if word.key in self._owners else word.key.removesuffix("s")
        if key not in self._owners or text[word.start].islower():
            return None
        if self._known(key) or self._known(word.key):
            return None
        own = {each for owner in self._owners[key] for each in keys_of(owner.name)}

        def go_together(index: int) -> bool:
            one, other = words[index : index + 2]
            alike = all(each.key in own and not text[each.start].islower() for each in (one, other))
            return alike and text[one.end : other.start] in (" ", "-")

        first = last = at
        while first > free and go_together(first - 1):
            first -= 1
        while last + 1 < len(words) and go_together(last):
            last += 1
        aliases = {each.alias for each in self._owners[key]}
        alias = aliases.pop() if len(aliases) == 1 else None
        several = key != word.key
        return _Found(first, last, _StandIn(plural(alias) if alias and several else alias, several))


def _tells(word: Word) -> bool:
    long_enough = word.end - word.start >= _SHORTEST_TELLING
    return long_enough and not word.key.isdigit() and word.key not in _TELL_NOTHING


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
