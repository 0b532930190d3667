"""What importing a roster would do, found without storing it."""

from dataclasses import dataclass

from scarbook.app.reading.viewer import Viewer
from scarbook.app.rulings.make import resolve
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.commands import decide
from scarbook.domain.decider.dice import RulingDice
from scarbook.domain.evolve import evolve
from scarbook.domain.shared.combatants import CombatantAdded
from scarbook.domain.shared.roster_import import ImportRoster, RosterImported


@dataclass(frozen=True, kw_only=True)
class RosterPreview:
    added: tuple[str, ...]
    kept: tuple[str, ...]
    """Those who are in the campaign already."""
    unread: tuple[str, ...]
    remarks: tuple[str, ...] = ()
    """What could mean two things, and what was kept as a detail."""
    lines: tuple[str, ...]


def preview_roster(work: Transaction, roster: ImportRoster) -> RosterPreview:
    finder, number = work.finder(), work.history.last_ruling + 1
    dice = RulingDice(work.history.seed, number)
    facts = decide(finder.world, resolve(work, roster, finder), number, dice).facts
    after = finder.world.fork()
    evolve(after, facts)
    viewer, imported = Viewer(work.projections, after), facts[-1]
    assert isinstance(imported, RosterImported)
    return RosterPreview(
        added=tuple(fact.name for fact in facts if isinstance(fact, CombatantAdded)),
        kept=tuple(map(viewer.who, imported.kept)),
        unread=imported.unread,
        remarks=imported.remarks,
        lines=viewer.lines(facts),
    )
