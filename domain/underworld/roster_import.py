"""What an UnderWorld roster holds."""

import re
from functools import partial

from scarbook.domain.shared.roster_columns import SHARED_COLUMNS, Column, whole_number
from scarbook.domain.shared.roster_import import ImportRoster, Recruit
from scarbook.domain.underworld.combatants import Add
from scarbook.domain.underworld.gear import Arm, Wear

_AS_AFTER_ARM = re.compile(r"([^:(]*[^:(,]),? (\d)(?: (?:--)?(\(?(?:non.?)?lethal\)?))?", re.I)


def _coins(text: str) -> int:
    return whole_number(re.sub(r"(?<=\d) ?coins?$", "", text, flags=re.IGNORECASE))


def _weapon(text: str) -> Arm:
    """The notation, or "Cosh 2 non-lethal" as it follows `arm`. One digit spares "Colt 45"."""
    bare = _AS_AFTER_ARM.fullmatch(text[:1000])
    return Arm.of("", f"{bare[1]}: {bare[2]} {bare[3] or ''}" if bare else text)


class FighterRecruit(Recruit):
    add: Add
    gear: tuple[Arm | Wear, ...] = ()


class ImportFighters(ImportRoster):
    """Add everyone in a roster who is not in the campaign yet, with their weapons and armour."""

    topic = "underworld.import_roster"
    version = 2
    add = Add
    columns = (
        *SHARED_COLUMNS,
        Column("attack", _coins, ("atk", "att", "attack coins")),
        Column("defence", _coins, ("defense", "def", "defence coins", "defense coins")),
        Column("initiative", _coins, ("init", "initiative coins")),
        Column("weapon", _weapon, ("weapons",), gear=Arm, looks_like=r"\d.{0,20}lethal\W*$"),
        Column(
            "armour",
            partial(Wear.of, ""),
            ("armor", "armours", "armors"),
            gear=Wear,
            looks_like=r"\d ?coins?\b",
        ),
    )

    recruits: tuple[FighterRecruit, ...]
