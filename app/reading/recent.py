"""The end of the log: the latest rulings, what an undo would take back, and the dice used."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import NamedTuple

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import Correction, Ruling
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Roll
from scarbook.domain.history.revisions import Amended, Head, RevisionOpened

_LOOKED_BACK = 200
"""In rulings. A GM who has never ruled must not cost a reading of the whole log."""


@dataclass(frozen=True)
class Step:
    """What one undo took back, or one redo put back: a ruling, or a whole amendment."""

    ruling: Ruling | None = None
    amendment: Correction | None = None


class LastStep(NamedTuple):
    """What an undo would take back, and the head that it would leave."""

    version: int
    ruling: int
    gm: str
    is_amendment: bool
    before: Head


def latest(reader: Reader, count: int, fight: str | None = None) -> list[Ruling]:
    """Latest first, for a screen. Players get none of the GM's preparation, and a short form."""
    rulings = reader.rulings_at(reader.transaction.timeline.backwards(fight=fight))
    if reader.players:
        told = (e for e in rulings if not e.preparation and fight in (None, e.fight_id))
        rulings = map(reader.viewer.at_a_glance, told)
    return list(islice(rulings, count))


def last_step(work: Transaction) -> LastStep | None:
    head = work.history.head
    if head.amendment:
        amended, _ = work.log.event(head.amendment, Amended)
        if amended.head.revision == head.revision:
            return LastStep(head.amendment, amended.ruling, amended.gm, True, amended.was)
    if not head.revision:
        return None
    header, _ = work.log.event(head.revision, RevisionOpened)
    before = Head(revision=header.parent, amendment=head.amendment)
    return LastStep(head.revision, header.number, header.gm, False, before)


def next_undo(reader: Reader) -> Step | None:
    """What a GM's undo would take back."""
    last = None if reader.players else last_step(reader.transaction)
    return last and describe(reader.transaction, last.version, amendment=last.is_amendment)


def can_redo(reader: Reader) -> bool:
    return reader.transaction.history.head.undone is not None


def describe(work: Transaction, version: int, *, amendment: bool) -> Step:
    viewer = Viewer(work.projections, work.world())
    if amendment:
        return Step(amendment=viewer.correction(work.log.event(version, Amended)[0], work.log))
    return Step(ruling=viewer.ruling(work.log.revision(version)))


def own_undo(reader: Reader) -> Step | None:
    """The GM's correction, if nothing has followed it, or else what `undo --mine` takes back."""
    gm, step = reader.actor.name, next_undo(reader)
    if not (made := step and (step.ruling or step.amendment)) or made.gm == gm:
        return step
    for revision, header in islice(_backwards(reader.transaction), _LOOKED_BACK):
        if header.gm == gm:
            return Step(ruling=reader.viewer.ruling(reader.transaction.log.revision(revision)))
    return None


def thrown_since(work: Transaction, ruling: int, key: str) -> bool:
    """Whether a later ruling has had the die with this key."""
    later = takewhile(lambda each: each[1].number > ruling, _backwards(work))
    return any(key in header.dice for _, header in later)


def _backwards(work: Transaction) -> Iterator[tuple[int, RevisionOpened]]:
    for place in work.timeline.backwards():
        yield place.revision, work.log.event(place.revision, RevisionOpened)[0]


def changeable_rolls(reader: Reader, ruling: int) -> list[range]:
    """What each of a ruling's rolls might have been."""
    return [fact.results for fact in reader.ruling(ruling).facts if isinstance(fact, Roll)]
