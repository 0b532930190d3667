"""A combatant as a picture, for the table view, the recap and the printed sheets."""

from markupsafe import Markup

from scarbook.app import CombatantView
from scarbook.app.games import find_game
from scarbook.projections.views.svg import HEIGHT, WIDTH, tag


def figure(view: CombatantView, system: str) -> Markup:
    """An inline SVG, 3 wide by 4 high, that needs no stylesheet and defines no ids.

    Its lines take the colour of the text around it. Each state has a mark of its own as well as a
    colour, so it prints in black and white.
    """
    drawing = find_game(system).words.figure(view)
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
