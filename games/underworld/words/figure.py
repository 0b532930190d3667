"""UnderWorld's two scales. A Light wound fills a circle, and a Serious one a diamond."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from scarbook.games.kit import drawing
from scarbook.games.kit.drawing import LOST, SOUND, WIDTH, Attributes, Drawing, tag
from scarbook.games.underworld.words.views import FighterView, ScaleView

_PANEL = 76
_MOST_MARKS = 3
_COLOURS = {"Light": drawing.AMBER, "Serious": drawing.RED}


class _Scale(NamedTuple):
    name: str
    held: ScaleView
    end: str | None
    """What they are, if they have reached its end."""

    def __str__(self) -> str:
        wounds = f"{self.held.light} Light, {self.held.serious} Serious"
        return f"{self.name.lower()} {self.end or wounds}"


def draw(view: FighterView) -> Drawing:
    out_cold = view.alive and not view.conscious
    scales = (
        _Scale("Lethal", view.lethal, None if view.alive else "Dead"),
        _Scale("Non-lethal", view.non_lethal, "Unconscious" if out_cold else None),
    )
    panels = [
        tag("g", *_panel(scale, view), transform=f"translate(0 {top})", data_scale=scale.name)
        for scale, top in zip(scales, (1, 83), strict=True)
    ]
    return Drawing(panels, "; ".join(map(str, scales)))


def _panel(scale: _Scale, view: FighterView) -> Iterator[Markup]:
    look = LOST if scale.end else SOUND | {"fill_opacity": 0.08, "stroke_opacity": 0.5}
    yield tag("rect", x=1, width=WIDTH - 2, height=_PANEL, rx=7, stroke_width=1.5, **look)
    yield _text(scale.name, 7, 19, font_size=15, font_weight=700)
    if scale.end:
        yield drawing.cross(WIDTH / 2, 39, 10)
        yield _text(scale.end, WIDTH / 2, 68, font_size=14, font_weight=700, text_anchor="middle")
        return
    yield from _row("Light", 37, scale.held.light, view.lights_per_serious)
    yield from _row("Serious", 61, scale.held.serious, view.serious_to_drop)


def _row(severity: str, y: int, held: int, step: int) -> Iterator[Markup]:
    yield _text(severity, 7, y + 5, font_size=13)
    slots = max(held, step)
    if slots > _MOST_MARKS:
        yield _text(f"{held}/{step}", WIDTH - 7, y + 6, font_weight=700, text_anchor="end")
        return
    for slot in range(slots):
        x = WIDTH - 14 - 19 * (slots - 1 - slot)
        fill, width = (_COLOURS[severity], 2.5) if slot < held else ("none", 1)
        look: Attributes = {"fill": fill, "stroke": "currentColor", "stroke_width": width}
        if severity == "Light":
            yield tag("circle", cx=x, cy=y, r=7.5, **look)
        else:
            yield tag("path", d=f"M{x} {y - 10}l8.5 10-8.5 10-8.5-10z", **look)


def _text(text: str, x: float, y: float, **style: str | float) -> Markup:
    return tag("text", text, x=x, y=y, fill="currentColor", **{"font_size": 15, **style})
