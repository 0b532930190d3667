"""The commands that every game shares. Pass one to `Campaign.rule`."""

from scarbook.domain.shared.combatants import Kill, Rename, Retire, Reveal, Revive
from scarbook.domain.shared.fights import EndFight, Flee, Join, Resume, StartFight
from scarbook.domain.shared.gear import Drop, Give
from scarbook.domain.shared.house_rules import SetRule
from scarbook.domain.shared.sessions import EndSession, Note, Rest, StartSession

__all__ = [
    "Drop",
    "EndFight",
    "EndSession",
    "Flee",
    "Give",
    "Join",
    "Kill",
    "Note",
    "Rename",
    "Rest",
    "Resume",
    "Retire",
    "Reveal",
    "Revive",
    "SetRule",
    "StartFight",
    "StartSession",
]
