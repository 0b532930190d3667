"""All that is on record about each combatant, for printed sheets and for the vault's notes."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scarbook.app.games import InstalledGame
from scarbook.app.reading.banners import banner, in_a_whatif
from scarbook.app.reading.ledger import LedgerLine, ledger
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import NOT_IN_JSON
from scarbook.projections.views.combatants import CombatantView


@dataclass(frozen=True, kw_only=True)
class Sheet:
    combatant: CombatantView
    ledger: tuple[LedgerLine, ...]

    @property
    def labels(self) -> list[str]:
        who = self.combatant
        labels = {
            "player character": who.pc,
            "ally": who.ally,
            "dead": not who.alive,
            "retired": who.retired,
            "off stage": not (who.met or who.hidden or who.template),
            "hidden from the players": who.hidden,
            f"known to the players as {who.alias}": who.alias,
        }
        return [label for label, holds in labels.items() if holds]


@dataclass(frozen=True, kw_only=True)
class Sheets:
    campaign: str
    system: str
    game: InstalledGame = field(metadata=NOT_IN_JSON, repr=False, compare=False)
    ruling: int | None
    """The last ruling that they take in."""
    warning: str | None
    sheets: tuple[Sheet, ...]


def sheets(
    reader: Reader, who: str | None = None, *, all: bool = False, foes: bool = False
) -> Sheets:
    """For the party in play if there is one, and its `foes`; or for `who`, or for `all`."""
    status = reader.status(who, all=all)
    party = [] if who or all or foes else [each for each in status.combatants if each.party]
    return Sheets(
        campaign=reader.name,
        system=reader.system,
        game=reader.game,
        ruling=status.ruling,
        warning=banner(players=reader.players, whatif=in_a_whatif(reader)),
        sheets=sheets_of(reader, party or status.combatants),
    )


def sheets_of(reader: Reader, people: Iterable[CombatantView]) -> tuple[Sheet, ...]:
    """Player characters come first."""
    return tuple(
        Sheet(combatant=each, ledger=tuple(ledger(reader, each.id)))
        for each in sorted(people, key=lambda each: not each.pc)
    )
