"""Improving creatures, and healing them."""

from typing import Any

from scarbook.games.chopwood.rules.combatants import SHEET, Improve
from scarbook.games.chopwood.rules.healing import Heal, HealAll, SetDrawback
from scarbook.games.kit import verbs
from scarbook.games.kit.verbs import WHO, Section, Verb, switch


def _heal(part: str | None, **fields: Any) -> Heal | HealAll:
    return HealAll(**fields) if part is None else Heal(part=part, **fields)


add, edit = verbs.sheet_verbs(SHEET, "add Thug --count 3 --die d6", "edit mara --die d8")
improve = Verb("improve", Section.ROSTER, "improve mara", [WHO], Improve, title="Improve the die")
heal = verbs.heal_verb(
    'heal mara torso --in 3 weeks --scar "A long white seam"',
    _heal,
    "PART",
    [switch("--regrow", "Restore a destroyed part.", title="Regrow what is destroyed")],
    lambda heal: dict(heal, wound=vars(heal).get("part")),
)
drawback, prosthetic = verbs.drawback_verbs(SetDrawback, "arms", "legs")
