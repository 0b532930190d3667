"""Chopwood Opera's commands, and the views of its combatants. Pass a command to `Campaign.rule`."""

from scarbook.games.chopwood.rules.armour import Repair, RepairAll, Stack, Wear
from scarbook.games.chopwood.rules.big_fight import Round
from scarbook.games.chopwood.rules.combatants import Add, Edit, Improve
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.fix import Fix
from scarbook.games.chopwood.rules.healing import Heal, HealAll, SetDrawback
from scarbook.games.chopwood.rules.hits import Hit
from scarbook.games.chopwood.rules.notation import parse_die, parse_parts
from scarbook.games.chopwood.rules.state import Attack
from scarbook.games.chopwood.rules.weapons import Arm
from scarbook.games.chopwood.words.views import FighterView, PieceView, WeaponView

__all__ = [
    "Add",
    "Arm",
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
    "WeaponView",
    "Wear",
    "parse_die",
    "parse_parts",
]
