"""Dice that were given with orders. Any ruling that asks for one of them gets it."""

from dataclasses import dataclass

from scarbook.app.storage.declared import Thrown, declared
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Result, RulingDice
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import PlayersRoll


@dataclass(frozen=True)
class GivenDice:
    """The dice that are waiting for a ruling, by whose they are."""

    waiting: dict[str, Thrown]
    purpose: str = ""

    @classmethod
    def at_hand(cls, work: Transaction, world: World) -> "GivenDice":
        if not work.desk.edition():
            return cls({})
        given = declared(work, world, [each.id for each in world.active()])
        waiting = {who: each.thrown for who, each in given.items() if each.thrown}
        return cls(waiting, work.game.tactics.purpose)

    @property
    def record(self) -> dict[str, Result]:
        return {key: each for one in self.waiting.values() for key, each in one.record.items()}

    def used_in(self, dice: RulingDice) -> tuple[dict[str, Result], tuple[PlayersRoll, ...]]:
        """A ruling's record without the dice that it had no use for, and the players' rolls."""
        used = {asked.key: result for asked, result in dice.used}
        taken = {w: t for w, t in self.waiting.items() if t.key in used}
        spare = self.record.keys() - {key for each in taken.values() for key in each.record}
        rolls = (
            PlayersRoll(who=who, purpose=self.purpose, result=each.result.value)
            for who, each in taken.items()
            if each.by_player and used[each.key] == each.result
        )
        return {key: each for key, each in dice.record.items() if key not in spare}, tuple(rolls)
