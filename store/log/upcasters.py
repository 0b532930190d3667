"""How a stored command or event of an older version becomes today's.

Stored rows never change. To change a message's fields, raise its `version`. Unless the old fields
are good as they are, add a function here that takes them and returns those of the next version.
"""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]


def _at_one_table(header: Fields) -> Fields:
    return {**header, "routing": {"gm": header["gm"], "one_table": True}}


def _with_role(header: Fields) -> Fields:
    return {**header, "by_player": header["gm"].endswith(" (player)")}


def _with_places(roster: Fields) -> Fields:
    unit = roster.pop("unit", "Row")
    for recruit in roster["recruits"]:
        recruit["place"] = [unit, recruit.pop("row")]
    return roster


UPCASTERS: dict[tuple[str, int], Callable[[Fields], Fields]] = {
    ("history.ruling_made", 1): _at_one_table,
    ("history.ruling_revised", 1): _at_one_table,
    ("history.ruling_made", 3): _with_role,
    ("history.ruling_revised", 3): _with_role,
    ("chopwood.import_roster", 2): _with_places,
    ("underworld.import_roster", 2): _with_places,
    ("underworld.check", 1): dict,  # Its flags became counts, and true is read as 1.
}
"""By topic and the version that the function reads."""


def upcast(topic: str, fields: Fields, stored: int, current: int) -> Fields:
    for version in range(stored, current):
        fields = UPCASTERS.get((topic, version), dict)(fields)
    return fields
