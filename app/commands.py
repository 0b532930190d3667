"""The commands that every game shares. Pass one to `Campaign.rule`."""

from scarbook.domain.shared.calendar import SetCalendar
from scarbook.domain.shared.combatants import Kill, Rename, Retire, Revive
from scarbook.domain.shared.details import SetDetail
from scarbook.domain.shared.drawbacks import SetDrawback
from scarbook.domain.shared.encounters import DropEncounter, Prepare
from scarbook.domain.shared.factions import SetGroup
from scarbook.domain.shared.fights import EndFight, Flee, Join, Resume, StartFight, Yield
from scarbook.domain.shared.gear import Drop, Give
from scarbook.domain.shared.house_rules import SetRule
from scarbook.domain.shared.injuries import HealInjury, Injure
from scarbook.domain.shared.loose_dice import RollDice
from scarbook.domain.shared.rest import Rest
from scarbook.domain.shared.secrecy import Reveal
from scarbook.domain.shared.sessions import EndSession, Note, StartSession
from scarbook.domain.shared.squads import Squad
from scarbook.domain.shared.tags import AddTag, RemoveTag

__all__ = [
    "AddTag",
    "Drop",
    "DropEncounter",
    "EndFight",
    "EndSession",
    "Flee",
    "Give",
    "HealInjury",
    "Injure",
    "Join",
    "Kill",
    "Note",
    "Prepare",
    "RemoveTag",
    "Rename",
    "Rest",
    "Resume",
    "Retire",
    "Reveal",
    "Revive",
    "RollDice",
    "SetCalendar",
    "SetDetail",
    "SetDrawback",
    "SetGroup",
    "SetRule",
    "Squad",
    "StartFight",
    "StartSession",
    "Yield",
]
