"""Between fights: healing, drawbacks, prosthetics and the return from death (C21, C22)."""

from typing import Any, Literal, Self

from scarbook.games import kit
from scarbook.games.chopwood.rules.state import Fighter, Part
from scarbook.games.kit.text import matches, only

Cure = Literal["healed", "rested", "regrown", "revived"]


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


class DrawbackChanged(kit.DrawbackChanged):
    """A wound has a new drawback, by the GM's word or through a prosthetic."""

    topic = "chopwood.drawback_changed"
    version = 2


class SetDrawback(kit.SetDrawback):
    """Say what a wounded part costs its owner, or with `prosthetic` what now stands in for it."""

    topic = "chopwood.set_drawback"
    version = 2
    fact = DrawbackChanged

    def resolve(self, find: kit.Finder) -> Any:
        """A lasting injury is no part of this game, and so takes the shared command."""
        own = super().resolve(find)
        is_part = own.part in find.world.get(Fighter, own.who).body_parts
        return own if is_part else kit.SetDrawback(**dict(own))


class Heal(kit.HealWounds):
    """Heal a crippled part, or with `regrow` a destroyed one: now, or in some `time`."""

    topic = "chopwood.heal"
    version = 2
    part: str
    regrow: bool = False

    def resolve(self, find: kit.Finder) -> Self:
        fighter = find.one(Fighter, self.who)
        found = matches(self.part, fighter.every_part)
        part = only(self.part, found) if found else fighter.find_part(self.part)
        return self.but(who=fighter.id, part=part.name)

    def heal(self, draft: kit.Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        part = fighter.part(self.part, dormant=True)
        if not part.wounds:
            raise kit.no_wound(fighter, f"wound to the {part.name}")
        if part.destroyed and not self.regrow:
            text = kit.Blank("TEXT")
            raise kit.Refusal(
                "A destroyed part doesn't heal.",
                kit.Way(f"To bring the {part.name} back", kit.SAME, regrow=True),
                kit.Way("To fit a prosthetic", "prosthetic", fighter.name, part.name, text),
            )
        scar = self.scar or fighter.scar_due(part.wounds[0].id)
        _cure(draft, self.who, part, "regrown" if part.destroyed else "healed", scar)


class HealAll(kit.HealWounds):
    """Heal every crippled part, and with `regrow` every destroyed one too."""

    topic = "chopwood.heal_all"
    version = 2
    regrow: bool = False

    def heal(self, draft: kit.Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        if not (wounded := [part for part in fighter.every_part if part.wounds]):
            raise kit.no_wound(fighter)
        if not (curable := [part for part in wounded if self.regrow or not part.destroyed]):
            raise kit.Needless(
                f"{fighter.name} has only destroyed parts to heal.",
                kit.Way("To bring them back", kit.SAME, regrow=True),
            )
        for part in curable:
            Heal(part=part.name, **self.model_dump()).heal(draft)


def heal_with_time(draft: kit.Draft, who: str, wound: str, scar: str | None) -> None:
    """A destroyed part is back once both its wounds have healed."""
    for part in draft.world.get(Fighter, who).every_part:
        if due := tuple(each for each in part.wounds if each.id == wound):
            last = part.but(wounds=due, destroyed=part.destroyed and due == part.wounds)
            _cure(draft, who, last, "regrown" if part.destroyed else "rested", scar)


def remove_fatal_wound(draft: kit.Draft, who: str) -> None:
    for part in draft.world.get(Fighter, who).every_part:
        if fatal := tuple(wound for wound in part.wounds if wound.fatal):
            _cure(draft, who, part.but(wounds=fatal), "revived")


def _cure(draft: kit.Draft, who: str, part: Part, cure: Cure, scar: str | None = None) -> None:
    for wound in part.wounds:
        draft.emit(WoundHealed(who=who, part=part.name, wound=wound.id, cure=cure, scar=scar))
    if part.destroyed:
        draft.emit(PartRestored(who=who, part=part.name))
