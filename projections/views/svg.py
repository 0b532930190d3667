"""What the games' drawings are made of: escaped SVG elements, and the looks of harm."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from scarbook.projections.views.combatants import CombatantView

WIDTH, HEIGHT = 120, 160

# Both stand out from white paper and from a dark screen.
AMBER, RED = "#f0a830", "#e5484d"
INK = "#1a1410"
"""For marks on amber, whatever the colour of the page's text."""

Attributes = dict[str, str | float]

SOUND: Attributes = {"fill": "currentColor", "fill_opacity": 0.16, "stroke": "currentColor"}
HURT: Attributes = {"fill": AMBER, "stroke": "currentColor"}
LOST: Attributes = {"fill": "none", "stroke": RED, "stroke_dasharray": "2 5"}


class Drawing(NamedTuple):
    shapes: list[Markup]
    description: str
    """All that the shapes show, for those who can't see them."""
    spots: Mapping[str, Sequence[tuple[float, float]]] = {}
    """Where each part has room for the marks of scars and mending. Any others go beneath it."""


def tag(name: str, /, *children: str, **attributes: str | float) -> Markup:
    """An element. `stroke_width` is written stroke-width, and `class_` class."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{written}>{''.join(map(escape, children))}</{name}>")


def _value(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{value:g}"


def slash(x: float, y: float, reach: float, colour: str = INK) -> Markup:
    path = f"M{x - reach:g} {y + reach:g}L{x + reach:g} {y - reach:g}"
    return tag("path", d=path, stroke=colour, stroke_width=4)


def cross(x: float, y: float, reach: float, colour: str = RED) -> Markup:
    span = 2 * reach
    path = f"M{x - reach:g} {y - reach:g}l{span:g} {span:g}m0 {-span:g}l{-span:g} {span:g}"
    return tag("path", d=path, stroke=colour, stroke_width=4.5, fill="none")


def pawn(view: CombatantView) -> Drawing:
    """For a game with no figure: amber when it is hurt, and crossed out when it is dead."""
    look = LOST if not view.alive else HURT if view.condition else SOUND
    shapes = [
        tag("circle", cx=60, cy=36, r=24, stroke_width=3, **look),
        tag("path", d="M18 150q0-80 42-80t42 80z", stroke_width=3, **look),
    ]
    if look is not SOUND:
        shapes.append(slash(60, 115, 12) if view.alive else cross(60, 115, 16))
    return Drawing(shapes, ", ".join((*view.traits, *view.condition)))
