"""Between fights: healing, drawbacks, prosthetics and the return from death (C21, C22)."""

from typing import Literal, Self

from scarbook.games import kit
from scarbook.games.chopwood.rules.house_rules import HEAL_AFTER_DAYS
from scarbook.games.chopwood.rules.state import Fighter, Part
from scarbook.games.kit.text import matches, only

Cure = Literal["healed", "rested", "regrown", "revived"]

_INJURIES = kit.Way("To list the wounds", "injuries")


class WoundHealed(kit.Event):
    """A wound is gone from the body. The ledger keeps it, with its scar."""

    topic = "chopwood.wound_healed"
    who: kit.Who
    part: str
    wound: kit.Id
    cure: Cure
    scar: str | None = None

    def evolve(self, world: kit.World) -> None:
        fighter = world.get(Fighter, self.who)
        part = fighter.part(self.part, dormant=True)
        left = tuple(wound for wound in part.wounds if wound.id != self.wound)
        world.put(fighter.with_part(part.but(wounds=left)))


class PartRestored(kit.Event):
    """A destroyed part is back."""

    topic = "chopwood.part_restored"
    who: kit.Who
    part: str

    def evolve(self, world: kit.World) -> None:
        fighter = world.get(Fighter, self.who)
        parts = (p.but(destroyed=False) if p.name == self.part else p for p in fighter.parts)
        world.put(fighter.but(parts=tuple(parts)))


class DrawbackChanged(kit.Event):
    """A wound has a new drawback, by the GM's word or through a prosthetic."""

    topic = "chopwood.drawback_changed"
    who: kit.Who
    part: str
    wound: kit.Id
    drawback: str
    prosthetic: bool

    def evolve(self, world: kit.World) -> None:
        fighter = world.get(Fighter, self.who)
        part = fighter.part(self.part, dormant=True)
        wounds = (w.but(drawback=self.drawback) if w.id == self.wound else w for w in part.wounds)
        world.put(fighter.with_part(part.but(wounds=tuple(wounds))))


class PartCommand(kit.Command):
    """A command about a wounded part of someone living."""

    for_each = "who"
    who: kit.Who
    part: str

    def resolve(self, find: kit.Finder) -> Self:
        fighter = find.one(Fighter, self.who)
        found = matches(self.part, fighter.every_part)
        part = only(self.part, found) if found else fighter.find_part(self.part)
        return self.but(who=fighter.id, part=part.name)

    def wounded_part(self, draft: kit.Draft) -> Part:
        fighter = draft.living(Fighter, self.who)
        part = fighter.part(self.part, dormant=True)
        if not part.wounds:
            raise kit.Needless(f"{fighter.name} has no wound to the {part.name}.", _INJURIES)
        return part


class Heal(PartCommand):
    """Heal a crippled part, or with `regrow` a destroyed one. `scar` describes what is left."""

    topic = "chopwood.heal"
    regrow: bool = False
    scar: kit.Text | None = None

    def decide(self, draft: kit.Draft) -> None:
        part = self.wounded_part(draft)
        if part.destroyed and not self.regrow:
            name = draft.world.get(Fighter, self.who).name
            raise kit.Refusal(
                "A destroyed part doesn't heal.",
                kit.Way(f"To bring the {part.name} back", kit.SAME, regrow=True),
                kit.Way("To fit a prosthetic", "prosthetic", name, part.name, kit.Blank("TEXT")),
            )
        _cure(draft, self.who, part, "regrown" if part.destroyed else "healed", self.scar)


class HealAll(kit.Command):
    """Heal every crippled part, and with `regrow` every destroyed one too."""

    topic = "chopwood.heal_all"
    for_each = "who"
    who: kit.Who
    regrow: bool = False
    scar: kit.Text | None = None

    def decide(self, draft: kit.Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounded = [part for part in fighter.every_part if part.wounds]
        if not wounded:
            raise kit.Needless(f"{fighter.name} has no wound.", _INJURIES)
        if not (curable := [part for part in wounded if self.regrow or not part.destroyed]):
            raise kit.Needless(
                f"{fighter.name} has only destroyed parts to heal.",
                kit.Way("To bring them back", kit.SAME, regrow=True),
            )
        for part in curable:
            Heal(part=part.name, **self.model_dump()).decide(draft)


class SetDrawback(PartCommand):
    """Say what a wounded part costs its owner, or with `prosthetic` what now stands in for it."""

    topic = "chopwood.set_drawback"
    sets = ("who", "part")
    drawback: kit.Text
    prosthetic: bool = False

    def decide(self, draft: kit.Draft) -> None:
        part = self.wounded_part(draft)
        given = self.model_dump(exclude={"part"})
        draft.emit(DrawbackChanged(**given, part=part.name, wound=part.wounds[-1].id))


def heal_old_wounds(draft: kit.Draft) -> None:
    world = draft.world
    if HEAL_AFTER_DAYS.value(world) == "off":
        return
    old_enough = world.table.day - HEAL_AFTER_DAYS.number(world)
    for combatant in world.active():
        for part in world.get(Fighter, combatant.id).every_part:
            if part.wounds and not part.destroyed and part.wounds[0].day <= old_enough:
                _cure(draft, combatant.id, part, "rested")


def remove_fatal_wound(draft: kit.Draft, who: str) -> None:
    for part in draft.world.get(Fighter, who).every_part:
        if fatal := tuple(wound for wound in part.wounds if wound.fatal):
            _cure(draft, who, part.but(wounds=fatal), "revived")


def _cure(draft: kit.Draft, who: str, part: Part, cure: Cure, scar: str | None = None) -> None:
    for wound in part.wounds:
        draft.emit(WoundHealed(who=who, part=part.name, wound=wound.id, cure=cure, scar=scar))
    if part.destroyed:
        draft.emit(PartRestored(who=who, part=part.name))
