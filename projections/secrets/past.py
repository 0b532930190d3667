"""What the screen needs of a campaign's past. A transaction has it all."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import Protocol, TypeVar

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import Amended, History, Revision, RevisionOpened
from scarbook.projections.sql.state import StoredState
from scarbook.projections.sql.timeline import Timeline

E = TypeVar("E", bound=Event)


class _Hashed(Protocol):
    @property
    def hash(self) -> str: ...


class Log(Protocol):
    def revision(self, id: int) -> Revision: ...

    def event(self, version: int, cls: type[E]) -> tuple[E, _Hashed]: ...


class Past(Protocol):
    timeline: Timeline

    @property
    def log(self) -> Log: ...

    @property
    def history(self) -> History: ...

    def state(self) -> StoredState: ...

    def world(self, at: int) -> World: ...

    def divergence(self, revision: int) -> tuple[int, list[int]]: ...


def amendments_from(log: Log, version: int | None) -> Iterator[Amended]:
    """The one at a version of the log, and then each that stood before it."""
    while version:
        amended, _ = log.event(version, Amended)
        yield amended
        version = amended.was.amendment


def back_from(log: Log, revision: int) -> Iterator[tuple[int, RevisionOpened]]:
    """A revision, and then each that it follows, with their headers."""
    while revision:
        header, _ = log.event(revision, RevisionOpened)
        yield revision, header
        revision = header.parent


def taken_out(log: Log, amended: Amended) -> Iterator[Revision]:
    """The revision that an amendment replaced or struck, and those of the rulings it dropped."""
    if amended.before:
        yield log.revision(amended.before)
    # A merge may replace several, and lists them with those that it changed.
    wanted = {*amended.dropped, *(amended.changed if amended.merge else ())}
    for id, header in back_from(log, amended.was.revision):
        if not wanted or header.position < amended.position:
            return
        if header.number in wanted:
            wanted.remove(header.number)
            yield log.revision(id)


def revisions_of(log: Log, rulings: Collection[int], head: int, first: int) -> list[int]:
    """Those of some rulings, oldest first, on the way from the position `first` to a head."""
    way = takewhile(lambda step: step[1].position >= first, back_from(log, head if rulings else 0))
    return [revision for revision, header in way if header.number in rulings][::-1]
