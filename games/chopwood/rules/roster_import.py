"""The gear that a Chopwood roster holds."""

from collections.abc import Iterator
from functools import partial

from scarbook.games import kit
from scarbook.games.chopwood.rules.armour import Wear
from scarbook.games.chopwood.rules.notation import armour_notation, weapon_notation
from scarbook.games.chopwood.rules.state import Fighter
from scarbook.games.chopwood.rules.weapons import Arm

# "HP: 9/12", "Ammo: 4/6" and "Takes 3 hits" are not armour, but "Vest: 2 in 6" is meant to be.
_IN = r"\d[ -]?(in|/|out of)[ -]?"
_CHANCE_OR_HITS = (
    rf"\d[ -]?in[ -]?6\b|{_IN}\d+,? (for|covers|head|torso|arms|legs|body|any)\b"
    rf"|{_IN}6\b.{{0,200}}\d ?(hits?|remain|left)|^[^:\d]+\(\d hits?\b"
)


def _armour(who: Fighter) -> Iterator[str]:
    """Repaired, and over those parts that their present body has."""
    for piece in who.without_destroyed_gear().armour:
        covers = tuple(part.name for part in who.parts if piece.protects(part.name))
        if covers:
            whole = piece.but(hits=piece.max_hits, covers=piece.covers and covers)
            marks = ", intangible" * piece.intangible + ", stacked" * piece.stacked
            yield armour_notation(whole) + marks


GEAR = (
    kit.Column(
        "armour",
        partial(Wear.of, ""),
        ("armor", "armours", "armors"),
        gear=Wear,
        looks_like=_CHANCE_OR_HITS,
        write=_armour,
    ),
    # "Weapon: axe (d8)" is common in notes for other games, and stays a detail.
    kit.Column(
        "wields",
        partial(Arm.of, ""),
        gear=Arm,
        write=lambda who: map(weapon_notation, who.weapons),
    ),
)
