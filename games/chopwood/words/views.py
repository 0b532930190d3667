"""A Chopwood combatant as a reader sees it."""

from collections.abc import Sequence
from dataclasses import dataclass

from scarbook.games.chopwood.rules.notation import weapon_notation
from scarbook.games.chopwood.rules.state import Weapon
from scarbook.games.kit.text import counted, listed
from scarbook.games.kit.words import CombatantView, GearView


@dataclass(frozen=True, kw_only=True)
class PieceView(GearView):
    chance: int
    hits: int
    max_hits: int
    covers: tuple[str, ...]
    """Empty for a piece that covers any part."""
    intangible: bool


@dataclass(frozen=True, kw_only=True)
class WeaponView(GearView):
    modifier: int
    through: bool
    no_save: bool


@dataclass(frozen=True, kw_only=True)
class FighterView(CombatantView):
    armour: tuple[PieceView, ...]
    die: int
    death_instinct: str | None
    """One of "ready" and "spent", or None where the house rules give none."""
    parts: dict[str, int]
    """The wounds on each part. Two mean that it is destroyed."""
    lethal_parts: tuple[str, ...]
    drawbacks: dict[str, str]
    wounds: int
    """Those that count towards the limit."""
    wound_limit: int
    attacks_with: tuple[str, ...] = ()
    """Their chosen limb, or else their arms. Those that are destroyed are left out."""
    falls_back_on: str | None = None
    """The part that they attack with while they have none of those."""
    most_wounds: int = 0
    """The wound limit, or fewer for a body that runs out of parts before that."""
    weapons: tuple[WeaponView, ...] = ()
    """The one in their hand comes first."""


def weapon_words(weapon: Weapon) -> str:
    """As "Sledge (through, plus 1)". One whose number is masked is never called plain."""
    words = weapon_notation(weapon).removeprefix(f"{weapon.name}: ")
    return weapon.name if words == "plain" else f"{weapon.name} ({words})"


def peril(
    name: str, total: int, most: int, fragile: Sequence[str], lethal: Sequence[str] = ()
) -> str:
    """How close someone is to death. `fragile` are those of their `lethal` parts that are hurt."""
    has = f"{name} has {counted(total, 'wound')}"
    if total >= most:
        return f"{has}. Any further wound is fatal."
    more = f"{has}, and dies of {most + 1 - total} more"
    if fragile:
        return f"{more}, or of one to the {listed(fragile, 'or')}."
    if lethal and most - total > 1:
        return f"{more}, or of two to the {listed(lethal, 'or')}."
    return f"{more}."
