"""One combatant's injuries, scars and armour, told game session by game session."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from scarbook.app import CombatantView, InjuryView, Reader
from scarbook.app.reading.views import ArmourView, GearChangeView, SessionView

RECENT = 500
"""How many of someone's rulings are read, unless all are asked for."""


@dataclass(frozen=True)
class HistoryLine:
    ruling: int
    kind: str
    """One of "wound", "scar", "armour", and "closed" for a wound that leaves no scar."""
    subject: InjuryView | ArmourView
    change: GearChangeView | None = None


@dataclass(frozen=True)
class HistorySection:
    session: SessionView | None
    """None for what happened between game sessions."""
    entries: list[HistoryLine]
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
    who = f"@{id}"
    injuries = reader.injuries(who)
    entries = defaultdict(list)
    for entry in _entries(injuries, reader.armour(who)):
        entries[entry.ruling].append(entry)
    # The log gives the order: an inserted ruling has a later number than those that follow it.
    rulings = list(reader.log(who=who, last=None if all else RECENT))
    chapters: list[HistorySection] = []
    for number, group in groupby(rulings, lambda ruling: ruling.session):
        numbers = [ruling.ruling for ruling in group]
        afterwards = reader.status(who, at=numbers[-1]).combatants[0]
        told = [entry for ruling in numbers for entry in entries.pop(ruling, [])]
        if told or not chapters or afterwards != chapters[-1].afterwards:
            chapters.append(
                HistorySection(reader.session(number) if number else None, told, afterwards)
            )
    short = len(rulings) < RECENT
    return CombatantHistory(
        chapters=chapters[::-1],
        scars=list(dict.fromkeys(injury.scar for injury in injuries if injury.scar)),
        complete=all or short,
        live=short and len(injuries) < RECENT,
    )


def _entries(injuries: Sequence[InjuryView], armour: Iterable[ArmourView]) -> Iterator[HistoryLine]:
    for piece in armour:
        yield from (HistoryLine(change.ruling, "armour", piece, change) for change in piece.history)
    # Wounds that close together, as when a limb regrows, are told once.
    closings = {(each.healed_ruling, each.part, each.scar): each for each in injuries}
    for injury in injuries:
        yield HistoryLine(injury.ruling, "wound", injury)
        if (
            injury.healed_ruling
            and closings[injury.healed_ruling, injury.part, injury.scar] is injury
        ):
            yield HistoryLine(injury.healed_ruling, "scar" if injury.scar else "closed", injury)
