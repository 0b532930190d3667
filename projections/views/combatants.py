"""How combatants and fights look to a reader. A game extends these with its own fields.

The shared fields are words that fit any game, so that shared code can show and compare them.
"""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, cast

from scarbook.domain.decider.state import Combatant, Tag
from scarbook.domain.text.english import counted
from scarbook.domain.text.matching import split_series
from scarbook.projections.views.hurts import HurtView, LastingInjuryView, ScarView

V = TypeVar("V")


@dataclass(frozen=True, kw_only=True)
class GearView:
    id: str
    name: str
    destroyed: bool
    description: str
    """The piece in its game's notation."""


@dataclass(frozen=True, kw_only=True)
class TagView:
    text: str
    secret: bool
    rounds: int | None
    """How many are left, if it lasts for some."""
    days: int | None
    this_fight: bool
    modifier: int
    description: str
    """Such as "poisoned (2 rounds left)"."""


def tag_view(tag: Tag) -> TagView:
    left = (tag.rounds and counted(tag.rounds, "round")) or (tag.days and counted(tag.days, "day"))
    remarks = [
        tag.modifier and f"{tag.modifier:+} to rolls",
        left and f"{left} left",
        tag.this_fight and "this fight",
        tag.secret and "secret",
    ]
    remark = ", ".join(each for each in remarks if isinstance(each, str))
    return TagView(
        **tag.model_dump(exclude={"fight", "mid_round"}),
        description=f"{tag.text} ({remark})" if remark else tag.text,
    )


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
    ally: bool = False
    met: bool = True
    """False while they are off stage."""
    tags: tuple[TagView, ...] = ()
    details: dict[str, str] = field(default_factory=dict, hash=False)
    shown_details: tuple[str, ...] = ()
    """The keys of the details that players see too."""
    injuries: tuple[LastingInjuryView, ...] = ()
    hurts: tuple[HurtView, ...] = ()
    """Their wounds and those injuries, with their effects and dates."""
    scars: tuple[ScarView, ...] = ()
    """The latest few, oldest first."""

    @property
    def troubles(self) -> list[str]:
        """Their `condition`, and then what it leaves out."""
        return [*self.condition, *(each.description for each in self.hurts if each.is_notable)]

    @property
    def party(self) -> bool:
        return self.pc or self.ally

    @property
    def numbered_foe(self) -> bool:
        """Such as Thug 3, who gets no page or note of their own."""
        return not self.party and bool(split_series(self.name))

    @property
    def marks(self) -> list[str]:
        """What sets them apart, as labels to show beside their name."""
        marks = {
            "PC": self.pc,
            "ally": self.ally,
            "DEAD": not self.alive,
            "retired": self.retired,
            "template": self.template,
            "off stage": not (self.met or self.hidden or self.template),
            "hidden": self.hidden,
            f"known as {self.alias}": self.alias,
        }
        return [mark for mark, holds in marks.items() if holds]


def identity(combatant: Combatant) -> dict[str, Any]:
    """The fields of a `CombatantView` that are the same in every game."""
    shared = ("id", "name", "alive", "pc", "retired", "template", "hidden", "alias", "ally", "met")
    return {name: getattr(combatant, name) for name in shared} | {
        "tags": tuple(map(tag_view, combatant.tags)),
        "details": {each.key: each.text for each in combatant.details},
        "shown_details": tuple(each.key for each in combatant.details if each.shown),
    }


@dataclass(frozen=True, kw_only=True)
class MemberView:
    id: str
    name: str
    alive: bool
    fled: bool
    yielded: bool = False

    @property
    def fate(self) -> str | None:
        """Why they are out of the fight, if they are."""
        fates = {"dead": not self.alive, "fled": self.fled, "yielded": self.yielded}
        return next((fate for fate, holds in fates.items() if holds), None)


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
    winner: int | None = None
    """The index in `sides` of the side that was named the winner, or won by the game's rules."""


def view_of(source: object, view: type[V], /, **worked_out: object) -> V:
    """Fields that are not `worked_out` are the source's own, so those must hold no secret."""
    names = (each.name for each in fields(cast(Any, view)) if each.name not in worked_out)
    return view(**{name: getattr(source, name) for name in names}, **worked_out)
