"""UnderWorld's commands, and the views of its combatants. Pass a command to `Campaign.rule`."""

from scarbook.domain.underworld.abstract.bidding import Flip, ThrowTokens
from scarbook.domain.underworld.abstract.settling import Settle
from scarbook.domain.underworld.abstract.stakes import (
    DeclareAdvantage,
    DeclareGoal,
    StartAbstractFight,
)
from scarbook.domain.underworld.coins import Check
from scarbook.domain.underworld.combatants import Add, Edit
from scarbook.domain.underworld.detailed.attacks import Attack
from scarbook.domain.underworld.detailed.initiative import Entrant, Initiative, NextTurn
from scarbook.domain.underworld.gear import Arm, KeepAdvantage, Wear
from scarbook.domain.underworld.healing import Heal, HealAll, Wake
from scarbook.domain.underworld.notation import WeaponSpec
from scarbook.domain.underworld.wounds import Hit
from scarbook.projections.underworld.views import (
    FighterView,
    PieceView,
    UnderworldFightView,
    UnderworldSideView,
    WeaponView,
)

__all__ = [
    "Add",
    "Arm",
    "Attack",
    "Check",
    "DeclareAdvantage",
    "DeclareGoal",
    "Edit",
    "Entrant",
    "FighterView",
    "Flip",
    "Heal",
    "HealAll",
    "Hit",
    "Initiative",
    "KeepAdvantage",
    "NextTurn",
    "PieceView",
    "Settle",
    "StartAbstractFight",
    "ThrowTokens",
    "UnderworldFightView",
    "UnderworldSideView",
    "Wake",
    "WeaponSpec",
    "WeaponView",
    "Wear",
]
