"""A stretch of the log, latest first, in folds: by game session, by fight and by round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import Ruling
from scarbook.domain.shared.turns import TurnBegun

AT_ONCE = 120
"""In rulings."""


@dataclass(frozen=True)
class Fold:
    id: str
    title: str
    within: Sequence["Fold | Ruling"]
    fight: str | None = None
    """The id of the fight that it is."""

    @property
    def size(self) -> int:
        return sum(each.size if isinstance(each, Fold) else 1 for each in self.within)


@dataclass(frozen=True)
class FoldedLog:
    sessions: list[Fold]
    earlier: int | None
    """The `until` of the stretch before, if there is one."""


def folded_log(reader: Reader, until: int | None = None) -> FoldedLog:
    """`until` is the position of its latest ruling."""
    places = reader.transaction.timeline.backwards(until=until)
    rulings = list(islice(reader.rulings_at(places), AT_ONCE + 1))
    sessions = [
        Fold(f"session-{own[-1].ruling}", _title(reader, number), list(_fights(own)))
        for number, run in groupby(rulings[:AT_ONCE], lambda each: each.session)
        if (own := list(run))
    ]
    return FoldedLog(sessions, rulings[-1].position if rulings[AT_ONCE:] else None)


def end_of(reader: Reader, session: int) -> int | None:
    """The position of a game session's last ruling."""
    return next((e.position for e in reader.transaction.timeline.backwards(session=session)), None)


def _title(reader: Reader, number: int | None) -> str:
    if not number:
        return "Outside a session"
    title = reader.session(number).title
    return f"Session {number}" + f": {title}" * bool(title)


def _fights(rulings: Sequence[Ruling]) -> Iterator[Fold | Ruling]:
    """Fights that went on side by side are one fold each, at the place of their latest ruling."""
    by_fight: dict[str, list[Ruling]] = {}
    for each in rulings:
        by_fight.setdefault(each.fight_id or "", []).append(each)
    for each in rulings:
        if not (id := each.fight_id):
            yield each
        elif (own := by_fight[id])[0] is each:
            yield Fold(f"fight-{own[-1].ruling}", each.fight or "", list(_rounds(own)), id)


def _rounds(rulings: Sequence[Ruling]) -> Iterator[Fold | Ruling]:
    """In a game without turns, a round is one ruling."""
    rounds, now = dict[int, int](), 0
    for each in reversed(rulings):
        now = next((fact.round for fact in each.facts if isinstance(fact, TurnBegun)), now)
        rounds[each.ruling] = now
    for number, run in groupby(rulings, lambda each: rounds[each.ruling]):
        own = list(run)
        yield from [Fold(f"round-{own[-1].ruling}", f"Round {number}", own)] if number else own
