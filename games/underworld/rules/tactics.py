"""Orders in UnderWorld's detailed combat: each names a weapon, and is one attack."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, cast

from scarbook.games import kit
from scarbook.games.underworld.rules.coins import changed
from scarbook.games.underworld.rules.detailed.attacks import Attack, AttackThrown, HitLanded
from scarbook.games.underworld.rules.fight import UnderworldFight
from scarbook.games.underworld.rules.gear import UNARMED
from scarbook.games.underworld.rules.odds import survey_attack
from scarbook.games.underworld.rules.state import Fighter
from scarbook.games.underworld.rules.wounds import KnockedOut, WoundTaken

_ENDS = {"hits": HitLanded, "wounds": WoundTaken, "kills": kit.Died, "knocks out": KnockedOut}


class UnderworldTactics(kit.Tactics):
    purpose = AttackThrown.purpose
    options: ClassVar = {"attack_coins": "{} to attack", "defence_coins": "{} to defend"}
    wording = "{target}, with {aim}"

    def takes_orders(self, fight: kit.Fight) -> bool:
        return cast(UnderworldFight, fight).mode != "abstract"

    def aims(self, attacker: kit.Combatant, target: kit.Combatant) -> list[kit.Aim]:
        fighter = cast(Fighter, attacker)
        weapons = reversed((UNARMED, *fighter.weapons))
        return [kit.Aim(each.name, id=each.id) for each in weapons if fighter.conscious]

    def die(self, attacker: kit.Combatant, order: kit.Order | None) -> kit.Pool:
        usual = changed(cast(Fighter, attacker).attack, kit.total_of(attacker.effects))
        coins = order.options.get("attack_coins", usual) if order else usual
        return AttackThrown.pool(attacker, int(coins))

    def moves(self, fight: kit.Fight, orders: Sequence[kit.Order]) -> Iterator[kit.Move]:
        acting = cast(UnderworldFight, fight).acting
        for order in orders:
            is_due = order.who in acting if acting else len(orders) == 1
            yield kit.Move("attack", (order,), _attack(order), order.who, is_due)

    def chances(
        self, find: kit.Finder, order: kit.Order, among: Sequence[kit.Order]
    ) -> dict[str, kit.Chance]:
        endings = survey_attack(find.world, _attack(order).resolve(find))
        found = endings.chances(lambda facts: set(map(type, facts)))
        return {word: found[end] for word, end in _ENDS.items() if end in found}


def _attack(order: kit.Order) -> Attack:
    people = {"who": f"@{order.who}", "target": f"@{order.target}"}
    return Attack.model_validate({**people, "weapon": order.aim, **order.options})
