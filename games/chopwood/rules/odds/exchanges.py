"""The chances of a duel or a round, and of a duel fought to the death."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from scarbook.games import kit
from scarbook.games.chopwood.rules.big_fight import Round
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.rules.odds.hit_chain import SETTLED_DICE
from scarbook.games.chopwood.rules.state import Attack, Fighter
from scarbook.games.kit.odds import Case, Exchange, Facts, Survey, TooLarge, survey

_MOST_FACES_RANKED = 80_000

_Declare = Callable[[Sequence[Attack]], kit.Command]


def survey_duel(world: kit.World, duel: Duel) -> Survey:
    return _survey(world, (duel.first, duel.second), lambda a: Duel(first=a[0], second=a[1]))


def survey_round(world: kit.World, attacks: Sequence[Attack]) -> Survey:
    return _survey(world, attacks, lambda declared: Round(attacks=tuple(declared)))


def exchange(duel: Duel, endings: Survey) -> Exchange:
    """Who lands a hit in a duel, whatever then becomes of it."""

    def hitters(facts: Facts) -> list[frozenset[str | None]]:
        return [frozenset(fact.attacker for fact in facts if isinstance(fact, HitLanded))]

    found, first, second = endings.chances(hitters), duel.first.who, duel.second.who
    ways = [first], [second], [first, second]
    return Exchange(*(found.get(frozenset(who), endings.never) for who in ways))


def _survey(world: kit.World, attacks: Sequence[Attack], command: _Declare) -> Survey:
    return survey(world, command(attacks), SETTLED_DICE, cases=_rankings(world, attacks, command))


def _rankings(world: kit.World, attacks: Sequence[Attack], command: _Declare) -> Iterator[Case]:
    """One throw of the Fight Dice for each order that they can come in, with its chance.

    The rules only compare totals (C5, C8), so the 400 throws of two d20 are three cases.
    """
    dice = [
        range(1, world.get(Fighter, each.who).die + 1) if each.roll is None else [each.roll]
        for each in attacks
    ]
    throws = prod(map(len, dice))
    if throws * len(dice) > _MOST_FACES_RANKED:
        raise TooLarge
    modifiers = [a.modifier + kit.total_of(world.get(Fighter, a.who).roll_effects) for a in attacks]
    examples: dict[tuple[int, ...], tuple[int, ...]] = {}
    counts: Counter[tuple[int, ...]] = Counter()
    for faces in product(*dice):
        totals = [face + modifier for face, modifier in zip(faces, modifiers, strict=True)]
        ranking = tuple(map(sorted(totals).index, totals))
        examples.setdefault(ranking, faces)
        counts[ranking] += 1
    for ranking, faces in examples.items():
        rolled = [attack.but(roll=face) for attack, face in zip(attacks, faces, strict=True)]
        yield Case(command(rolled), Fraction(counts[ranking], throws))
