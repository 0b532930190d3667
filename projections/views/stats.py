"""What a fact counts for in the statistics. A game registers its own, in its own `stats`."""

from collections.abc import Iterable
from functools import singledispatch
from typing import Literal, NamedTuple

from scarbook.domain.decider.dice import DieRoll, Roll
from scarbook.domain.decider.events import Event

Count = Literal["hits_dealt", "hits_taken", "hits_stopped", "kills"]
Credit = tuple[str | None, Count]
"""One more for someone. With no one, it is not counted."""


class Spread(NamedTuple):
    """How far a fair throw strays from its mean, and which way its thrower hopes."""

    variance: float
    low_is_good: bool = False


def spread_of_die(sides: int, *, low_is_good: bool = False) -> Spread:
    return Spread((sides**2 - 1) / 12, low_is_good)


def spread_of_coins(coins: int) -> Spread:
    return Spread(coins / 4)


@singledispatch
def spread(roll: Roll) -> Spread:
    """A roll whose spread is not known counts for no luck."""
    return Spread(0)


@spread.register
def _(roll: DieRoll) -> Spread:
    return spread_of_die(roll.sides)


@singledispatch
def credits_for(fact: Event) -> Iterable[Credit]:
    """Who dealt, took or stopped a hit in this fact."""
    return ()
