"""The marks that a life leaves on a figure. Each kind has a shape of its own."""

from typing import Literal, NamedTuple

from markupsafe import Markup

from scarbook.app import CombatantView
from scarbook.domain.text.english import counted
from scarbook.projections.views.hurts import HurtView
from scarbook.projections.views.svg import AMBER, INK, tag

_LINEN, _STEEL, _SEAM = "#f7f1e3", "#9cc7ee", "#7d1a14"


class Mark(NamedTuple):
    kind: Literal["mending", "prosthetic", "injury", "scar"]
    id: str
    """That of its entry in the ledger."""
    part: str | None
    brief: str
    description: str
    secret: bool
    days_left: int | None = None


LEGEND = [
    Mark("injury", "", None, "lasting injury", "", False),
    Mark("mending", "", None, "days to heal", "", False),
    Mark("prosthetic", "", None, "prosthetic", "", False),
    Mark("scar", "", None, "scar", "", False),
]


def marks_of(view: CombatantView) -> list[Mark]:
    """What is still open, and then the scars, latest first."""
    scars = (
        Mark("scar", each.id, each.part, each.text, f"Scar: {each.text}", each.secret)
        for each in reversed(view.scars)
    )
    return [*(_of_hurt(each) for each in view.hurts if each.is_notable), *scars]


def _of_hurt(hurt: HurtView) -> Mark:
    remarks = (
        hurt.prosthetic and "prosthetic",
        hurt.minus and f"−{hurt.minus}",
        hurt.days_left and f"{counted(hurt.days_left, 'day')} left",
    )
    brief = ", ".join([hurt.title, *(each for each in remarks if isinstance(each, str))])
    mark = Mark("injury", hurt.id, hurt.part, brief, hurt.description, hurt.secret, hurt.days_left)
    if hurt.days_left:
        return mark._replace(kind="mending")
    return mark._replace(kind="prosthetic") if hurt.prosthetic else mark


def glyph(mark: Mark, *, numbered: bool = True) -> Markup:
    """About 28 wide and 22 high, around the origin."""
    edge = {"stroke": INK, "stroke_width": "1.5"}
    if mark.kind == "scar":
        seam = "M-9 5 9-5M-7-1l4 7M-2-3.5l4 7M3-6l4 7"
        target = tag("circle", r=11, fill="transparent")
        paler = tag("path", d=seam, stroke=_LINEN, stroke_width=5, fill="none")
        return target + paler + tag("path", d=seam, stroke=_SEAM, stroke_width=1.8, fill="none")
    if mark.kind == "prosthetic":
        peg = "M-9-11H9L7-2H3v13h-6V-2h-4z"
        return tag("path", d=peg, fill=_STEEL, **edge) + tag("path", d="M-8-6H8", **edge)
    if mark.kind == "injury":
        sign = tag("path", d="M0-11 12 10H-12z", fill=AMBER, **edge)
        return sign + tag("path", d="M0-3v6M0 6.5v.1", stroke=INK, stroke_width=2.5)
    bandage = tag("rect", x=-14, y=-10, width=28, height=20, rx=5, fill=_LINEN, **edge)
    bandage += tag("path", d="M-4 0H4M0-4V4", stroke=INK, stroke_width=2.5)
    if not numbered:
        return bandage
    # The number covers the cross, which is left where a figure is too small for text.
    days, cover = _at_a_glance(mark.days_left or 0), {"stroke": _LINEN, "paint_order": "stroke"}
    look = {
        "fill": INK,
        "text_anchor": "middle",
        "font_weight": "700",
        "stroke_width": "6",
        **cover,
    }
    return bandage + tag("text", days, y=5.5, font_size=16 if len(days) < 3 else 13, **look)


def _at_a_glance(days: int) -> str:
    return str(days) if days < 1000 else f"{min(days // 365, 99)}y"


def icon(mark: Mark) -> Markup:
    """The same beside text, which says what it is."""
    drawn = glyph(mark, numbered=False)
    box = {"viewBox": "-15 -12 30 24", "width": "20", "height": "16", "stroke_linecap": "round"}
    return tag("svg", drawn, class_="icon", aria_hidden="true", **box)
