"""How combatants and fights look to a reader. A game extends these with its own fields.

The shared fields are words that fit any game, so that shared code can show and compare them.
"""

from dataclasses import dataclass
from typing import Any

from scarbook.domain.decider.state import Combatant


@dataclass(frozen=True, kw_only=True)
class GearView:
    id: str
    name: str
    destroyed: bool
    description: str
    """The piece in its game's notation."""


@dataclass(frozen=True, kw_only=True)
class CombatantView:
    id: str
    name: str
    alive: bool
    pc: bool
    retired: bool
    template: bool
    hidden: bool
    alias: str | None
    traits: tuple[str, ...]
    """What they fight with: "d6", "Death Instinct ready"."""
    condition: tuple[str, ...] = ()
    """What is wrong with them: "arms crippled (A weak and clumsy grip)"."""
    armour: tuple[GearView, ...] = ()
    peril: str | None = None
    """How close to death they are, as a sentence. None for the unhurt and the dead."""
    near_death: bool = False
    """Whether any one further wound is fatal."""

    @property
    def marks(self) -> list[str]:
        """What sets them apart, as labels to show beside their name."""
        marks = {
            "PC": self.pc,
            "DEAD": not self.alive,
            "retired": self.retired,
            "template": self.template,
            "hidden": self.hidden,
            f"known as {self.alias}": self.alias,
        }
        return [mark for mark, holds in marks.items() if holds]


def identity(combatant: Combatant) -> dict[str, Any]:
    """The fields of a `CombatantView` that are the same in every game."""
    shared = ("id", "name", "alive", "pc", "retired", "template", "hidden", "alias")
    return {name: getattr(combatant, name) for name in shared}


@dataclass(frozen=True, kw_only=True)
class MemberView:
    id: str
    name: str
    alive: bool
    fled: bool


@dataclass(frozen=True, kw_only=True)
class SideView:
    members: tuple[MemberView, ...]


@dataclass(frozen=True, kw_only=True)
class FightView:
    id: str
    number: int
    name: str
    state: str
    """One of "open", "paused" and "ended"."""
    sides: tuple[SideView, ...]
    situation: tuple[str, ...] = ()
    """What the game keeps track of during a fight, as lines to show."""
