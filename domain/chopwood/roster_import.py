"""What a Chopwood roster holds."""

from functools import partial

from scarbook.domain.chopwood.armour import Wear
from scarbook.domain.chopwood.combatants import Add
from scarbook.domain.chopwood.notation import parse_die, parse_parts
from scarbook.domain.shared.roster_columns import SHARED_COLUMNS, Column, whole_number
from scarbook.domain.shared.roster_import import ImportRoster, Recruit


class FighterRecruit(Recruit):
    add: Add
    gear: tuple[Wear, ...] = ()


class ImportFighters(ImportRoster):
    """Add everyone in a roster who is not in the campaign yet, with their armour."""

    topic = "chopwood.import_roster"
    version = 2
    add = Add
    columns = (
        *SHARED_COLUMNS,
        Column("die", parse_die, ("fight die", "dice", "fight dice"), looks_like=r"^1?d ?\d+$"),
        Column("parts", parse_parts, ("body parts", "body", "part")),
        Column("wound limit", whole_number),
        Column(
            "armour",
            partial(Wear.of, ""),
            ("armor", "armours", "armors"),
            gear=Wear,
            looks_like=r"\d[ -]?(in|/|out of)[ -]?\d|\d hits?\b",
        ),
    )

    recruits: tuple[FighterRecruit, ...]
