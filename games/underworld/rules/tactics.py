"""Orders in UnderWorld's detailed combat: each names a weapon, and is one attack."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, cast

from scarbook.domain.decider.dice import Chance, Pool
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.shared.combatants import Died
from scarbook.domain.shared.tactics import Aim, Move, Order, Tactics
from scarbook.games.underworld.rules.coins import pool_of
from scarbook.games.underworld.rules.detailed.attacks import Attack, AttackThrown, HitLanded
from scarbook.games.underworld.rules.fight import UnderworldFight
from scarbook.games.underworld.rules.gear import UNARMED
from scarbook.games.underworld.rules.state import Fighter
from scarbook.games.underworld.rules.wounds import KnockedOut, WoundTaken

_ENDS = {"hits": HitLanded, "wounds": WoundTaken, "kills": Died, "knocks out": KnockedOut}


class UnderworldTactics(Tactics):
    purpose = AttackThrown.purpose
    options: ClassVar = {"attack_coins": "{} to attack", "defence_coins": "{} to defend"}
    wording = "{target} ({aim})"

    def takes_orders(self, fight: Fight) -> bool:
        return cast(UnderworldFight, fight).mode != "abstract"

    def aims(self, attacker: Combatant, target: Combatant) -> list[Aim]:
        fighter = cast(Fighter, attacker)
        weapons = reversed((UNARMED, *fighter.weapons))
        return [Aim(each.name, id=each.id) for each in weapons if fighter.conscious]

    def die(self, attacker: Combatant, order: Order | None) -> Pool:
        usual = cast(Fighter, attacker).attack
        coins = order.options.get("attack_coins", usual) if order else usual
        return pool_of(attacker.id, self.purpose, int(coins), f"{attacker.name}'s attack")

    def moves(self, fight: Fight, orders: Sequence[Order]) -> Iterator[Move]:
        acting = cast(UnderworldFight, fight).acting
        for order in orders:
            is_due = order.who in acting if acting else len(orders) == 1
            yield Move("attack", (order,), _attack(order), order.who, is_due)

    def chances(self, find: Finder, order: Order, among: Sequence[Order]) -> dict[str, Chance]:
        from scarbook.games.underworld.rules.odds import survey_attack

        endings = survey_attack(find.world, _attack(order).resolve(find))
        found = endings.chances(lambda facts: set(map(type, facts)))
        return {word: found[end] for word, end in _ENDS.items() if end in found}


def _attack(order: Order) -> Attack:
    people = {"who": f"@{order.who}", "target": f"@{order.target}"}
    return Attack.model_validate({**people, "weapon": order.aim, **order.options})
