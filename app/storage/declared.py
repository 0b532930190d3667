"""What has been declared for a fighter: their order, and the die that has been given for it.

That is no ruling, so it is kept beside the log. A die is used up once a standing ruling has that
roll of theirs. So an undo brings it back, and nothing lets it be rolled again.
"""

from collections.abc import Collection

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Die, Pool, Result, Roll, RulingDice
from scarbook.domain.decider.messages import Model
from scarbook.domain.decider.routing import fights_of
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.shared.tactics import Order


class Thrown(Model):
    """`record` has the result under `key`, and each rolled coin under its own."""

    after: int
    key: str
    record: dict[str, Result]
    by_player: bool = True
    was: tuple[int, ...] = ()
    """The latest results that were typed for it before, and then changed."""

    @classmethod
    def of(cls, asked: Die | Pool, typed: int | None, seed: int, after: int) -> "Thrown":
        dice = RulingDice(seed, after + 1)
        if isinstance(asked, Die):
            dice.roll(asked, typed)
        elif dice.throw(asked, typed).source == "rolled":
            coins = map(asked.coin, range(asked.coins))
            dice.record |= {coin.key: Result(dice.coin(coin), "rolled", 2) for coin in coins}
        return cls(after=after, key=asked.key, record=dice.record)

    def after_changing(self, earlier: "Thrown | None") -> "Thrown":
        if not earlier:
            return self
        changed = [earlier.result.value] * (earlier.result != self.result)
        return self.but(was=(*earlier.was, *changed)[-3:])

    @property
    def result(self) -> Result:
        return self.record[self.key]

    def resized(self, asked: Die | Pool, seed: int) -> "Thrown | None":
        """What it counts for now. A pool of another size keeps the coins that were rolled, but
        no one can say which of a physical throw's were heads."""
        if asked.key != self.key:
            return None
        if isinstance(asked, Die) or asked.coins == self.result.size:
            return self
        if self.result.source != "rolled":
            return None
        return self.of(asked, None, seed, self.after).but(by_player=self.by_player)


class Declared(Model):
    fight: str
    order: Order | None = None
    by_player_after: int | None = None
    """The last ruling before the player declared it, if they did, and it has not been played."""
    thrown: Thrown | None = None
    imagined: bool = False
    """Whether it was given in a what-if."""


def declared(work: Transaction, world: World, people: Collection[str]) -> dict[str, Declared]:
    """Those that belong to the fights that they are in now, less what has been used up."""
    fights = fights_of(world, people)
    stored = work.desk.orders([*fights, *(_key(who, fight) for who, fight in fights.items())])
    # Release 1.1 kept one draft for each fighter, under their id alone.
    states = {who: stored.get(_key(who, fight), stored.get(who)) for who, fight in fights.items()}
    found = ((who, Declared.model_validate_json(state)) for who, state in states.items() if state)
    return {
        who: _unused(work, world.get(Combatant, who), given)
        for who, given in found
        if fights[who] == given.fight
    }


def _unused(work: Transaction, who: Combatant, given: Declared) -> Declared:
    thrown, after = given.thrown, given.by_player_after
    if thrown is None and after is None:
        return given
    last, asked = _last_attack(work, who.id, given.fight), work.game.tactics.die(who, given.order)
    thrown = thrown.resized(asked, work.history.seed) if thrown and thrown.after >= last else None
    is_unplayed = after is not None and after >= last
    return given.but(thrown=thrown, by_player_after=after if is_unplayed else None)


def _last_attack(work: Transaction, who: str, fight: str) -> int:
    purpose = work.game.tactics.purpose
    for place in work.timeline.backwards(who=who, fight=fight):
        revision = work.log.revision(place.revision)
        theirs = (each.who for each in revision.header.players_rolls)
        # One from a what-if or another copy was made where the player's die was not to be had.
        if revision.header.routing.carried and who not in theirs:
            continue
        rolls = (f for f in revision.facts if isinstance(f, Roll))
        if any((each.who, each.purpose) == (who, purpose) for each in rolls):
            return place.ruling
    return 0


def store(work: Transaction, world: World, who: str, given: Declared) -> None:
    """Those of a paused fight wait for it, whatever its fighters declare meanwhile in another."""
    paused = (each.id for each in world.search(Fight.kind, "paused", True))
    going_on = [*world.table.open_fights, *paused]
    work.desk.put_order(_key(who, given.fight), given.fight, given.model_dump_json(), going_on)


def _key(who: str, fight: str) -> str:
    return f"{who} {fight}"
