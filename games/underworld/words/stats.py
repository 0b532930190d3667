"""What UnderWorld's facts count for in the statistics."""

from collections.abc import Iterable

from scarbook.games.underworld.rules.abstract.bidding import TokensThrown
from scarbook.games.underworld.rules.abstract.settling import FightSettled
from scarbook.games.underworld.rules.coins import CoinsThrown
from scarbook.games.underworld.rules.detailed.attacks import HitStopped
from scarbook.games.underworld.rules.wounds import WoundTaken
from scarbook.projections.views.stats import Credit, Spread, credits_for, spread, spread_of_coins


@spread.register
def _(roll: CoinsThrown) -> Spread:
    return spread_of_coins(roll.coins)


@spread.register
def _(roll: TokensThrown) -> Spread:
    return spread_of_coins(len(roll.tokens))


# Every hit ends in just one of these two facts, also a hit that no attack threw for.
@credits_for.register
def _(fact: WoundTaken) -> Iterable[Credit]:
    return [(fact.dealer, "hits_dealt"), (fact.who, "hits_taken")]


@credits_for.register
def _(fact: HitStopped) -> Iterable[Credit]:
    stopper = fact.who if fact.by_armour else None
    return [(fact.attacker, "hits_dealt"), (fact.who, "hits_taken"), (stopper, "hits_stopped")]


def killing_side(settled: FightSettled, victim: str) -> tuple[str, ...]:
    """The tokens don't say which member of a side struck, so it is all of them."""
    return next((hand.members for hand in settled.hands if victim not in hand.members), ())
