"""Stretches of the timeline: a game session with its corrections, and the latest fights."""

from collections.abc import Iterator

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.history.revisions import Amended
from scarbook.projections.secrets.past import amendments_from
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

    for amended in amendments_from(work.log, work.history.head.amendment):
        if amended.last_ruling < since:
            return
        between = amended.made_in is None and (is_latest or amended.last_ruling < started)
        concerns = session in (amended.session, amended.made_in) or amended.ruling in numbers
        if session is None or concerns or between:
            yield amended
