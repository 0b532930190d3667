"""Putting on armour, upgrading it and repairing it."""

from scarbook.games.chopwood.rules.armour import Repair, RepairAll, Stack, Wear
from scarbook.grammar.options import NOTATION, WHO
from scarbook.grammar.params import Kind, argument, option, switch
from scarbook.grammar.verbs import Section, Verb


def _repair(who: str, gear: str | None, hits: int | None) -> Repair | RepairAll:
    """Repair a damaged piece, or all of them. A destroyed one can't be."""
    return RepairAll(who=who, hits=hits) if gear is None else Repair(who=who, gear=gear, hits=hits)


wear = Verb(
    "wear",
    Section.GEAR,
    'wear mara "Vest: 2 in 6 for torso (2 hits remain)"',
    [WHO, NOTATION, switch("--intangible", "A friend, a curse: `through` can't harm it.")],
    lambda who, notation, intangible: Wear.of(who, notation, intangible=intangible),
    """Put on a piece of armour.

    WHO may be a range, or `party`: each gets a piece of their own.
    """,
)
stack = Verb(
    "stack",
    Section.GEAR,
    "stack mara shirt hits",
    [WHO, argument("gear", Kind.PIECE, "PIECE"), argument("gain", choices=("chance", "hits"))],
    Stack,
    "Upgrade a piece, once: +1 chance, or +2 hits.",
)
repair = Verb(
    "repair",
    Section.GEAR,
    "repair mara vest",
    [
        WHO,
        argument("gear", Kind.PIECE, "[PIECE]"),
        option("--hits", Kind.NUMBER, "N", "Restore N hits, not all."),
    ],
    _repair,
)
