"""Orders in Chopwood Opera: each names a part, and they make a round or duels."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import ClassVar, cast

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Chance, Die
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.combatants import Died
from scarbook.domain.shared.tactics import Aim, Move, Order, Tactics
from scarbook.games.chopwood.rules.attacks import FightDieRolled, fight_die
from scarbook.games.chopwood.rules.big_fight import Round
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.hits import Hit
from scarbook.games.chopwood.rules.state import Attack, Fighter
from scarbook.games.chopwood.rules.wounds import WoundTaken


class ChopwoodTactics(Tactics):
    purpose = FightDieRolled.purpose
    options: ClassVar = {
        "modifier": "{:+d}",
        "limb": "with the {}",
        "through": "through",
        "no_save": "no save",
        "manner": "by a {}",
    }

    def takes_orders(self, fight: Fight) -> bool:
        return True

    def parts(self, target: Combatant) -> list[Aim]:
        return [Aim(part.name, not part.destroyed) for part in cast(Fighter, target).parts]

    def die(self, attacker: Combatant, order: Order | None) -> Die:
        return fight_die(cast(Fighter, attacker))

    def moves(self, fight: Fight, orders: Sequence[Order]) -> Iterator[Move]:
        is_duel = len(orders) == 2 and bool(_pairs(orders))
        if orders:
            everyone = Round(attacks=tuple(map(_attack, orders)))
            yield Move("round", tuple(orders), everyone, is_due=not is_duel)
        for pair in _pairs(orders):
            yield Move("duel", pair, _duel(*pair), pair[0].who, is_duel)

    def repeated(self, command: Command, world: World) -> list[Order] | None:
        if command != Round():
            return None
        attacks: Sequence[Attack] = ()
        with suppress(Refusal):  # There is no round to repeat.
            attacks = Round().declared(Draft.to_look_at(world))
        return [
            Order(
                who=each.who,
                target=each.target,
                aim=each.part,
                options=each.model_dump(include=set(self.options), exclude_defaults=True),
            )
            for each in attacks
        ]

    def chances(self, find: Finder, order: Order, among: Sequence[Order]) -> dict[str, Chance]:
        """A whole round takes too long to reckon at every tap, so they are those of one hit."""
        from scarbook.domain.odds.survey import survey
        from scarbook.games.chopwood.rules.odds.exchanges import exchange, survey_duel
        from scarbook.games.chopwood.rules.odds.hit_chain import SETTLED_DICE

        hit = Hit(**_attack(order).model_dump(include={"target", "part", "through", "no_save"}))
        endings = survey(find.world, hit.resolve(find), SETTLED_DICE)
        found = endings.chances(lambda facts: set(map(type, facts)))
        chances = {
            "a hit wounds": found.get(WoundTaken, endings.never),
            "kills": found.get(Died, endings.never),
        }
        if len(among) == 2 and _pairs(among):
            duel = _duel(order, next(each for each in among if each != order)).resolve(find)
            rolls = exchange(duel, survey_duel(find.world, duel))
            return {"hits in a duel": rolls.first + rolls.both, **chances}
        return chances


def _pairs(orders: Sequence[Order]) -> list[tuple[Order, Order]]:
    return [(a, b) for a, b in combinations(orders, 2) if (a.who, b.who) == (b.target, a.target)]


def _attack(order: Order) -> Attack:
    people = {"who": f"@{order.who}", "target": f"@{order.target}"}
    return Attack.model_validate({**people, "part": order.aim, **order.options})


def _duel(first: Order, second: Order) -> Duel:
    return Duel(first=_attack(first), second=_attack(second))
