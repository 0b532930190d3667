"""What a merge makes of two sides: which rulings stand, in which version, and in which order.

Nothing here asks which side is ours, until the result is put in our numbers. So both copies come
to the same campaign, whichever merges first. Every choice is made by what the rulings carry with
them (`versions.py`), or failing that by the sides' seniority (`sides.py`).
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scarbook.domain.decider.commands import Command
from scarbook.domain.history.amendment import Take
from scarbook.domain.history.order import weave
from scarbook.domain.history.revisions import Origin, Revision
from scarbook.domain.history.sides import Entry, Side, by_seniority, shared_past
from scarbook.domain.history.takes import Choice, Numbers, Takes
from scarbook.domain.history.twins import find_twins
from scarbook.domain.history.values import overruled
from scarbook.domain.history.verdicts import verdict_on
from scarbook.domain.text.english import quoted


class Dispute(NamedTuple):
    """Both sides have changed a ruling, or the value that it sets."""

    reason: str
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
    twins: Mapping[int, Command]
    """Those that now stand for one of the other side's as well."""


class Planner:
    def __init__(self, ours: Side, theirs: Side) -> None:
        self._ours, self._theirs = ours, theirs
        self._sides = by_seniority(ours, theirs)
        self._verdicts = {each: verdict_on(each, *self._sides) for each in ours.seen | theirs.seen}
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
        return (set(ours.changes), ours[1:]) != (set(both.changes), both[1:])

    def _stays(self, identity: str) -> bool:
        """One that is disputed has a place until the dispute is settled."""
        verdict = self._verdicts[identity]
        return bool(verdict.entries or verdict.overrules)

    def _other(self, entry: Entry) -> Entry | None:
        side = self._theirs if entry.side is self._ours else self._ours
        return side.standing.get(entry.identity)

    def _choices(self) -> Iterator[Choice | Entry]:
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

    def _choice(self, entry: Entry, *, among_others: bool) -> Choice:
        other = self._other(entry)
        is_carried = among_others and (other is None or other.routing.carried)
        dice = (other.dice if other else {}) | entry.dice
        return Choice(entry, dice, entry.carried if is_carried else entry.routing)

    def plan(self, numbers: Numbers, *, anew: bool) -> MergePlan:
        """With `anew`, a ruling that comes gets a new number even if this copy has had it."""
        ours, chosen = self._ours, list(self._choices())
        pairs = enumerate(zip(chosen, ours.line, strict=False))
        start = next((n for n, (a, b) in pairs if a is not b), min(len(chosen), len(ours.line)))
        parted = min(start, shared_past(ours, self._theirs))
        new = {e: numbers.give(e, anew=anew) for e in self._order if e not in ours.standing}
        local = numbers.known | {each.identity: each.header.number for each in ours.line}
        takes = Takes(ours, self._theirs, local, parted)
        choices = (
            each if isinstance(each, Choice) else Choice(each, each.dice, each.routing)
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
            twins={local[each.identity]: each.command for each in self._new_twins()},
        )

    def _step(self, choice: Choice, takes: Takes) -> Step:
        entry, take = choice.entry, takes.of(choice)
        verdict, other = self._verdicts[entry.identity], self._other(entry)
        earlier = None
        if other and not other.says_the_same(entry):
            earlier = takes.of(self._choice(other, among_others=choice.routing.carried))
        if verdict.overrules:
            later = entry if verdict.entries else None
            return Step(take, earlier, Dispute(_both_changed(later), take if later else None))
        if value := self._overruled.get(entry.identity):
            stays = takes.but(take, value.left) if value.left else None
            return Step(take, earlier, Dispute(_both_changed(value.by), stays))
        return Step(take, earlier)

    def _new_twins(self) -> Iterator[Entry]:
        for left_out, twin in self._twins.items():
            if twin and (left_out in self._ours.standing or self._is_news(left_out)):
                yield self._verdicts[twin].entries[0]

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
            if twin := self._twins.get(identity):  # What followed it now follows that one.
                place = place._replace(follows=twin)
            seen = self._verdicts[identity].seen
            yield Origin(
                identity=identity, number=new.get(identity), **seen._asdict(), **place._asdict()
            )


def _both_changed(later: Entry | None) -> str:
    if later is None:
        return "Both sides have changed it, the later by taking it back."
    typed = later.header.typed
    return f"Both sides have changed it{f', the later with {quoted(typed)}' if typed else ''}."
