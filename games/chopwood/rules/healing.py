"""Between fights: healing, drawbacks, prosthetics and the return from death (C21, C22)."""

from typing import Literal, Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Id, Who
from scarbook.domain.decider.world import World
from scarbook.domain.errors import SAME, Blank, Needless, Refusal, Way
from scarbook.domain.text.limits import Text
from scarbook.domain.text.matching import matches, only
from scarbook.games.chopwood.rules.house_rules import HEAL_AFTER_DAYS
from scarbook.games.chopwood.rules.state import Fighter, Part, Wound

Cure = Literal["healed", "rested", "regrown", "revived"]

_INJURIES = Way("To list the wounds", "injuries")


class WoundHealed(Event):
    """A wound is gone from the body. The ledger keeps it, with its scar."""

    topic = "chopwood.wound_healed"
    who: Who
    part: str
    wound: Id
    cure: Cure
    scar: str | None = None

    def evolve(self, world: World) -> None:
        fighter = world.get(Fighter, self.who)
        part = fighter.part(self.part, dormant=True)
        left = tuple(wound for wound in part.wounds if wound.id != self.wound)
        world.put(fighter.with_part(part.but(wounds=left)))


class PartRestored(Event):
    """A destroyed part is back."""

    topic = "chopwood.part_restored"
    who: Who
    part: str

    def evolve(self, world: World) -> None:
        fighter = world.get(Fighter, self.who)
        parts = (p.but(destroyed=False) if p.name == self.part else p for p in fighter.parts)
        world.put(fighter.but(parts=tuple(parts)))


class DrawbackChanged(Event):
    """A wound has a new drawback, by the GM's word or through a prosthetic."""

    topic = "chopwood.drawback_changed"
    who: Who
    part: str
    wound: Id
    drawback: str
    prosthetic: bool

    def evolve(self, world: World) -> None:
        fighter = world.get(Fighter, self.who)
        part = fighter.part(self.part, dormant=True)
        wounds = (w.but(drawback=self.drawback) if w.id == self.wound else w for w in part.wounds)
        world.put(fighter.with_part(part.but(wounds=tuple(wounds))))


class PartCommand(Command):
    """A command about a wounded part of someone living."""

    for_each = "who"

    who: Who
    part: str

    def resolve(self, find: Finder) -> Self:
        fighter = find.one(Fighter, self.who)
        found = matches(self.part, fighter.every_part)
        part = only(self.part, found) if found else fighter.find_part(self.part)
        return self.but(who=fighter.id, part=part.name)

    def wounded_part(self, draft: Draft) -> Part:
        fighter = draft.living(Fighter, self.who)
        part = fighter.part(self.part, dormant=True)
        if not part.wounds:
            raise Needless(f"{fighter.name} has no wound to the {part.name}.", _INJURIES)
        return part


class Heal(PartCommand):
    """Heal a crippled part, or with `regrow` a destroyed one. `scar` describes what is left."""

    topic = "chopwood.heal"
    regrow: bool = False
    scar: Text | None = None

    def decide(self, draft: Draft) -> None:
        part = self.wounded_part(draft)
        if part.destroyed and not self.regrow:
            name = draft.world.get(Fighter, self.who).name
            raise Refusal(
                "A destroyed part doesn't heal.",
                Way(f"To bring the {part.name} back", SAME, regrow=True),
                Way("To fit a prosthetic", "prosthetic", name, part.name, Blank("TEXT")),
            )
        cure: Cure = "regrown" if part.destroyed else "healed"
        _cure(draft, self.who, part, part.wounds, cure, self.scar)


class HealAll(Command):
    """Heal every crippled part, and with `regrow` every destroyed one too."""

    topic = "chopwood.heal_all"
    for_each = "who"

    who: Who
    regrow: bool = False
    scar: Text | None = None

    def decide(self, draft: Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        wounded = [part for part in fighter.every_part if part.wounds]
        if not wounded:
            raise Needless(f"{fighter.name} has no wound.", _INJURIES)
        if not (curable := [part for part in wounded if self.regrow or not part.destroyed]):
            raise Needless(
                f"{fighter.name} has only destroyed parts to heal.",
                Way("To bring them back", SAME, regrow=True),
            )
        for part in curable:
            Heal(part=part.name, **self.model_dump()).decide(draft)


class SetDrawback(PartCommand):
    """Say what a wounded part costs its owner, or with `prosthetic` what now stands in for it."""

    topic = "chopwood.set_drawback"
    sets = ("who", "part")
    drawback: Text
    prosthetic: bool = False

    def decide(self, draft: Draft) -> None:
        part = self.wounded_part(draft)
        draft.emit(
            DrawbackChanged(
                who=self.who,
                part=part.name,
                wound=part.wounds[-1].id,
                drawback=self.drawback,
                prosthetic=self.prosthetic,
            )
        )


def heal_old_wounds(draft: Draft) -> None:
    world = draft.world
    if HEAL_AFTER_DAYS.value(world) == "off":
        return
    old_enough = world.table.day - HEAL_AFTER_DAYS.number(world)
    for combatant in world.active():
        for part in world.get(Fighter, combatant.id).every_part:
            if part.wounds and not part.destroyed and part.wounds[0].day <= old_enough:
                _cure(draft, combatant.id, part, part.wounds, "rested")


def remove_fatal_wound(draft: Draft, who: str) -> None:
    for part in draft.world.get(Fighter, who).every_part:
        if fatal := tuple(wound for wound in part.wounds if wound.fatal):
            _cure(draft, who, part, fatal, "revived")


def _cure(
    draft: Draft,
    who: str,
    part: Part,
    wounds: tuple[Wound, ...],
    cure: Cure,
    scar: str | None = None,
) -> None:
    for wound in wounds:
        draft.emit(WoundHealed(who=who, part=part.name, wound=wound.id, cure=cure, scar=scar))
    if part.destroyed:
        draft.emit(PartRestored(who=who, part=part.name))
