"""Making and changing a combatant: their coins for attack, defence and initiative."""

import re

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.messages import Secret
from scarbook.domain.shared.roster_columns import whole_number
from scarbook.domain.shared.sheet import Sheet, StatsSet, Values, Versions
from scarbook.domain.shared.stats import Kind, Stat
from scarbook.games.underworld.rules.coins import check_coins
from scarbook.games.underworld.rules.gear import copy_gear
from scarbook.games.underworld.rules.roster_import import GEAR
from scarbook.games.underworld.rules.state import Fighter


def _read_coins(text: str) -> int:
    return whole_number(re.sub(r"(?<=\d) ?coins?$", "", text, flags=re.IGNORECASE))


_COINS = Kind(int, _read_coins, "N", check=check_coins)
STATS = (
    Stat(
        "attack", _COINS, 1, help="Coins to attack with.", spellings=("atk", "att", "attack coins")
    ),
    Stat(
        "defence",
        _COINS,
        1,
        help="Coins to defend with.",
        options=("defence", "defense"),
        spellings=("defense", "def", "defence coins", "defense coins"),
    ),
    Stat(
        "initiative",
        _COINS,
        1,
        help="Coins for initiative.",
        spellings=("init", "initiative coins"),
    ),
)


class PoolsSet(StatsSet):
    """Someone throws this many coins for each of the three."""

    topic = "underworld.pools_set"
    attack: Secret
    defence: Secret
    initiative: Secret


class UnderworldSheet(Sheet):
    fact = PoolsSet
    usual = "1 coin in each pool"
    versions = Versions(add=3, edit=3, import_roster=4)

    def fill(self, draft: Draft, who: str, given: Values, like: str | None) -> None:
        super().fill(draft, who, given, like)
        if like:
            copy_gear(draft, draft.world.get(Fighter, like), who)


SHEET = UnderworldSheet("underworld", STATS, GEAR)
Add, Edit = SHEET.add, SHEET.edit
