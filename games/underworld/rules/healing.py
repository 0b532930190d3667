"""Healing, waking, and the return from death (U7)."""

from collections.abc import Iterable
from typing import Literal

from scarbook.games import kit
from scarbook.games.underworld.rules.state import Fighter, Scale, Severity, Wound

Cure = Literal["healed", "rested", "woken", "revived"]


class WoundHealed(kit.Event):
    """A wound is gone from its scale. The ledger keeps it."""

    topic = "underworld.wound_healed"
    version = 2
    who: kit.Who
    wound: kit.Id
    scale: Scale
    severity: Severity
    cure: Cure
    scar: str | None = None

    def evolve(self, world: kit.World) -> None:
        fighter = world.get(Fighter, self.who)
        world.put(fighter.but(wounds=tuple(w for w in fighter.wounds if w.id != self.wound)))


class Woke(kit.Event):
    """Someone is conscious again."""

    topic = "underworld.woke"
    who: kit.Who

    def evolve(self, world: kit.World) -> None:
        world.change(Fighter, self.who, conscious=True)


class Heal(kit.HealWounds):
    """Heal the oldest wound of one kind: now, or in some `time`."""

    topic = "underworld.heal"
    version = 2
    severity: Literal["light", "serious"]
    scale: Scale = "lethal"

    def heal(self, draft: kit.Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounds = fighter.wounds_on(self.scale, self.severity)
        if not wounds:
            kind = f"{self.severity.capitalize()} {self.scale} wound"
            if all(each.severity != self.severity for each in fighter.wounds):
                raise kit.no_wound(fighter, kind)
            way = kit.Way("To heal the lethal one", "heal", fighter.name, self.severity)
            if self.scale == "lethal":
                way = kit.Way("To heal the non-lethal one", kit.SAME, non_lethal=True)
            raise kit.Needless(f"{fighter.name} has no {kind}.", way)
        _cure(draft, self.who, wounds[:1], "healed", self.scar)


class HealAll(kit.HealWounds):
    """Heal every wound and bring someone round. With a `scale`, only that one is cleared."""

    topic = "underworld.heal_all"
    version = 2
    scale: Scale | None = None

    def heal(self, draft: kit.Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounds = [each for each in fighter.wounds if self.scale in (None, each.scale)]
        wakes = not fighter.conscious and self.scale != "lethal"
        if not wounds and not wakes:
            raise kit.no_wound(fighter, "such wound")
        _cure(draft, self.who, (w for w in wounds if w.scale == "lethal"), "healed", self.scar)
        if wakes or any(each.scale == "non-lethal" for each in wounds):
            Wake(who=self.who).decide(draft)


class Wake(kit.Command):
    """Clear the non-lethal scale, and bring someone round if they are unconscious."""

    topic = "underworld.wake"
    for_each = "who"
    who: kit.Who

    def decide(self, draft: kit.Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounds = fighter.wounds_on("non-lethal")
        if fighter.conscious and not wounds:
            raise kit.Needless(
                f"{fighter.name} is awake, with no non-lethal wound.",
                kit.Way("For a lethal one", "heal", fighter.name, kit.Blank("SEVERITY")),
            )
        if not fighter.conscious:
            draft.emit(Woke(who=self.who))
        _cure(draft, self.who, wounds, "woken")


def heal_with_time(draft: kit.Draft, who: str, wound: str, scar: str | None) -> None:
    """Someone comes round when the wound that knocked them out heals."""
    fighter = draft.world.get(Fighter, who)
    due = [each for each in fighter.wounds if each.id == wound]
    _cure(draft, who, due, "rested", scar)
    if not fighter.conscious and any(each.final for each in due):
        draft.emit(Woke(who=who))


def remove_fatal_wound(draft: kit.Draft, who: str) -> None:
    wounds = draft.world.get(Fighter, who).wounds_on("lethal")
    _cure(draft, who, (wound for wound in wounds if wound.final), "revived")


def _cure(
    draft: kit.Draft, who: str, wounds: Iterable[Wound], cure: Cure, scar: str | None = None
) -> None:
    for each in wounds:
        kind = each.model_dump(include={"scale", "severity"})
        left = scar or draft.world.get(Fighter, who).scar_due(each.id)
        draft.emit(WoundHealed(who=who, wound=each.id, cure=cure, scar=left, **kind))
