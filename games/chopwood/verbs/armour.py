"""Taking up weapons, and putting on armour, upgrading it and repairing it."""

from collections.abc import Sequence
from dataclasses import replace

from scarbook.games.chopwood.rules.armour import Repair, RepairAll, Stack, Wear
from scarbook.games.chopwood.rules.weapons import Arm
from scarbook.games.kit.verbs import NOTATION, WHO, Kind, Section, Verb, argument, option, switch


def _repair(who: str, gear: str | None, hits: int | None) -> Repair | RepairAll:
    """Repair a damaged piece, or all of them. A destroyed one can't be."""
    return RepairAll(who=who, hits=hits) if gear is None else Repair(who=who, gear=gear, hits=hits)


def _notation(name: str, chance: int, hits: int, parts: Sequence[str] | None) -> str:
    return f"{name}: {chance} in 6 for {', '.join(parts or ['any part'])} ({hits} hits remain)"


_PIECES = (
    argument("name", title="Armour", example="Vest"),
    argument("chance", Kind.NUMBER, title="Chance in 6", example="2"),
    argument("hits", Kind.NUMBER, example="2"),
    argument("parts", Kind.PART, "[PART]", many=True, title="Covers (any part, if none)"),
)
_GAINS = {"chance": "+1 chance", "hits": "+2 hits"}
wear = Verb(
    "wear",
    Section.GEAR,
    'wear mara "Vest: 2 in 6 for torso (2 hits remain)"',
    [
        WHO,
        replace(NOTATION, params=_PIECES, compose=_notation),
        switch("--intangible", "A friend, a curse: `through` can't harm it."),
    ],
    lambda who, notation, intangible: Wear.of(who, notation, intangible=intangible),
    """Put on a piece of armour.

    WHO may be a range, or `party`: each gets a piece of their own.
    """,
)
arm = Verb(
    "arm",
    Section.GEAR,
    'arm mara "Sledge: through, plus 1"',
    [WHO, replace(NOTATION, title="Weapon", example="Sledge: through, plus 1")],
    lambda who, notation: Arm.of(who, notation),
    """Put a weapon in someone's hand. Its words apply to their attacks.

    They are through, no-save, plus N and minus N. Its name alone takes up a weapon that they carry.
    """,
)
stack = Verb(
    "stack",
    Section.GEAR,
    "stack mara shirt hits",
    [
        WHO,
        argument("gear", Kind.PIECE, "PIECE", title="Piece"),
        argument("gain", choices=tuple(_GAINS), titles=_GAINS),
    ],
    Stack,
    "Upgrade a piece, once: +1 chance, or +2 hits.",
    title="Upgrade armour",
)
repair = Verb(
    "repair",
    Section.GEAR,
    "repair mara vest",
    [
        WHO,
        argument("gear", Kind.PIECE, "[PIECE]", title="Piece", example="All"),
        option("--hits", Kind.NUMBER, "N", "Restore N hits, not all.", title="Hits, if not all"),
    ],
    _repair,
)
