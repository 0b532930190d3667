"""Putting on armour, upgrading it and mending it."""

from typing import Annotated, Literal

import typer

from scarbook.app import Command, chopwood
from scarbook.grammar.options import Who
from scarbook.grammar.verbs import Section, ruling

Piece = Annotated[str, typer.Argument(metavar="PIECE", show_default=False)]


@ruling("wear", Section.GEAR, 'wear mara "Vest: 2 in 6 for torso (2 hits remain)"')
def wear(
    who: Who,
    notation: Annotated[list[str], typer.Argument(metavar='"NOTATION"', show_default=False)],
    intangible: Annotated[
        bool, typer.Option("--intangible", help="A friend, a curse: `through` can't harm it.")
    ] = False,
) -> Command:
    """Put on a piece of armour.

    WHO may be a range, or `party`: each gets a piece of their own.
    """
    return chopwood.Wear.of(who, " ".join(notation), intangible=intangible)


@ruling("stack", Section.GEAR, "stack mara shirt hits")
def stack(
    who: Who,
    piece: Piece,
    gain: Annotated[
        Literal["chance", "hits"], typer.Argument(metavar="chance|hits", case_sensitive=False)
    ],
) -> Command:
    """Upgrade a piece, once: +1 chance, or +2 hits."""
    return chopwood.Stack(who=who, gear=piece, gain=gain)


@ruling("repair", Section.GEAR, "repair mara vest")
def repair(
    who: Who,
    piece: Annotated[str | None, typer.Argument(metavar="[PIECE]")] = None,
    hits: Annotated[int | None, typer.Option(metavar="N", help="Restore N hits, not all.")] = None,
) -> Command:
    """Mend a damaged piece, or all of them. A destroyed one can't be."""
    if piece is None:
        return chopwood.RepairAll(who=who, hits=hits)
    return chopwood.Repair(who=who, gear=piece, hits=hits)
