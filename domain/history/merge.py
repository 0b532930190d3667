"""What a merge makes of two sides: which rulings stand, in which version, and in which order.

Nothing here asks which side is ours, until the result is put in our numbers. So both copies come
to the same campaign, whichever merges first. Every choice is made by what the rulings carry with
them (`versions.py`), or failing that by the sides' seniority (`sides.py`).
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from scarbook.domain.decider.dice import Die, Result, fair_face
from scarbook.domain.decider.messages import Command
from scarbook.domain.decider.state import Routing
from scarbook.domain.history.amendment import Take
from scarbook.domain.history.order import weave
from scarbook.domain.history.renumbering import Renumbering
from scarbook.domain.history.revisions import Origin, Revision
from scarbook.domain.history.sides import Entry, Past, Side, by_seniority, shared_past
from scarbook.domain.history.twins import find_twins
from scarbook.domain.history.values import overruled
from scarbook.domain.history.versions import DIGITS, Seen, Versions, joined
from scarbook.domain.shared.sessions import Rest, StartSession


class Dispute(NamedTuple):
    """Both sides have changed a ruling, or the value that it sets."""

    later: str | None
    """The later change in words, if it has any."""
    stays: Take | None
    """What is left of the ruling, once the later change has its way."""


class Step(NamedTuple):
    take: Take
    earlier: Take | None = None
    """The other side's version, which stays if this one can't stand."""
    dispute: Dispute | None = None


@dataclass(frozen=True)
class MergePlan:
    """What a merge does to one of our branches, in our numbers."""

    parted: int
    """The last of our revisions that the other side has just as it is."""
    base: int
    """The last of our revisions that stays."""
    position: int
    """That which follows it."""
    old: Sequence[Revision]
    """Ours from there on."""
    steps: Sequence[Step]
    """What takes their place."""
    origins: tuple[Origin, ...]
    corrected: tuple[int, ...]
    """Ours that they have amended or taken back."""
    lapsed: tuple[int, ...]
    """Those of them that a merge elsewhere has left out, as a conflict."""
    sessions: tuple[int, ...]
    rests: tuple[int, ...]
    """The starts of sessions, and the rests, that now stand for the other side's as well."""


class Numbers:
    """Our numbers for the rulings that a merge brings. Its branches share them."""

    def __init__(self, ours: Versions, last_ruling: int) -> None:
        self.last = last_ruling
        self.known = {identity: number for number, identity in sorted(ours.identities.items())}

    def give(self, identity: str, *, anew: bool) -> int:
        if anew or identity not in self.known:
            self.known[identity] = self.last = self.last + 1
        return self.known[identity]


class _Verdict(NamedTuple):
    """Which version of a ruling is in force."""

    seen: Seen
    entries: list[Entry]
    """The sides' that are it, the senior's first. With none, it no longer stands."""
    overrules: Entry | None = None
    """A version that a GM gave it without having seen this one."""


class _Choice(NamedTuple):
    """A ruling of the merged branch, with common ids."""

    entry: Entry
    dice: dict[str, Result]
    routing: Routing


class Planner:
    def __init__(self, ours: Side, theirs: Side) -> None:
        self._ours, self._theirs = ours, theirs
        self._sides = by_seniority(ours, theirs)
        self._verdicts = {each: self._verdict(each) for each in ours.seen | theirs.seen}
        lines = {side: [e for e in side.line if self._stays(e.identity)] for side in self._sides}
        own = {
            each
            for side, line in lines.items()
            for each in line
            if self._verdicts[each.identity].entries and not self._other(each)
        }
        self._twins = find_twins(lines, own)
        self._order = weave(lines[self._sides[0]], lines[self._sides[1]], self._twins)
        self._overruled = overruled(lines, own, self._order)

    @property
    def has_news(self) -> bool:
        """Whether they have done anything that we have not seen."""
        return any(self._is_news(identity) for identity in self._verdicts)

    def _is_news(self, identity: str) -> bool:
        ours, both = self._ours.seen_of(identity), self._verdicts[identity].seen
        return ours != both

    def _stays(self, identity: str) -> bool:
        """One that is disputed has a place until the dispute is settled."""
        verdict = self._verdicts[identity]
        return bool(verdict.entries or verdict.overrules)

    def _other(self, entry: Entry) -> Entry | None:
        side = self._theirs if entry.side is self._ours else self._ours
        return side.standing.get(entry.identity)

    def _verdict(self, identity: str) -> _Verdict:
        def seen(side: Side) -> Seen:
            return side.seen_of(identity)

        def mending(side: Side) -> tuple[bool, int, bool]:
            """A lapse outweighs any other mend, and a mend the ruling as it was made."""
            stands, mended = identity in side.standing, seen(side).mended
            return mended > 0 and not stands, mended, stands

        one, other = self._sides
        has_news = [
            a for a, b in ((one, other), (other, one)) if _has_news(seen(a), seen(b).changes)
        ]
        if len(has_news) == 1:
            winners = has_news
        elif seen(one).changes[-1:] == seen(other).changes[-1:]:
            best = max(map(mending, self._sides))
            winners = [side for side in self._sides if mending(side) == best]
        else:
            winners = [max(self._sides, key=lambda side: (seen(side).at, seen(side).changes[-1]))]
        first = self._ours if self._ours in winners else winners[0]
        loser = other if first is one else one
        both = seen(first)._replace(changes=joined(seen(loser).changes, seen(first).changes))
        entries = [side.standing[identity] for side in winners if identity in side.standing]
        lost = loser.standing.get(identity)
        if len(has_news) < 2 or (not entries and not lost):
            return _Verdict(both, entries)
        if entries and lost and lost.says_the_same(entries[0]):
            return _Verdict(both, entries)
        return _Verdict(both, entries, lost or entries[0])

    def _choices(self) -> Iterator[_Choice | Entry]:
        """The merged branch. As far as it is one side's own, it is that side's very entries."""
        in_step, foreign = list(self._sides), set[Side]()
        for index, identity in enumerate(self._order):
            verdict = self._verdicts[identity]
            here = [e for side in in_step for e in side.line[index : index + 1]]
            entries = verdict.entries or list(filter(None, [verdict.overrules]))
            entry = next((each for each in entries if each in here), entries[0])
            same = [each for each in here if each.is_the_same(entry)]
            in_step = [each.side for each in same]
            if same and not verdict.overrules and identity not in self._overruled:
                yield next((each for each in same if each.side is self._ours), entry)
            else:
                in_step = []
                yield self._choice(entry, among_others=entry.side in foreign)
            foreign |= {side for side in self._sides if identity not in side.standing}

    def _choice(self, entry: Entry, *, among_others: bool) -> _Choice:
        other = self._other(entry)
        is_carried = among_others and (other is None or other.routing.carried)
        dice = (other.dice if other else {}) | entry.dice
        return _Choice(entry, dice, entry.carried if is_carried else entry.routing)

    def plan(self, numbers: Numbers, *, anew: bool) -> MergePlan:
        """With `anew`, a ruling that comes gets a new number even if this copy has had it."""
        ours, chosen = self._ours, list(self._choices())
        pairs = enumerate(zip(chosen, ours.line, strict=False))
        start = next((n for n, (a, b) in pairs if a is not b), min(len(chosen), len(ours.line)))
        parted = min(start, shared_past(ours, self._theirs))
        new = {e: numbers.give(e, anew=anew) for e in self._order if e not in ours.standing}
        local = numbers.known | {each.identity: each.header.number for each in ours.line}
        takes = _Takes(ours, self._theirs, local, parted)
        choices = (
            each if isinstance(each, _Choice) else _Choice(each, each.dice, each.routing)
            for each in chosen[start:]
        )
        old = ours.line[start:]
        return MergePlan(
            parted=ours.line[parted - 1].id if parted else 0,
            base=ours.line[start - 1].id if start else 0,
            position=start + 1,
            old=[each.revision for each in old],
            steps=[self._step(each, takes) for each in choices],
            origins=tuple(self._origins(new)),
            corrected=tuple(each.header.number for each in old if self._is_corrected(each)),
            lapsed=tuple(each.header.number for each in old if self._has_lapsed(each)),
            sessions=tuple(local[each] for each in self._new_twins(StartSession)),
            rests=tuple(local[each] for each in self._new_twins(Rest)),
        )

    def _step(self, choice: _Choice, takes: "_Takes") -> Step:
        entry, take = choice.entry, takes.of(choice)
        verdict, other = self._verdicts[entry.identity], self._other(entry)
        earlier = None
        if other and not other.says_the_same(entry):
            earlier = takes.of(self._choice(other, among_others=choice.routing.carried))
        if verdict.overrules:
            later = entry.header.typed if verdict.entries else "taking it back"
            return Step(take, earlier, Dispute(later, take if verdict.entries else None))
        if value := self._overruled.get(entry.identity):
            stays = takes.but(take, value.left) if value.left else None
            return Step(take, earlier, Dispute(value.by.header.typed, stays))
        return Step(take, earlier)

    def _new_twins(self, kind: type[Command]) -> Iterable[str]:
        return dict.fromkeys(
            twin
            for left_out, twin in self._twins.items()
            if twin and self._verdicts[twin].entries[0].is_a(kind)
            if left_out in self._ours.standing or self._is_news(left_out)
        )

    def _is_corrected(self, entry: Entry) -> bool:
        entries = self._verdicts[entry.identity].entries
        return not any(map(entry.says_the_same, entries))

    def _has_lapsed(self, entry: Entry) -> bool:
        return self._verdicts[entry.identity].seen.mended > 0 and not self._stays(entry.identity)

    def _origins(self, new: dict[str, int]) -> Iterator[Origin]:
        """Those that come are first, in their order."""
        news = filter(self._is_news, self._verdicts)
        for identity in dict.fromkeys([*new, *news, *self._twins]):
            place = self._ours.place(identity)
            if identity not in self._ours.standing and self._theirs.place(identity).since:
                place = self._theirs.place(identity)
            seen = self._verdicts[identity].seen
            yield Origin(
                identity=identity, number=new.get(identity), **seen._asdict(), **place._asdict()
            )


def _has_news(seen: Seen, others: Sequence[str]) -> bool:
    return bool(seen.changes) and seen.changes[-1] not in others


class _Takes:
    """Puts either side's rulings in our numbers."""

    def __init__(self, ours: Side, theirs: Side, numbers: dict[str, int], parted: int) -> None:
        self._ours, self._numbers, self._parted = ours, numbers, parted
        commons = {number: int(identity, 16) for identity, number in numbers.items()}
        self._common = Renumbering(lambda n: commons.get(n, n))
        self._local = Renumbering(lambda n: numbers.get(f"{n:0{DIGITS}x}", n))
        self._pasts = {
            ours: Past([each.revision for each in ours.line[parted:]]),
            theirs: Past([self._in_our_ids(each) for each in theirs.line[parted:]]),
        }

    def _in_our_ids(self, entry: Entry) -> Revision:
        facts = (self._local.model(entry.side.common.model(f)) for f in entry.revision.facts)
        header = entry.header.but(routing=self._local.model(entry.routing))
        return replace(entry.revision, header=header, facts=tuple(facts))

    def of(self, choice: _Choice) -> Take:
        entry, local = choice.entry, self._local
        command, own = local.model(entry.command), self._ours.standing.get(entry.identity)
        is_new = not own or (command, entry.header.note) != (
            self._ours.copy.decode(own.header.command),
            own.header.note,
        )
        rolls = (local.model(entry.side.common.model(e)) for e in entry.header.players_rolls)
        header = entry.header.but(
            number=self._numbers[entry.identity],
            command=(own or entry).header.command,
            routing=local.model(choice.routing),
            dice=local.dice(choice.dice),
            players_rolls=tuple(rolls),
        )
        past, index = self._pasts[entry.side], entry.index - self._parted
        return Take(
            header,
            command,
            own.revision if own else None,
            is_new=is_new,
            meant=past.revisions[index].facts,
            past=partial(past.before, index),
            luck=partial(self._face, int(entry.identity, 16)),
        )

    def but(self, take: Take, command: Command) -> Take:
        command = self._local.model(command)
        is_whole = command == take.command
        return take if is_whole else replace(take, command=command, is_new=True, past=None)

    def _face(self, ruling: int, die: Die) -> int:
        roller, subject = map(self._common.id, (die.roller, die.subject))
        return fair_face(self._ours.copy.seed, ruling, replace(die, roller=roller, subject=subject))
