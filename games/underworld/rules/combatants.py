"""Making and changing a combatant: their coins for attack, defence and initiative."""

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Secret, Who
from scarbook.domain.decider.world import World
from scarbook.domain.shared.combatants import AddCombatants, EditCombatant
from scarbook.games.underworld.rules.coins import check_coins
from scarbook.games.underworld.rules.gear import copy_gear
from scarbook.games.underworld.rules.state import Fighter

_POOLS = {"attack", "defence", "initiative"}


class PoolsSet(Event):
    """Someone throws this many coins for each of the three."""

    topic = "underworld.pools_set"
    prepares = True
    who: Who
    attack: Secret
    defence: Secret
    initiative: Secret

    def evolve(self, world: World) -> None:
        world.change(Fighter, self.who, **self.model_dump(include=_POOLS))


class Add(AddCombatants):
    """Add a combatant: 1 coin in each pool, unless told otherwise or made `like` another."""

    topic = "underworld.add"
    version = 3
    attack: int | None = None
    defence: int | None = None
    initiative: int | None = None

    def equip(self, draft: Draft, who: str) -> None:
        _shape(draft, who, self)


class Edit(EditCombatant):
    """Change a combatant. Their wounds and their gear stay."""

    topic = "underworld.edit"
    version = 3
    attack: int | None = None
    defence: int | None = None
    initiative: int | None = None

    def refit(self, draft: Draft) -> None:
        if self.model_dump(include={"like", *_POOLS}, exclude_none=True):
            _shape(draft, self.who, self)


def _shape(draft: Draft, who: str, asked: Add | Edit) -> None:
    model = draft.world.get(Fighter, asked.like or who)
    pools = model.model_dump(include=_POOLS) | asked.model_dump(include=_POOLS, exclude_none=True)
    for pool, coins in pools.items():
        check_coins(coins, pool.capitalize())
    draft.emit(PoolsSet(who=who, **pools))
    if asked.like:
        copy_gear(draft, model, who)
