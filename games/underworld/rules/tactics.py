"""Orders in UnderWorld's detailed combat: each names a weapon, and is one attack."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, cast

from scarbook.games import kit
from scarbook.games.underworld.rules.coins import changed
from scarbook.games.underworld.rules.detailed.attacks import Attack, AttackThrown, HitLanded
from scarbook.games.underworld.rules.detailed.initiative import Entrant, Initiative, NextTurn
from scarbook.games.underworld.rules.fight import UnderworldFight
from scarbook.games.underworld.rules.gear import UNARMED
from scarbook.games.underworld.rules.odds import survey_attack
from scarbook.games.underworld.rules.state import Fighter
from scarbook.games.underworld.rules.wounds import KnockedOut, WoundTaken

_ENDS = {"hits": HitLanded, "wounds": WoundTaken, "kills": kit.Died, "knocks out": KnockedOut}


def _has_new_serious(was: Fighter, now: Fighter) -> bool:
    return len(now.wounds_on("lethal", "serious")) > len(was.wounds_on("lethal", "serious"))


class UnderworldTactics(kit.Tactics):
    purpose = AttackThrown.purpose
    options: ClassVar = {"attack_coins": "{} to attack", "defence_coins": "{} to defend"}
    wording = "{target}, with {aim}"
    risks: ClassVar = {
        "lasting_loss": kit.Risk("Lives, with a Serious wound", _has_new_serious, if_alive=True),
        "wounded": kit.Risk(
            "Lives, newly wounded", lambda was, now: now.wounds != was.wounds, True
        ),
        "knocked_out": kit.Risk("Knocked out", lambda was, now: was.conscious > now.conscious),
    }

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

    def told(self, order: kit.Order, target: str) -> str:
        return super().told(order, target).replace(f"with {UNARMED.name}", UNARMED.name, 1)

    def fights_on(self, who: kit.Combatant) -> bool:
        return who.alive and cast(Fighter, who).conscious

    def endurance(self, world: kit.World, attacker: kit.Combatant, target: kit.Combatant) -> float:
        """The Light wounds that would end the scale on which the attacker wounds."""
        weapon = (UNARMED, *cast(Fighter, attacker).weapons)[-1]
        tally = cast(Fighter, target).tally(weapon.scale, world)
        return tally.lights_to_next + (tally.serious_to_end - 1) * tally.lights_per_serious

    def play_round(self, bout: kit.Bout) -> Iterator[kit.Command]:
        """Whoever's turn it is has yet to act. Those who share one go in any order."""

        def fight() -> UnderworldFight:
            return cast(UnderworldFight, bout.fight)

        placed = {each.who for each in fight().initiative}
        if late := [each.id for each in bout.standing() if each.id not in placed]:
            yield Initiative(entrants=tuple(Entrant(who=who) for who in late))
        round = fight().round
        while fight().round == round:
            for who in bout.shuffled(fight().acting):
                if order := bout.order(who):
                    yield Attack(who=who, target=order.target)
            yield NextTurn()


def _attack(order: kit.Order) -> Attack:
    people = {"who": f"@{order.who}", "target": f"@{order.target}"}
    return Attack.model_validate({**people, "weapon": order.aim, **order.options})
