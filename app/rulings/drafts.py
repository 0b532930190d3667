"""What has been declared for a fighter, and the die that their player has given for it.

A draft is no ruling, so it is kept beside the log. A die is used up once a standing ruling has
that roll of theirs. So an undo brings it back, and nothing lets it be rolled again.
"""

from collections.abc import Collection
from dataclasses import dataclass

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Die, Pool, Result, Roll, RulingDice
from scarbook.domain.decider.messages import Model
from scarbook.domain.decider.routing import fights_of
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import PlayersRoll
from scarbook.projections.views.orders import Order


class Thrown(Model):
    """`record` has the result under `key`, and each rolled coin under its own."""

    after: int
    key: str
    record: dict[str, Result]

    @classmethod
    def of(cls, asked: Die | Pool, typed: int | None, seed: int, after: int) -> "Thrown":
        dice = RulingDice(seed, after + 1)
        if isinstance(asked, Die):
            dice.roll(asked, typed)
        elif dice.throw(asked, typed).source == "rolled":
            coins = map(asked.coin, range(asked.coins))
            dice.record |= {coin.key: Result(dice.coin(coin), "rolled", 2) for coin in coins}
        return cls(after=after, key=asked.key, record=dice.record)

    @property
    def result(self) -> Result:
        return self.record[self.key]


class Declared(Model):
    fight: str
    order: Order | None = None
    by_player_after: int | None = None
    """The last ruling before the player declared it, if they did, and it has not been played."""
    thrown: Thrown | None = None


def declared(work: Transaction, world: World, people: Collection[str]) -> dict[str, Declared]:
    """Those that belong to the fights that they are in now, less what has been used up."""
    stored = work.desk.drafts(people)
    fights = fights_of(world, stored)
    drafts = ((who, Declared.model_validate_json(state)) for who, state in stored.items())
    return {
        who: _unused(work, world.get(Combatant, who), draft)
        for who, draft in drafts
        if fights.get(who) == draft.fight
    }


def _unused(work: Transaction, who: Combatant, draft: Declared) -> Declared:
    thrown, after = draft.thrown, draft.by_player_after
    if thrown is None and after is None:
        return draft
    tactics, last = work.projections.tactics(), _last_attack(work, who.id, draft.fight)
    fits = thrown and thrown.key == tactics.die(who).key and thrown.after >= last
    return draft.but(
        thrown=thrown if fits else None,
        by_player_after=after if after is not None and after >= last else None,
    )


def _last_attack(work: Transaction, who: str, fight: str) -> int:
    purpose = work.projections.tactics().purpose
    for place in work.timeline.backwards(who=who, fight=fight):
        rolls = (f for f in work.log.revision(place.revision).facts if isinstance(f, Roll))
        if any((each.who, each.purpose) == (who, purpose) for each in rolls):
            return place.ruling
    return 0


def store(work: Transaction, world: World, who: str, draft: Declared) -> None:
    work.desk.put_draft(who, draft.fight, draft.model_dump_json(), world.table.open_fights)


@dataclass(frozen=True)
class PlayersDice:
    """The dice that are waiting for a ruling, by whose they are."""

    waiting: dict[str, Thrown]
    purpose: str = ""

    @classmethod
    def at_hand(cls, work: Transaction, world: World) -> "PlayersDice":
        drafts = declared(work, world, [each.id for each in world.active() if each.pc])
        waiting = {who: draft.thrown for who, draft in drafts.items() if draft.thrown}
        return cls(waiting, work.projections.tactics().purpose)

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
            if used[each.key] == each.result
        )
        return {key: each for key, each in dice.record.items() if key not in spare}, tuple(rolls)
