"""What an UnderWorld roster holds."""

import re
from functools import partial

from scarbook.domain.shared.roster_columns import SHARED_COLUMNS, Column, whole_number
from scarbook.domain.shared.roster_import import ImportRoster, Recruit
from scarbook.games.underworld.rules.combatants import Add
from scarbook.games.underworld.rules.gear import Arm, KeepAdvantage, Wear
from scarbook.games.underworld.rules.notation import gear_notation


def _coins(text: str) -> int:
    return whole_number(re.sub(r"(?<=\d) ?coins?$", "", text, flags=re.IGNORECASE))


class FighterRecruit(Recruit):
    add: Add
    gear: tuple[Arm | Wear | KeepAdvantage, ...] = ()


class ImportFighters(ImportRoster):
    """Add everyone in a roster who is not in the campaign yet, with their weapons and armour."""

    topic = "underworld.import_roster"
    version = 4
    add = Add
    columns = (
        *SHARED_COLUMNS,
        Column("attack", _coins, ("atk", "att", "attack coins"), numeric=True),
        Column(
            "defence", _coins, ("defense", "def", "defence coins", "defense coins"), numeric=True
        ),
        Column("initiative", _coins, ("init", "initiative coins"), numeric=True),
        Column(
            "weapon",
            partial(Arm.of, ""),
            ("weapons",),
            gear=Arm,
            looks_like=r"\d.{0,20}lethal\W*$",
            write=lambda who: map(gear_notation, who.weapons),
        ),
        Column(
            "armour",
            partial(Wear.of, ""),
            ("armor", "armours", "armors"),
            gear=Wear,
            looks_like=r"\d ?coins?\b",
            doubt='is taken for armour. If it is a weapon, put "Weapon:" before it.',
            write=lambda who: map(gear_notation, who.armour),
        ),
        Column(
            "advantage",
            lambda name: KeepAdvantage(who="", name=name),
            ("advantages",),
            gear=KeepAdvantage,
            or_detail=True,
            write=lambda who: (each.name for each in who.talents),
        ),
    )

    recruits: tuple[FighterRecruit, ...]
