"""What works out a game's odds."""

from scarbook.domain.odds.enumeration import Budget, Case, Facts, TooLarge
from scarbook.domain.odds.fight_to_finish import Endurance, Exchange, Finish, mean_blows, race
from scarbook.domain.odds.survey import (
    SEED,
    WORK,
    Survey,
    engaged,
    error,
    every_ending,
    survey,
    trial,
)
