"""Rulings that two tables each make for one and the same thing: a session's start or end, a rest.

One side's stand for the other's too, at the same point of the story. So what each table did before
the night comes before it, and what each did next morning comes after.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import accumulate

from scarbook.domain.history.sides import Entry, Side
from scarbook.domain.shared.rest import DaysPassed, Rest
from scarbook.domain.shared.sessions import EndSession, StartSession


def sessions_of(line: Iterable[Entry], twins: Mapping[str, str | None]) -> dict[Entry, str]:
    """For each ruling, the start of the last game session that began before it."""
    found, start = {}, ""
    for each in line:
        found[each] = start
        if each.is_a(StartSession):
            start = twins.get(each.identity) or each.identity
    return found


def find_twins(
    lines: Mapping[Side, Sequence[Entry]], own: Collection[Entry]
) -> dict[str, str | None]:
    """Each ruling that is left out, and the one that stands for it.

    Only those that are one side's `own` have twins. None stands for one that an earlier merge
    left out, if its twin has been taken back since.
    """
    twins: dict[str, str | None] = {}

    def pair(
        kind: type[StartSession | EndSession | Rest], key: Callable[[Entry], Hashable]
    ) -> None:
        groups: defaultdict[Hashable, dict[Side, list[Entry]]] = defaultdict(dict)
        for side, line in lines.items():
            for each in (each for each in line if each in own and each.is_a(kind)):
                groups[key(each)].setdefault(side, []).append(each)
        for group in groups.values():
            twins.update(_paired(list(group.values()), lines.keys()))

    pair(StartSession, lambda each: each.header.command.fields["date"])
    sessions = {e: s for line in lines.values() for e, s in sessions_of(line, twins).items()}
    pair(EndSession, sessions.__getitem__)
    pair(Rest, lambda each: (sessions[each], _inserted_before(each, own), _care(each)))
    return twins


def _paired(group: list[list[Entry]], sides: Collection[Side]) -> dict[str, str | None]:
    def was_left_out(entry: Entry) -> bool:
        here, there = (side.seen_of(entry.identity) for side in sides)
        return here.changes[-1:] == there.changes[-1:] and here.mended == there.mended

    def rank(entries: list[Entry]) -> tuple[bool, int, bool, str]:
        titled = any(each.header.command.fields.get("title") for each in entries)
        length = sum(map(_length, entries))
        return all(map(was_left_out, entries)), -length, not titled, entries[0].since

    if len(group) == 1:
        return {each.identity: None for each in group[0] if was_left_out(each)}
    longer, shorter = sorted(group, key=rank)
    ends = list(zip(accumulate(map(_length, longer)), longer, strict=True))
    return {
        each.identity: next((twin for end, twin in ends if end >= until), longer[-1]).identity
        for until, each in zip(accumulate(map(_length, shorter)), shorter, strict=True)
    }


def _length(entry: Entry) -> int:
    return sum(fact.days for fact in entry.revision.facts if isinstance(fact, DaysPassed)) or 1


def _care(entry: Entry) -> tuple[bool, bool]:
    """A rest stands for another only if it does the same healing and repairs."""
    assert isinstance(entry.command, Rest)
    return entry.command.heal, entry.command.repair


def _inserted_before(entry: Entry, own: Collection[Entry]) -> str | None:
    """A forgotten rest in the past that both sides have is not tonight's."""
    if not entry.side.place(entry.identity).inserted:
        return None
    return next((e.identity for e in entry.side.line[entry.index :] if e not in own), None)
