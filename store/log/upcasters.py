"""How a stored command or event of an older version becomes today's.

Stored rows never change. To change a message's fields, raise its `version` and add a function
here that takes the old fields and returns those of the next version.
"""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]

UPCASTERS: dict[tuple[str, int], Callable[[Fields], Fields]] = {}
"""By topic and the version that the function reads."""


def upcast(topic: str, fields: Fields, stored: int, current: int) -> Fields:
    for version in range(stored, current):
        fields = UPCASTERS[topic, version](fields)
    return fields
