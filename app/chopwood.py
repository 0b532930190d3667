"""Chopwood Opera's commands, and the views of its combatants. Pass a command to `Campaign.rule`."""

from scarbook.domain.chopwood.armour import Repair, RepairAll, Stack, Wear
from scarbook.domain.chopwood.big_fight import Round
from scarbook.domain.chopwood.combatants import Add, Edit, Improve
from scarbook.domain.chopwood.duel import Duel
from scarbook.domain.chopwood.fix import Fix
from scarbook.domain.chopwood.healing import Heal, HealAll, SetDrawback
from scarbook.domain.chopwood.hits import Hit
from scarbook.domain.chopwood.notation import parse_die, parse_parts
from scarbook.domain.chopwood.state import Attack
from scarbook.projections.chopwood.game import FighterView, PieceView

__all__ = [
    "Add",
    "Attack",
    "Duel",
    "Edit",
    "FighterView",
    "Fix",
    "Heal",
    "HealAll",
    "Hit",
    "Improve",
    "PieceView",
    "Repair",
    "RepairAll",
    "Round",
    "SetDrawback",
    "Stack",
    "Wear",
    "parse_die",
    "parse_parts",
]
