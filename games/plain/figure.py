"""A pawn: amber when it is hurt, and crossed out when it is dead."""

from scarbook.app import CombatantView
from scarbook.projections.views.svg import HURT, LOST, SOUND, Drawing, cross, slash, tag


def draw(view: CombatantView) -> Drawing:
    look = LOST if not view.alive else HURT if view.condition else SOUND
    shapes = [
        tag("circle", cx=60, cy=36, r=24, stroke_width=3, **look),
        tag("path", d="M18 150q0-80 42-80t42 80z", stroke_width=3, **look),
    ]
    if look is not SOUND:
        shapes.append(slash(60, 115, 12) if view.alive else cross(60, 115, 16))
    return Drawing(shapes, ", ".join((*view.traits, *view.condition)))
