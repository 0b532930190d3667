"""Pieces of English, most of them for telling of many people at once."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from scarbook.domain.text.english import capital, in_runs, in_words, listed
from scarbook.domain.text.matching import split_series

_OPENERS = frozenset(("a", "an", "the", "someone", *map(in_words, range(11))))


def roll_call(names: Iterable[str]) -> str:
    """Names as prose, with a numbered series said once: "Jo and Thug 1 to 4"."""
    said: list[str] = []
    for stem, series in groupby(dict.fromkeys(names), key=_stem):
        run = list(series)
        numbers = [int(name.rpartition(" ")[2]) for name in run] if stem else []
        if len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(run))):
            said.append(f"{run[0]} to {numbers[-1]}")
        else:
            said.extend(run)
    return listed(said)


def _stem(name: str) -> str:
    return (split_series(name) or ("",))[0]


def sentence(clause: str) -> str:
    """With a full stop, and a capital for "a Thug" or "two Thugs". A name keeps its own case."""
    text = capital(clause) if clause.partition(" ")[0] in _OPENERS else clause
    return text if text.endswith((".", "!", "?", ".”")) else f"{text}."


def they(names: Iterable[str], one: str, several: str) -> str:
    """Names, and the form of a verb that agrees with them: "Jo and Tom flee"."""
    distinct = list(dict.fromkeys(names))
    return f"{roll_call(distinct)} {one if len(distinct) == 1 else several}"


def alike(deeds: Iterable[tuple[str, tuple[str, ...]]]) -> str:
    """Pairs of a name and a deed's two forms, with a sentence for all who do the same."""
    doers: dict[tuple[str, ...], list[str]] = {}
    for name, deed in deeds:
        doers.setdefault(deed, []).append(name)
    return " ".join(f"{they(names, *deed)}." for deed, names in doers.items())


def sessions_in_words(numbers: Sequence[int]) -> str:
    which = listed(map(str, numbers)) if len(numbers) == 2 else in_runs(numbers, most=8)
    return f"session{'s' * (len(numbers) > 1)} {which}"
