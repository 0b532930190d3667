"""What a Chopwood roster holds."""

from collections.abc import Iterator
from functools import partial

from scarbook.domain.shared.roster_columns import SHARED_COLUMNS, Column, whole_number
from scarbook.domain.shared.roster_import import ImportRoster, Recruit
from scarbook.games.chopwood.rules.armour import Wear
from scarbook.games.chopwood.rules.combatants import Add
from scarbook.games.chopwood.rules.notation import (
    armour_notation,
    parse_die,
    parse_parts,
    parts_notation,
)
from scarbook.games.chopwood.rules.state import Fighter, PartSpec

# "HP: 9/12", "Ammo: 4/6" and "Takes 3 hits" are not armour, but "Vest: 2 in 6" is meant to be.
_IN = r"\d[ -]?(in|/|out of)[ -]?"
_CHANCE_OR_HITS = (
    rf"\d[ -]?in[ -]?6\b|{_IN}\d+,? (for|covers|head|torso|arms|legs|body|any)\b"
    rf"|{_IN}6\b.{{0,200}}\d ?(hits?|remain|left)|^[^:\d]+\(\d hits?\b"
)


def _parts(who: Fighter) -> list[str]:
    return [parts_notation([PartSpec(name=each.name, lethal=each.lethal) for each in who.parts])]


def _limb(who: Fighter) -> list[str]:
    return [each.name for each in who.parts if each.name == who.limb]


def _armour(who: Fighter) -> Iterator[str]:
    """Mended, and over those parts that their present body has."""
    for piece in who.without_destroyed_gear().armour:
        covers = tuple(part.name for part in who.parts if piece.protects(part.name))
        if covers:
            whole = piece.but(hits=piece.max_hits, covers=piece.covers and covers)
            marks = ", intangible" * piece.intangible + ", stacked" * piece.stacked
            yield armour_notation(whole) + marks


class FighterRecruit(Recruit):
    add: Add
    gear: tuple[Wear, ...] = ()


class ImportFighters(ImportRoster):
    """Add everyone in a roster who is not in the campaign yet, with their armour."""

    topic = "chopwood.import_roster"
    version = 4
    add = Add
    columns = (
        *SHARED_COLUMNS,
        Column(
            "die",
            parse_die,
            ("fight die", "dice", "fight dice", "fd"),
            looks_like=r"\d*d ?\d+(?: ?\+ ?\d+)?",
            numeric=True,
            write=lambda who: [f"d{who.die}"],
        ),
        Column(
            "parts",
            parse_parts,
            ("body parts", "body", "part"),
            looks_like=r"^(?-i:[a-z])[\w ,()]{0,200}(\*|\(lethal\))(,|$)",
            write=_parts,
        ),
        Column("limb", str, ("attacks with",), write=_limb),
        Column("wound limit", whole_number, ("max wounds",), numeric=True),
        Column(
            "armour",
            partial(Wear.of, ""),
            ("armor", "armours", "armors"),
            gear=Wear,
            looks_like=_CHANCE_OR_HITS,
            write=_armour,
        ),
    )

    recruits: tuple[FighterRecruit, ...]
