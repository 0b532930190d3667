"""Stretches of the timeline: a game session with its corrections, and the latest fights."""

from collections.abc import Iterator

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.history.revisions import Amended, Revision, RevisionOpened
from scarbook.projections.sql.timeline import Place


def chapter_places(work: Transaction, session: int) -> list[Place]:
    """Its own rulings, those since the session before, and for the latest those after it."""

    def end_of(number: int) -> int:
        return next((place.position for place in work.timeline.places(session=number, last=1)), 0)

    until = None if session == work.world().table.sessions else end_of(session)
    return work.timeline.places(after=end_of(session - 1), until=until)


def fights_played(work: Transaction) -> Iterator[str]:
    """The ids of fights, the most recently played first, read only as far back as is asked."""
    seen: set[str] = set()
    for place in work.timeline.backwards():
        if place.fight and place.fight not in seen:
            seen.add(place.fight)
            yield place.fight


def standing_amendments(work: Transaction, session: int | None) -> Iterator[Amended]:
    """Latest first: all, or those made to a session's chapter or while it was being played."""
    places = [] if session is None else chapter_places(work, session)
    numbers = {place.ruling for place in places}
    # Ruling numbers rise with time, so they date an amendment that was made between sessions.
    since = min(numbers, default=0) - 1
    started = next((place.ruling for place in places if place.session == session), 0)
    is_latest = session == work.world().table.sessions

    for amended in amendments_from(work, work.history.head.amendment):
        if amended.last_ruling < since:
            return
        between = amended.made_in is None and (is_latest or amended.last_ruling < started)
        concerns = session in (amended.session, amended.made_in) or amended.ruling in numbers
        if session is None or concerns or between:
            yield amended


def amendments_from(work: Transaction, version: int | None) -> Iterator[Amended]:
    """The one at a version of the log, and then each that stood before it."""
    while version:
        amended, _ = work.log.event(version, Amended)
        yield amended
        version = amended.was.amendment


def taken_out(work: Transaction, amended: Amended) -> Iterator[Revision]:
    """The revision that an amendment replaced or struck, and those of the rulings it dropped."""
    if amended.before:
        yield work.log.revision(amended.before)
    # A merge may replace several, and lists them with those that it changed.
    wanted = {*amended.dropped, *(amended.changed if amended.merge else ())}
    id = amended.was.revision
    while wanted and id:
        header, _ = work.log.event(id, RevisionOpened)
        if header.position < amended.position:
            return
        if header.number in wanted:
            wanted.remove(header.number)
            yield work.log.revision(id)
        id = header.parent
