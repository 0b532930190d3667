"""A combatant as a picture, for the table view, the recap and the printed sheets."""

from functools import cache, singledispatch
from importlib import import_module

from markupsafe import Markup

from scarbook.app import CombatantView
from scarbook.app.frontend import SYSTEMS
from scarbook.web.figures.svg import HEIGHT, WIDTH, Drawing, tag


def figure(view: CombatantView) -> Markup:
    """An inline SVG, 3 wide by 4 high, that needs no stylesheet and defines no ids.

    Its lines take the colour of the text around it. Each state has a mark of its own as well as a
    colour, so it prints in black and white.
    """
    _load_drawings()
    drawing = draw(view)
    label = f"{view.name}{'' if view.alive else ', dead'}: {drawing.description}"
    return tag(
        "svg",
        tag("title", label),
        *drawing.shapes,
        class_="figure",
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        width=WIDTH,
        height=HEIGHT,
        role="img",
        aria_label=label,
        font_family="system-ui, sans-serif",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


@singledispatch
def draw(view: CombatantView) -> Drawing:
    """Each game registers the drawing of its own view, in web/SYSTEM/drawing.py."""
    raise NotImplementedError(f"No drawing is registered for {type(view).__name__}.")


@cache
def _load_drawings() -> None:
    for system in SYSTEMS:
        import_module(f"scarbook.web.{system}.drawing")
