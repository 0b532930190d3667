"""Which stretches of the log a revision descends from, found without reading its rulings.

    made made made undone made made revised revised amended made
    ====.====             ====      =======.=======         ====

A new ruling always follows the head. So between two moves of the head every ruling follows the one
before it, and only the moves and the revised rulings, which are few, say where else to look.
"""

from bisect import bisect
from collections.abc import Iterable
from typing import cast

from scarbook.domain.decider.events import Event
from scarbook.domain.history.revisions import (
    Amended,
    BranchCreated,
    BranchSwitched,
    HeadMoved,
    Redone,
    RulingRevised,
    Undone,
)
from scarbook.store.errors import Damaged

TURNS = tuple(
    cls.topic for cls in (Amended, BranchCreated, BranchSwitched, Redone, RulingRevised, Undone)
)
"""The topics of the events at which a line of descent may leave the order of the log."""


def stretches(revision: int, turns: Iterable[tuple[int, Event]]) -> list[range]:
    """Ranges of versions, oldest first. Each revision opened in one is `revision` or before it."""
    # The first event, which creates the campaign, puts the head at revision 0.
    versions, parents, revised = [1], [0], set()
    for version, turn in turns:
        versions.append(version)
        if isinstance(turn, RulingRevised):
            revised.add(version)
            parents.append(turn.parent)
        else:
            parents.append(cast(HeadMoved, turn).head.revision)
    found = []
    while revision:
        latest = bisect(versions, revision) - 1
        version, parent = versions[latest], parents[latest]
        if not 0 <= parent < version:
            raise Damaged(version, "it points at a ruling that is not in the log")
        found.append(range(version if version in revised else version + 1, revision + 1))
        revision = parent
    return found[::-1]
