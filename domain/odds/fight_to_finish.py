"""A fight to the finish between two, as a Markov chain over the blows that each has landed.

In both games, what a blow does depends only on its target, and the chance of landing one never
changes. So the chain over both fighters' states splits into three small ones: how many blows each
can take, and who gets there first.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, product

from scarbook.domain.decider.dice import Chance
from scarbook.domain.odds.enumeration import TooLarge

Endurance = Sequence[Chance]
"""The chance of dropping at the first blow, at the second, and so on. Empty is never."""

_MOST_STATES = 40_000
_MOST_EXACT_STATES = 900
_MOST_EXACT_BITS = 4_000


@dataclass(frozen=True)
class Exchange:
    """The chance that only the first lands a blow, that only the second does, and that both do."""

    first: Chance
    second: Chance
    both: Chance


@dataclass(frozen=True)
class Finish:
    """The chance that the first is left standing, the second, or neither; and the mean length."""

    first: Chance
    second: Chance
    neither: Chance
    exchanges: Chance


def race(exchange: Exchange, first: Endurance, second: Endurance) -> Finish:
    """Who drops first. Someone must be able to land a blow, and whoever can be hit, to drop.

    Where the fractions would run to thousands of digits, the answer is in floats.
    """
    first, second = first or [Fraction(0)], second or [Fraction(0)]
    states = len(first) * len(second)
    if states > _MOST_STATES:
        raise TooLarge
    steps = exchange.first, exchange.second, exchange.both
    bits = (len(first) + len(second)) * max(map(_bits, steps)) + _bits(first[-1], second[-1])
    if states > _MOST_EXACT_STATES or bits > _MOST_EXACT_BITS:
        steps = float(exchange.first), float(exchange.second), float(exchange.both)
        first, second = list(map(float, first)), list(map(float, second))

    # An exchange in which no one lands a blow changes nothing but the length of the fight.
    moving = sum(steps)
    dealt, taken, traded = (step / moving for step in steps)
    first_lasts, second_lasts = _lasting(first), _lasting(second)
    wins: Chance = Fraction(0)
    losses = mutual = length = wins
    # The chance that the first has at some time taken i blows, and the second j.
    reached: defaultdict[tuple[int, int], Chance] = defaultdict(int)
    for (i, first_drops), (j, second_drops) in product(enumerate(first), enumerate(second)):
        by_one_blow = reached[i, j - 1] * dealt + reached[i - 1, j] * taken
        here = reached[i, j] = by_one_blow + reached[i - 1, j - 1] * traded if i or j else 1
        wins += here * second_drops * (dealt * first_lasts[i] + traded * first_lasts[i + 1])
        losses += here * first_drops * (taken * second_lasts[j] + traded * second_lasts[j + 1])
        mutual += here * traded * first_drops * second_drops
        length += here * first_lasts[i] * second_lasts[j]
    return Finish(wins, losses, mutual, length / moving)


def mean_blows(endurance: Endurance) -> Chance:
    return sum((blows * chance for blows, chance in enumerate(endurance, 1)), Fraction(0))


def _lasting(endurance: Endurance) -> list[Chance]:
    """The chance of still standing after no blow, after one, and so on."""
    return [max(1 - dropped, 0) for dropped in accumulate(endurance, initial=Fraction(0))]


def _bits(*chances: Chance) -> int:
    return sum(each.denominator.bit_length() for each in chances if isinstance(each, Fraction))
