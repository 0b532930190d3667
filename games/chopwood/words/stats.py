"""What Chopwood's facts count for in the statistics."""

from collections.abc import Iterable

from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.rules.instinct import InstinctRolled
from scarbook.games.chopwood.rules.saves import SaveRolled
from scarbook.projections.views.stats import Credit, Spread, credits_for, spread, spread_of_die


@spread.register
def _(roll: SaveRolled | InstinctRolled) -> Spread:
    return spread_of_die(6, low_is_good=True)


@credits_for.register
def _(fact: HitLanded) -> Iterable[Credit]:
    # A hit is credited as its wound would be (C7).
    dealer = fact.by or (None if fact.manner == "mishap" else fact.attacker)
    return [(dealer, "hits_dealt"), (fact.who, "hits_taken")]


@credits_for.register
def _(fact: SaveRolled | InstinctRolled) -> Iterable[Credit]:
    return [(fact.who, "hits_stopped")] if fact.stopped else []
