"""Orders in UnderWorld's detailed combat: each names a weapon, and is one attack."""

from collections.abc import Iterator, Sequence
from typing import cast

from scarbook.domain.decider.dice import Pool
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.shared.combatants import Died
from scarbook.domain.underworld.coins import pool_of
from scarbook.domain.underworld.detailed.attacks import Attack, AttackThrown, HitLanded
from scarbook.domain.underworld.fight import UnderworldFight
from scarbook.domain.underworld.gear import UNARMED
from scarbook.domain.underworld.odds import survey_attack
from scarbook.domain.underworld.state import Fighter
from scarbook.domain.underworld.wounds import KnockedOut, WoundTaken
from scarbook.projections.views.orders import Chances, Move, Order, Tactics

_ENDS = {"hits": HitLanded, "wounds": WoundTaken, "kills": Died, "knocks out": KnockedOut}


class UnderworldTactics(Tactics):
    purpose = AttackThrown.purpose
    options = ("attack_coins", "defence_coins")

    def aims(self, fight: Fight, attacker: Combatant, target: Combatant) -> list[str]:
        fighter = cast(Fighter, attacker)
        if cast(UnderworldFight, fight).mode == "abstract" or not fighter.conscious:
            return []
        return [weapon.id for weapon in reversed((UNARMED, *fighter.weapons))]

    def die(self, attacker: Combatant, order: Order | None) -> Pool:
        usual = cast(Fighter, attacker).attack
        coins = order.options.get("attack_coins", usual) if order else usual
        return pool_of(attacker.id, self.purpose, coins, f"{attacker.name}'s attack")

    def moves(self, orders: Sequence[Order]) -> Iterator[Move]:
        return (Move("Attack", (order,), _attack(order)) for order in orders)

    def chances(self, world: World, order: Order, among: Sequence[Order]) -> Chances:
        found = survey_attack(world, _attack(order)).chances(lambda facts: set(map(type, facts)))
        return {word: found[end] for word, end in _ENDS.items() if end in found}


def _attack(order: Order) -> Attack:
    fields = {"who": order.who, "target": order.target, "weapon": order.aim, **order.options}
    return Attack.model_validate(fields)
