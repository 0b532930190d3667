"""Orders in UnderWorld's detailed combat: each names a weapon, and is one attack."""

from collections.abc import Iterator, Sequence
from typing import cast

from scarbook.domain.decider.dice import Pool
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.shared.combatants import Died
from scarbook.domain.shared.tactics import Chances, Move, Order, Tactics
from scarbook.games.underworld.rules.coins import pool_of
from scarbook.games.underworld.rules.detailed.attacks import Attack, AttackThrown, HitLanded
from scarbook.games.underworld.rules.fight import UnderworldFight
from scarbook.games.underworld.rules.gear import UNARMED
from scarbook.games.underworld.rules.odds import survey_attack
from scarbook.games.underworld.rules.state import Fighter
from scarbook.games.underworld.rules.wounds import KnockedOut, WoundTaken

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
