"""All that is on record about each combatant, for printed sheets and for the vault's notes."""

from dataclasses import dataclass

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import InjuryView
from scarbook.projections.views.combatants import CombatantView


@dataclass(frozen=True, kw_only=True)
class Sheet:
    combatant: CombatantView
    injuries: tuple[InjuryView, ...]

    @property
    def labels(self) -> list[str]:
        who = self.combatant
        labels = {
            "player character": who.pc,
            "ally": who.ally,
            "dead": not who.alive,
            "retired": who.retired,
            "hidden from the players": who.hidden,
            f"known to the players as {who.alias}": who.alias,
        }
        return [label for label, holds in labels.items() if holds]


@dataclass(frozen=True, kw_only=True)
class Sheets:
    campaign: str
    system: str
    ruling: int | None
    """The last ruling that they take in."""
    sheets: tuple[Sheet, ...]


def sheets(reader: Reader, who: str | None = None, *, all: bool = False) -> Sheets:
    """For one combatant, for those in play, or for `all`. Player characters come first."""
    status = reader.status(who, all=all)
    return Sheets(
        campaign=reader.name,
        system=reader.system,
        ruling=status.ruling,
        sheets=tuple(
            Sheet(combatant=each, injuries=tuple(reader.injuries(f"@{each.id}")))
            for each in sorted(status.combatants, key=lambda each: not each.pc)
        ),
    )


def origin(injury: InjuryView) -> str:
    """Where a wound came from: "by Jo, in The Docks"."""
    parts = (injury.dealer and f"by {injury.dealer}", injury.fight and f"in {injury.fight}")
    return ", ".join(part for part in parts if part) or "outside any fight"


def aftermath(injury: InjuryView) -> str:
    """What a wound amounts to now: its drawback, or its cure and its scar."""
    if injury.healed:
        how = injury.treatment or "healed"
        cure = f"{how[0].upper()}{how[1:]} in #{injury.healed_ruling}."
        return f"{cure} {injury.scar}" if injury.scar else cure
    treatment = f" ({injury.treatment})" if injury.treatment else ""
    return f"{injury.drawback or 'Not healed'}{treatment}"
