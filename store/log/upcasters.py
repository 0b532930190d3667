"""How a stored command or event of an older version becomes today's.

Stored rows never change. To change a message's fields, raise its `version` and add a function
here that takes the old fields and returns those of the next version.
"""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]


def _at_one_table(header: Fields) -> Fields:
    return {**header, "routing": {"gm": header["gm"], "one_table": True}}


def _with_places(roster: Fields) -> Fields:
    unit = roster.pop("unit", "Row")
    for recruit in roster["recruits"]:
        recruit["place"] = [unit, recruit.pop("row")]
    return roster


_GAINED_DEFAULTS = (
    *("history.amended", "roster.imported", "chopwood.duel"),
    *("fight.start", "fight.resume", "fight.join", "fight.end"),
    *("chopwood.add", "chopwood.edit", "chopwood.import_roster", "chopwood.round"),
    *("underworld.add", "underworld.edit", "underworld.import_roster", "underworld.check"),
    *("underworld.hit", "underworld.start_abstract_fight", "underworld.settle"),
)

UPCASTERS: dict[tuple[str, int], Callable[[Fields], Fields]] = {
    ("history.ruling_made", 1): _at_one_table,
    ("history.ruling_revised", 1): _at_one_table,
    ("chopwood.import_roster", 2): _with_places,
    ("underworld.import_roster", 2): _with_places,
    **{(topic, 1): dict for topic in _GAINED_DEFAULTS},
}
"""By topic and the version that the function reads."""


def upcast(topic: str, fields: Fields, stored: int, current: int) -> Fields:
    for version in range(stored, current):
        fields = UPCASTERS[topic, version](fields)
    return fields
