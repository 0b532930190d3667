"""Healing, waking, and the return from death (U7)."""

from collections.abc import Iterable
from typing import Literal

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Id, Who
from scarbook.domain.decider.world import World
from scarbook.domain.errors import SAME, Blank, Needless, Way
from scarbook.domain.text.limits import Text
from scarbook.games.underworld.rules.state import Fighter, Scale, Severity, Wound

Cure = Literal["healed", "woken", "revived"]

_INJURIES = Way("To list the wounds", "injuries")


class WoundHealed(Event):
    """A wound is gone from its scale. The ledger keeps it."""

    topic = "underworld.wound_healed"
    who: Who
    wound: Id
    scale: Scale
    severity: Severity
    cure: Cure
    scar: str | None = None

    def evolve(self, world: World) -> None:
        fighter = world.get(Fighter, self.who)
        world.put(fighter.but(wounds=tuple(w for w in fighter.wounds if w.id != self.wound)))


class Woke(Event):
    """Someone is conscious again."""

    topic = "underworld.woke"
    who: Who

    def evolve(self, world: World) -> None:
        world.change(Fighter, self.who, conscious=True)


class Heal(Command):
    """Heal the oldest wound of one kind. `scar` describes what is left."""

    topic = "underworld.heal"
    for_each = "who"
    who: Who
    severity: Literal["light", "serious"]
    scale: Scale = "lethal"
    scar: Text | None = None

    def decide(self, draft: Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounds = fighter.wounds_on(self.scale, self.severity)
        if not wounds:
            if all(each.severity != self.severity for each in fighter.wounds):
                way = _INJURIES
            elif self.scale == "lethal":
                way = Way("To heal the non-lethal one", SAME, non_lethal=True)
            else:
                way = Way("To heal the lethal one", "heal", fighter.name, self.severity)
            kind = f"{self.severity.capitalize()} {self.scale}"
            raise Needless(f"{fighter.name} has no {kind} wound.", way)
        _cure(draft, self.who, wounds[:1], "healed", self.scar)


class HealAll(Command):
    """Heal every wound and bring someone round. With a `scale`, only that one is cleared."""

    topic = "underworld.heal_all"
    for_each = "who"

    who: Who
    scale: Scale | None = None
    scar: Text | None = None

    def decide(self, draft: Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounds = [each for each in fighter.wounds if self.scale in (None, each.scale)]
        wakes = not fighter.conscious and self.scale != "lethal"
        if not wounds and not wakes:
            raise Needless(f"{fighter.name} has no such wound.", _INJURIES)
        _cure(draft, self.who, (w for w in wounds if w.scale == "lethal"), "healed", self.scar)
        if wakes or any(each.scale == "non-lethal" for each in wounds):
            Wake(who=self.who).decide(draft)


class Wake(Command):
    """Clear the non-lethal scale, and bring someone round if they are unconscious."""

    topic = "underworld.wake"
    for_each = "who"
    who: Who

    def decide(self, draft: Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounds = fighter.wounds_on("non-lethal")
        if fighter.conscious and not wounds:
            raise Needless(
                f"{fighter.name} is awake, with no non-lethal wound.",
                Way("For a lethal one", "heal", fighter.name, Blank("SEVERITY")),
            )
        if not fighter.conscious:
            draft.emit(Woke(who=self.who))
        _cure(draft, self.who, wounds, "woken")


def remove_fatal_wound(draft: Draft, who: str) -> None:
    wounds = draft.world.get(Fighter, who).wounds_on("lethal")
    _cure(draft, who, (wound for wound in wounds if wound.final), "revived")


def _cure(
    draft: Draft, who: str, wounds: Iterable[Wound], cure: Cure, scar: str | None = None
) -> None:
    for each in wounds:
        draft.emit(
            WoundHealed(
                who=who,
                wound=each.id,
                scale=each.scale,
                severity=each.severity,
                cure=cure,
                scar=scar,
            )
        )
