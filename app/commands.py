"""The commands that every game shares. Pass one to `Campaign.rule`."""

from scarbook.domain.fights import EndFight, Flee, Join, Resume, StartFight
from scarbook.domain.gear import Drop, Give
from scarbook.domain.house_rules import SetRule
from scarbook.domain.roster import Kill, Rename, Retire, Reveal, Revive
from scarbook.domain.sessions import EndSession, Note, Rest, StartSession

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
