"""One combatant's ledger, told game session by game session."""

from dataclasses import dataclass
from itertools import groupby

from scarbook.app import CombatantView, Reader
from scarbook.app.reading.ledger import LedgerLine, ledger
from scarbook.app.reading.views import SessionView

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
    scars: list[str]
    complete: bool
    live: bool
    """Whether it is short enough to be read again after every ruling."""


def chronicle(reader: Reader, id: str, *, all: bool) -> CombatantHistory:
    lines = ledger(reader, id)
    chapters: list[HistorySection] = []
    for number, group in groupby(lines if all else lines[-RECENT:], lambda line: line.session):
        told = list(group)
        (afterwards,) = reader.combatants([id], at=told[-1].ruling)
        session = reader.session(number) if number else None
        chapters.append(HistorySection(session, told, afterwards))
    scars = (line.remark for line in lines if line.kind == "scar" and line.remark)
    short = len(lines) <= RECENT
    return CombatantHistory(chapters[::-1], list(dict.fromkeys(scars)), all or short, short)
