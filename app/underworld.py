"""UnderWorld's commands, and the views of its combatants. Pass a command to `Campaign.rule`."""

from scarbook.games.underworld.rules.abstract.bidding import Flip, ThrowTokens
from scarbook.games.underworld.rules.abstract.challenge import Challenge
from scarbook.games.underworld.rules.abstract.settling import Settle
from scarbook.games.underworld.rules.abstract.stakes import (
    DeclareAdvantage,
    DeclareGoal,
    StartAbstractFight,
)
from scarbook.games.underworld.rules.coins import Check
from scarbook.games.underworld.rules.combatants import Add, Edit
from scarbook.games.underworld.rules.detailed.attacks import Attack
from scarbook.games.underworld.rules.detailed.initiative import Entrant, Initiative, NextTurn
from scarbook.games.underworld.rules.gear import Arm, KeepAdvantage, Wear
from scarbook.games.underworld.rules.healing import Heal, HealAll, Wake
from scarbook.games.underworld.rules.notation import WeaponSpec
from scarbook.games.underworld.rules.wounds import Hit
from scarbook.games.underworld.words.views import (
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
    "Challenge",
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
