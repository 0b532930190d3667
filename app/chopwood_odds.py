"""What Chopwood Opera adds to `Odds`, and the odds of one Fight Die against another."""

from scarbook.games.chopwood.rules.notation import parse_die
from scarbook.games.chopwood.rules.odds.exchanges import bare_exchange
from scarbook.games.chopwood.words.best_aim import BEST_PART, Advice, PartOdds
from scarbook.games.chopwood.words.odds import DuelOdds, HitOdds, RollOdds, RoundOdds, roll_odds

__all__ = [
    "BEST_PART",
    "Advice",
    "DuelOdds",
    "HitOdds",
    "PartOdds",
    "RollOdds",
    "RoundOdds",
    "dice_odds",
]


def dice_odds(die: str | int, against: str | int) -> RollOdds:
    """`dice_odds("d4", "d20")`: the d4 wins 3 times in 40, and ties once in 20."""
    return roll_odds(bare_exchange(parse_die(die), parse_die(against)))
