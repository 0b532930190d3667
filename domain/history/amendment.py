"""Deciding rulings on another past, with the dice that were really rolled.

An amendment, a mend, a merge and `undo --mine` are all this, with other rulings to decide.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from scarbook.domain.decider.commands import Command, decide, possible
from scarbook.domain.decider.dice import Ask, Die, Pool, Result, RulingDice, WrongFace
from scarbook.domain.decider.draft import Decision
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.faces import untyped
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.evolve import evolve
from scarbook.domain.history.kept import as_recorded
from scarbook.domain.history.revisions import Remedy, Revision, RevisionOpened


class Retouch(Command):
    """Not a command of its own, but a change to that of the ruling which is being amended."""

    def applied_to(self, command: Command, find: Finder) -> Command:
        raise NotImplementedError


@dataclass(frozen=True)
class Take:
    """A ruling to be decided. Its header has its number, maker, words, routing and dice."""

    header: RevisionOpened
    command: Command
    old: Revision | None
    """The revision that stands, unless it is new to this branch."""
    is_new: bool = False
    """Whether the command is another than that revision's."""
    meant: tuple[Event, ...] | None = None
    """What it did when it was made, unless the GM is giving it now."""
    past: Callable[[World], World] | None = None
    """In a merge, the state that it was made in, given that at which the two sides parted."""
    luck: Callable[[Die], int] | None = None
    """In a merge, the face of a die that it never had. Its number differs from copy to copy."""
    keep: bool = False
    """Whether it is to keep what it did, even if it would now come out differently."""


class Cause(NamedTuple):
    """Someone whom an earlier ruling, which has changed, now leaves in another state."""

    ruling: int
    was: Combatant | None
    now: Combatant


@dataclass(frozen=True)
class Redecided:
    """A ruling as it comes out in the amended past."""

    take: Take
    decision: Decision
    dice: dict[str, Result]
    fresh: tuple[tuple[Die | Pool, Result], ...] = ()
    """The dice that no earlier revision had, and the pools that have changed size."""
    rules_changed: bool = False
    """Today's rules would decide it differently even without the amendment."""
    because: str | tuple[Cause, ...] = ()
    """The command's own reason for coming out differently, if it has one."""
    session: int | None = None
    kept: bool = False
    """It has its recorded facts by the GM's choice, now or in an earlier correction."""

    @property
    def changed(self) -> bool:
        old = self.take.old
        return self.take.is_new or old is None or self.decision.facts != old.facts


class SmallestMend(NamedTuple):
    how: Remedy
    ruling: Redecided | None


class Rewrite:
    """The amended past, built ruling by ruling over the state before the first that changes."""

    def __init__(self, world: World, original: World, seed: int, ask: Ask | None = None) -> None:
        self.world = world
        self.original = original
        """The past as it was. The caller keeps it in step."""
        self.parted = original
        """In a merge, the last state that both sides had."""
        self.rulings: list[Redecided] = []
        self._seed = seed
        self._ask = ask
        self._changed_by: dict[str, int] = {}

    def add(self, ruling: Redecided) -> None:
        session = evolve(self.world, *ruling.decision).session
        self.rulings.append(replace(ruling, session=session))
        if ruling.changed:
            old = ruling.take.old.facts if ruling.take.old else ()
            self.note_change(ruling.take.header.number, (*old, *ruling.decision.facts))

    def note_change(self, number: int, facts: tuple[Event, ...]) -> None:
        """Remember whom a ruling that has changed, or is gone, concerns."""
        self._changed_by |= {who: number for fact in facts for who in fact.mentions()}

    def decide(self, take: Take, *, asking: bool = True) -> Redecided:
        """How a ruling comes out, or the `Refusal` that makes it a conflict.

        One that comes out the same here as on its original past has not been touched. It then
        keeps its recorded facts, even where the rules give others: because they have changed, or
        because the GM chose to keep that outcome.
        """
        meant, routing = take.meant, take.header.routing
        here = self.world.fork(routing)
        if meant is None or (take.is_new and not take.past):
            dice = self._dice(take, asking)
            return self._redecided(take, _attempt(here, take, dice), dice)
        may_be_kept = take.keep or take.header.is_kept
        dice = self._dice(take, asking and not may_be_kept)
        now, recorded = _attempt(here, take, dice), Decision(meant, routing)
        same = now._replace(facts=meant) if isinstance(now, Decision) else recorded
        if _outcome(now) == _outcome(recorded):
            # A ruling that was made before there were remarks gains none.
            return self._redecided(take, same if routing.one_table else now, dice)
        there = take.past(self.parted) if take.past else self.original.fork(routing)
        then = _attempt(there, take, self._dice(take, asking=False))
        untouched = _outcome(now) == _outcome(then)
        if untouched and not take.header.is_kept:
            return Redecided(take, same, take.header.dice, rules_changed=True)
        keep = partial(as_recorded, recorded, there, here)
        if take.keep or (untouched and possible(keep)):
            return Redecided(take, keep(), take.header.dice, kept=True)
        if may_be_kept:
            now = _attempt(here, take, dice := self._dice(take, asking))
        ruling = self._redecided(take, now, dice)
        because = take.command.why_it_changed(there, here) or tuple(self._causes(meant, there))
        rules_changed = not may_be_kept and _outcome(then) != _outcome(recorded)
        return replace(ruling, rules_changed=rules_changed, because=because)

    def mend(self, take: Take, refusal: Refusal, *, asking: bool) -> SmallestMend:
        """The smallest mend. Each step gets past one refusal, and leaves less of the command."""
        if take.keep:
            take = replace(take, keep=False)
            try:
                return SmallestMend("redecide", self.decide(take, asking=asking))
            except Refusal as another:
                refusal = another
        how: Remedy = "reroll"
        while True:
            header = take.header
            if isinstance(refusal, WrongFace):
                dice = {key: each for key, each in header.dice.items() if key != refusal.asked.key}
                header, command = header.but(dice=dice), untyped(take.command, refusal.asked)
            else:
                how, named = "trim", header.routing.named
                if named and named not in self.world.table.open_fights:
                    header = header.but(routing=header.routing.but(carried=True))
                command = take.command.mend(self.world.fork(header.routing)) or take.command
            if (header, command) == (take.header, take.command):
                return SmallestMend("lapse", None)
            take = replace(take, header=header, command=command, is_new=True, past=None)
            try:
                return SmallestMend(how, self.decide(take, asking=asking))
            except Refusal as another:
                refusal = another

    def _dice(self, take: Take, asking: bool) -> RulingDice:
        number, ask = take.header.number, self._ask if asking else None
        for_this = (lambda asked: ask(replace(asked, ruling=number))) if ask else None
        return RulingDice(self._seed, number, take.header.dice, for_this, take.luck)

    @staticmethod
    def _redecided(take: Take, now: Decision | Refusal, dice: RulingDice) -> Redecided:
        if isinstance(now, Refusal):
            raise now
        earlier = take.header.dice
        fresh = tuple(
            (asked, result)
            for asked, result in dice.used
            if asked.key not in earlier or earlier[asked.key].size != result.size
        )
        return Redecided(take, now, dice.record, fresh)

    def _causes(self, facts: Sequence[Event], there: World) -> Iterator[Cause]:
        for who in dict.fromkeys(who for fact in facts for who in fact.mentions()):
            if who in self._changed_by and (now := self.world.find(Combatant, who)):
                yield Cause(self._changed_by[who], there.find(Combatant, who), now)


def _attempt(world: World, take: Take, dice: RulingDice) -> Decision | Refusal:
    try:
        decision = decide(world, take.command, take.header.number, dice)
        if take.meant is not None:
            take.command.check_is_as_meant(take.meant, decision.facts)
    except Refusal as refusal:
        return refusal
    return decision


def _outcome(decided: Decision | Refusal) -> list[object]:
    if isinstance(decided, Refusal):
        return [decided.cause]
    return [fact for fact in decided.facts if not isinstance(fact, Remark)]
