"""One combatant's ledger, told game session by game session."""

from dataclasses import dataclass
from itertools import groupby

from scarbook.app import CombatantView, InjuryView, Reader
from scarbook.app.reading.ledger import LedgerLine, ledger
from scarbook.app.reading.views import SessionView
from scarbook.documents.html.bars import Timeline, timeline

RECENT = 500
"""How many lines are shown, unless all are asked for."""


@dataclass(frozen=True)
class HistorySection:
    session: SessionView | None
    """None for what happened between game sessions."""
    entries: list[LedgerLine]
    afterwards: CombatantView


@dataclass(frozen=True)
class CombatantHistory:
    chapters: list[HistorySection]
    """Newest first."""
    timeline: Timeline
    scars: list[InjuryView]
    complete: bool
    live: bool
    """Whether it is short enough to be read again after every ruling."""


def life_of(reader: Reader, who: CombatantView, *, all: bool) -> CombatantHistory:
    lines, injuries = ledger(reader, id := who.id), reader.injuries(f"@{who.id}")
    chapters: list[HistorySection] = []
    for number, group in groupby(lines if all else lines[-RECENT:], lambda line: line.session):
        told = list(group)
        (afterwards,) = reader.combatants([id], at=told[-1].ruling)
        session = reader.session(number) if number else None
        chapters.append(HistorySection(session, told, afterwards))
    deaths = [line.ruling for line in lines if line.kind == "death" and not who.alive]
    today = reader.day_of(deaths[-1]) if deaths else reader.world.table.day
    scars = {each.scar: each for each in injuries if each.scar}
    short = len(lines) <= RECENT
    bars = timeline(reader, who, injuries, today, all=all)
    return CombatantHistory(chapters[::-1], bars, list(scars.values()), all or short, short)
