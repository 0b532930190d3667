"""The fights in brief: when each was, and how it came out."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import MERGED
from scarbook.app.recaps.cast import SceneCast, SessionCast
from scarbook.app.recaps.line_up import LineUps
from scarbook.app.recaps.outcome import outcome
from scarbook.app.recaps.scenes import against
from scarbook.projections.sql.timeline import Place
from scarbook.projections.views.combatants import FightView
from scarbook.projections.words.recap_notes import Line, RecapNotes
from scarbook.projections.words.tellings import tell


@dataclass(frozen=True, kw_only=True)
class FightSummary:
    fight: FightView = field(metadata=MERGED)
    session: int | None
    """The first in which it was played."""
    date: datetime.date | None
    """That session's."""
    day: int
    """The story day on which it began."""
    against: str
    """Its sides, with numbered foes counted: "Mara and Jo against three Thugs"."""
    result: str
    """How it ended or now stands, in sentences."""


def fights(
    reader: Reader, *, who: Sequence[str] = (), session: int | range | None = None
) -> Iterator[FightSummary]:
    """Oldest first: those that had all of `who`, and were played in one of the sessions."""
    people, sessions = reader.each_of(who), reader.session_range(session)
    work, screen = reader.transaction, reader.viewer.screen
    party = SessionCast(reader, (), ())
    party.party = {each.id for each in reader.party_ever()}
    for fight in reader.fights():
        members = {each.id for side in fight.sides for each in side.members}
        if any(ids.isdisjoint(members) for ids in people):
            continue
        places = work.timeline.places(fight=fight.id)
        seen = [each for each in places if screen.at(each.position).sees_fight(fight.id)]
        if sessions is not None and not any((each.session or 0) in sessions for each in seen):
            continue
        last = places[-1] if fight.state == "ended" else work.timeline.last()
        assert last
        end = LineUps(reader).at(fight.id, last.position)
        assert end, "the reader sees it"
        cast = SceneCast(party, end.sides, last.position)
        first = next((each.session for each in seen if each.session), None)
        verdict = _verdict(reader, places[-1], cast) if fight.state == "ended" else None
        paused = fight.state == "paused"
        yield FightSummary(
            fight=fight,
            session=first,
            date=reader.session(first).date if first else None,
            day=work.world((seen or places)[0].position).table.day,
            against=against(end.sides, cast) or "",
            result=outcome(
                end, end.sides, cast, verdict, players=reader.players, broken_off=paused
            ),
        )


def _verdict(reader: Reader, last: Place, cast: SceneCast) -> Line | None:
    """The game's own, if its rules ended the fight."""
    notes = RecapNotes(cast, {})
    for fact in (fact for ruling in reader.rulings_at([last]) for fact in ruling.facts):
        if "fight" in vars(fact):
            tell.of(type(fact)).recap(fact, notes)
    return notes.verdict
