"""What the console asks of the end of the log."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from scarbook.app.history.undo import Step, next_undo
from scarbook.domain.history.revisions import RevisionOpened

if TYPE_CHECKING:
    from scarbook.app.reading.reader import Reader

_LOOKED_BACK = 200
"""In rulings. A GM who has never ruled must not cost a reading of the whole log."""


def own_undo(reader: Reader) -> Step | None:
    """The GM's correction, if nothing has followed it, or else what `undo --mine` takes back."""
    gm, step = reader.actor.name, next_undo(reader)
    if not (made := step and (step.ruling or step.amendment)) or made.gm == gm:
        return step
    for revision, header in islice(_backwards(reader), _LOOKED_BACK):
        if header.gm == gm:
            return Step(ruling=reader.viewer.ruling(reader.transaction.log.revision(revision)))
    return None


def last_ruling(reader: Reader) -> int:
    """The highest number that has been given out, whether or not its ruling stands."""
    return reader.transaction.history.last_ruling


def thrown_since(reader: Reader, ruling: int, key: str) -> bool:
    """Whether a later ruling has had the die with this key."""
    later = takewhile(lambda each: each[1].number > ruling, _backwards(reader))
    return any(key in header.dice for _, header in later)


def _backwards(reader: Reader) -> Iterator[tuple[int, RevisionOpened]]:
    for place in reader.transaction.timeline.backwards():
        yield place.revision, reader.transaction.log.event(place.revision, RevisionOpened)[0]
