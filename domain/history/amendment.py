"""Deciding the rulings after an amended one again, with the dice that were really rolled."""

from dataclasses import dataclass

from scarbook.domain.decider.dice import Ask, Die, Pool, Result, RulingDice, TypesDice
from scarbook.domain.decider.draft import Decision, decide, evolve
from scarbook.domain.decider.messages import Command, Event, Remark
from scarbook.domain.decider.state import Routing
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.history.revisions import Revision


@dataclass(frozen=True)
class Redecided:
    """A ruling as it comes out in the amended past. `old` is None for an inserted one."""

    number: int
    old: Revision | None
    command: Command
    facts: tuple[Event, ...]
    routing: Routing
    session: int | None
    dice: dict[str, Result]
    fresh: tuple[tuple[Die | Pool, Result], ...] = ()
    """The dice that no earlier revision had, and the pools that have changed size."""
    rules_changed: bool = False
    """Today's rules would decide it differently even without the amendment."""
    because: str | None = None

    @property
    def changed(self) -> bool:
        return self.old is None or self.facts != self.old.facts


class Rewrite:
    """The amended past, built ruling by ruling over the state before the amended one."""

    def __init__(self, world: World, seed: int, ask: Ask | None = None) -> None:
        self.world = world
        self.rulings: list[Redecided] = []
        self._seed = seed
        self._ask = ask

    def put(
        self,
        number: int,
        command: Command,
        routing: Routing,
        old: Revision | None,
        replaced: Command | None,
    ) -> None:
        """Add the ruling that the GM is amending or inserting. `replaced` is `old`'s command."""
        earlier = spare_dice(replaced) | (old.header.dice if old else {})
        dice = RulingDice(self._seed, number, earlier, self._ask)
        decision = decide(self.world.fork(routing), command, number, dice)
        self._add(number, old, command, decision, dice)

    def carry(self, old: Revision, command: Command, original: World) -> None:
        """Add a later ruling, or raise the `Refusal` that makes it a conflict.

        `original` is the state on which it was first decided. If the ruling comes out the same
        there as here, the amendment has not touched it. It then keeps its recorded facts, even
        where today's rules would give others.
        """
        number, routing = old.header.number, old.header.routing
        here, there = self.world.fork(routing), original.fork(routing)
        dice = RulingDice(self._seed, number, old.header.dice, self._ask)
        now, recorded = self._attempt(here, command, number, dice), Decision(old.facts, routing)
        if isinstance(now, Decision) and _alike(now, recorded):
            # A ruling that was made before there were remarks gains none.
            kept = now._replace(facts=old.facts) if routing.one_table else now
            self._add(number, old, command, kept, dice)
            return
        then = self._attempt(
            there, command, number, RulingDice(self._seed, number, old.header.dice)
        )
        if _alike(now, then):
            unused = RulingDice(self._seed, number, old.header.dice)
            kept = now._replace(facts=old.facts) if isinstance(now, Decision) else recorded
            self._add(number, old, command, kept, unused, rules_changed=True)
        elif isinstance(now, Refusal):
            raise now
        else:
            because = command.why_it_changed(there, here)
            self._add(number, old, command, now, dice, not _alike(then, recorded), because)

    @staticmethod
    def _attempt(
        world: World, command: Command, number: int, dice: RulingDice
    ) -> Decision | Refusal:
        try:
            return decide(world, command, number, dice)
        except Refusal as refusal:
            return refusal

    def _add(
        self,
        number: int,
        old: Revision | None,
        command: Command,
        decision: Decision,
        dice: RulingDice,
        rules_changed: bool = False,
        because: str | None = None,
    ) -> None:
        earlier = old.header.dice if old else {}
        fresh = tuple(
            (asked, result)
            for asked, result in dice.used
            if asked.key not in earlier or earlier[asked.key].size != result.size
        )
        session = evolve(self.world, *decision).session
        self.rulings.append(
            Redecided(
                number, old, command, *decision, session, dice.record, fresh, rules_changed, because
            )
        )


def spare_dice(command: Command | None) -> dict[str, Result]:
    """What was typed and perhaps never used. It has no size until it is."""
    if not isinstance(command, TypesDice):
        return {}
    typed = command.spare_dice()
    return {key: Result(value, "typed", 0) for key, value in typed if value is not None}


def _alike(one: Decision | Refusal, other: Decision | Refusal) -> bool:
    return _outcome(one) == _outcome(other)


def _outcome(decided: Decision | Refusal) -> list[object]:
    if isinstance(decided, Refusal):
        return list(decided.args)
    return [fact for fact in decided.facts if not isinstance(fact, Remark)]
