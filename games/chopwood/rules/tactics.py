"""Orders in Chopwood Opera: each names a part, and they make a round or duels."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import cast

from scarbook.domain.decider.dice import Die
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.odds.survey import survey
from scarbook.domain.shared.combatants import Died
from scarbook.domain.shared.tactics import Chances, Move, Order, Tactics
from scarbook.games.chopwood.rules.attacks import FightDieRolled, fight_die
from scarbook.games.chopwood.rules.big_fight import Round
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.hits import Hit
from scarbook.games.chopwood.rules.odds.exchanges import exchange, survey_duel
from scarbook.games.chopwood.rules.odds.hit_chain import SETTLED_DICE
from scarbook.games.chopwood.rules.state import Attack, Fighter
from scarbook.games.chopwood.rules.wounds import WoundTaken


class ChopwoodTactics(Tactics):
    purpose = FightDieRolled.purpose
    options = ("modifier", "through", "no_save")

    def aims(self, fight: Fight, attacker: Combatant, target: Combatant) -> list[str]:
        return [part.name for part in cast(Fighter, target).parts if not part.destroyed]

    def die(self, attacker: Combatant, order: Order | None) -> Die:
        return fight_die(cast(Fighter, attacker))

    def moves(self, orders: Sequence[Order]) -> Iterator[Move]:
        duels = [Move("Duel", pair, _duel(*pair)) for pair in _pairs(orders)]
        round = Move("Round", tuple(orders), Round(attacks=tuple(map(_attack, orders))))
        if orders:
            yield from [*duels, round] if len(orders) == 2 else [round, *duels]

    def chances(self, world: World, order: Order, among: Sequence[Order]) -> Chances:
        """A whole round takes too long to reckon at every tap, so they are those of one hit."""
        attack = _attack(order)
        hit = Hit(**attack.model_dump(include={"target", "part", "through", "no_save"}))
        endings = survey(world, hit, SETTLED_DICE)
        found = endings.chances(lambda facts: set(map(type, facts)))
        chances = {
            "a hit wounds": found.get(WoundTaken, endings.never),
            "kills": found.get(Died, endings.never),
        }
        if len(among) == 2 and _pairs(among):
            duel = _duel(order, next(each for each in among if each != order))
            rolls = exchange(duel, survey_duel(world, duel))
            return {"hits in a duel": rolls.first + rolls.both, **chances}
        return chances


def _pairs(orders: Sequence[Order]) -> list[tuple[Order, Order]]:
    return [(a, b) for a, b in combinations(orders, 2) if (a.who, b.who) == (b.target, a.target)]


def _attack(order: Order) -> Attack:
    fields = {"who": order.who, "target": order.target, "part": order.aim, **order.options}
    return Attack.model_validate(fields)


def _duel(first: Order, second: Order) -> Duel:
    return Duel(first=_attack(first), second=_attack(second))
