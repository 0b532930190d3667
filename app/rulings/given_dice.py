"""Dice that were thrown beforehand, with an order or at a call. A ruling that asks gets them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scarbook.app.rulings import calls
from scarbook.app.storage.declared import Thrown, declared
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Ask, Die, Pool, Result, Roll, RulingDice
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import PlayersRoll


@dataclass(frozen=True)
class GivenDice:
    """Each with whose it is."""

    seed: int
    ordered: list[tuple[str, Thrown]]
    called: list[tuple[str, Thrown]]

    @classmethod
    def at_hand(cls, work: Transaction, world: World) -> "GivenDice":
        if not work.desk.edition():
            return cls(work.history.seed, [], [])
        given = declared(work, world, [each.id for each in world.active()])
        return cls(
            work.history.seed,
            [(who, each.thrown) for who, each in given.items() if each.thrown],
            [(each.people[0], each.thrown) for each in calls.waiting(work) if each.thrown],
        )

    def dice(self, ruling: int, ask: Ask | None) -> RulingDice:
        def at_a_call(asked: Die | Pool) -> dict[str, Result]:
            return next((thrown.record for _, thrown in self._called_for(asked)), {})

        return RulingDice(self.seed, ruling, self._record, ask, given=at_a_call)

    def of(self, asked: Die | Pool) -> tuple[str, Thrown] | None:
        ordered = (each for each in self.ordered if each[1].key == asked.key)
        return next(self._called_for(asked), None) or next(ordered, None)

    def _called_for(self, asked: Die | Pool) -> Iterator[tuple[str, Thrown]]:
        return ((who, fit) for who, e in self.called if (fit := e.resized(asked, self.seed)))

    @property
    def _record(self) -> dict[str, Result]:
        return {key: each for _, one in self.ordered for key, each in one.record.items()}

    def used_in(
        self, dice: RulingDice, facts: Sequence[Event]
    ) -> tuple[dict[str, Result], tuple[PlayersRoll, ...]]:
        """A ruling's record without the dice that it had no use for, and the players' rolls."""
        taken = [
            (asked, result, *found) for asked, result in dice.used if (found := self.of(asked))
        ]
        spare = self._record.keys() - {key for *_, thrown in taken for key in thrown.record}
        rolls = (
            PlayersRoll(who=who, purpose=_purpose(asked, dice, facts), result=result.value)
            for asked, result, who, thrown in taken
            if thrown.by_player and result == thrown.result
        )
        return {key: each for key, each in dice.record.items() if key not in spare}, tuple(rolls)


def _purpose(asked: Die | Pool, dice: RulingDice, facts: Sequence[Event]) -> str:
    """That of the `Roll` which records it. Someone's rolls are in the order of their dice."""
    thrown = [each for each, _ in dice.used if each.roller == asked.roller]
    rolls = [each for each in facts if isinstance(each, Roll) and each.who == asked.roller]
    return rolls[thrown.index(asked)].purpose if len(rolls) == len(thrown) else asked.purpose
