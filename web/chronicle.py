"""One combatant's injuries, scars and armour, told game session by game session."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from scarbook.app import CombatantView, InjuryView, Reader
from scarbook.app.views import ArmourView, GearChangeView, SessionView

RECENT = 500
"""How many of someone's rulings are read, unless all are asked for."""


@dataclass(frozen=True)
class Entry:
    ruling: int
    kind: str
    """One of "wound", "healing" and "armour"."""
    subject: InjuryView | ArmourView
    change: GearChangeView | None = None


@dataclass(frozen=True)
class Chapter:
    session: SessionView | None
    """None for what happened between game sessions."""
    entries: list[Entry]
    afterwards: CombatantView


@dataclass(frozen=True)
class Chronicle:
    chapters: list[Chapter]
    """Newest first."""
    scars: list[InjuryView]
    complete: bool
    live: bool
    """Whether it is short enough to be read again after every ruling."""


def chronicle(reader: Reader, id: str, *, all: bool) -> Chronicle:
    who = f"@{id}"
    injuries = reader.injuries(who)
    entries = defaultdict(list)
    for entry in _entries(injuries, reader.armour(who)):
        entries[entry.ruling].append(entry)
    # The log gives the order: an inserted ruling has a later number than those that follow it.
    rulings = list(reader.log(who=who, last=None if all else RECENT))
    chapters: list[Chapter] = []
    for number, group in groupby(rulings, lambda ruling: ruling.session):
        numbers = [ruling.ruling for ruling in group]
        afterwards = reader.status(who, at=numbers[-1]).combatants[0]
        told = [entry for ruling in numbers for entry in entries.pop(ruling, [])]
        if told or not chapters or afterwards != chapters[-1].afterwards:
            chapters.append(Chapter(reader.session(number) if number else None, told, afterwards))
    return Chronicle(
        chapters=chapters[::-1],
        scars=[injury for injury in injuries if injury.scar],
        complete=all or not any(each.kind == "wound" for left in entries.values() for each in left),
        live=len(rulings) < RECENT and len(injuries) < RECENT,
    )


def _entries(injuries: Iterable[InjuryView], armour: Iterable[ArmourView]) -> Iterator[Entry]:
    for piece in armour:
        yield from (Entry(change.ruling, "armour", piece, change) for change in piece.history)
    for injury in injuries:
        yield Entry(injury.ruling, "wound", injury)
        if injury.healed_ruling:
            yield Entry(injury.healed_ruling, "healing", injury)
