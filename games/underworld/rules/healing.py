"""Healing, waking, and the return from death (U7)."""

from collections.abc import Iterable
from typing import Literal

from scarbook.games import kit
from scarbook.games.underworld.rules.state import Fighter, Scale, Severity, Wound

Cure = Literal["healed", "woken", "revived"]

_INJURIES = kit.Way("To list the wounds", "injuries")


class WoundHealed(kit.Event):
    """A wound is gone from its scale. The ledger keeps it."""

    topic = "underworld.wound_healed"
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


class Heal(kit.Command):
    """Heal the oldest wound of one kind. `scar` describes what is left."""

    topic = "underworld.heal"
    for_each = "who"
    who: kit.Who
    severity: Literal["light", "serious"]
    scale: Scale = "lethal"
    scar: kit.Text | None = None

    def decide(self, draft: kit.Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounds = fighter.wounds_on(self.scale, self.severity)
        if not wounds:
            if all(each.severity != self.severity for each in fighter.wounds):
                way = _INJURIES
            elif self.scale == "lethal":
                way = kit.Way("To heal the non-lethal one", kit.SAME, non_lethal=True)
            else:
                way = kit.Way("To heal the lethal one", "heal", fighter.name, self.severity)
            kind = f"{self.severity.capitalize()} {self.scale}"
            raise kit.Needless(f"{fighter.name} has no {kind} wound.", way)
        _cure(draft, self.who, wounds[:1], "healed", self.scar)


class HealAll(kit.Command):
    """Heal every wound and bring someone round. With a `scale`, only that one is cleared."""

    topic = "underworld.heal_all"
    for_each = "who"
    who: kit.Who
    scale: Scale | None = None
    scar: kit.Text | None = None

    def decide(self, draft: kit.Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounds = [each for each in fighter.wounds if self.scale in (None, each.scale)]
        wakes = not fighter.conscious and self.scale != "lethal"
        if not wounds and not wakes:
            raise kit.Needless(f"{fighter.name} has no such wound.", _INJURIES)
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


def remove_fatal_wound(draft: kit.Draft, who: str) -> None:
    wounds = draft.world.get(Fighter, who).wounds_on("lethal")
    _cure(draft, who, (wound for wound in wounds if wound.final), "revived")


def _cure(
    draft: kit.Draft, who: str, wounds: Iterable[Wound], cure: Cure, scar: str | None = None
) -> None:
    for each in wounds:
        kind = each.model_dump(include={"scale", "severity"})
        draft.emit(WoundHealed(who=who, wound=each.id, cure=cure, scar=scar, **kind))
