"""Improving creatures, and healing them."""

from dataclasses import replace
from functools import partial
from typing import Any

from scarbook.games.chopwood.rules.combatants import SHEET, Improve
from scarbook.games.chopwood.rules.healing import Heal, HealAll, SetDrawback
from scarbook.games.kit import verbs
from scarbook.games.kit.verbs import WHO, Kind, Section, Verb, argument, named, option, switch

_PART = argument(
    "part",
    Kind.PART,
    offers=lambda so_far: (named(e.name) for who in so_far.owners for e in who.parts if e.wounds),
)
_DRAWBACK = (WHO, _PART, replace(verbs.TEXT, key="drawback", title="What it costs them"))


def _heal(part: str | None, **fields: Any) -> Heal | HealAll:
    """Heal a crippled part, or all of them. The ledger keeps the scars."""
    return HealAll(**fields) if part is None else Heal(part=part, **fields)


add, edit = verbs.sheet_verbs(SHEET, "add Thug --count 3 --die d6", "edit mara --die d8")
improve = Verb("improve", Section.ROSTER, "improve mara", [WHO], Improve, title="Improve the die")
heal = Verb(
    "heal",
    Section.HEALING,
    'heal mara torso --scar "A long white seam"',
    [
        WHO,
        replace(_PART, required=False, example="All that can heal"),
        switch("--regrow", "Restore a destroyed part.", title="Regrow what is destroyed"),
        option("--scar", Kind.TEXT, "TEXT", "What it leaves."),
    ],
    _heal,
)
drawback = Verb(
    "drawback",
    Section.HEALING,
    "drawback mara arms Too weak for a bow",
    _DRAWBACK,
    SetDrawback,
    "Say what a wounded part costs its owner.",
)
prosthetic = Verb(
    "prosthetic",
    Section.HEALING,
    "prosthetic jo legs An oak peg, loud on stone",
    _DRAWBACK,
    partial(SetDrawback, prosthetic=True),
    "Fit a prosthetic. The drawback changes; the wounds stay.",
)
