"""Making and changing a creature: its parts and its Fight Die (C1, C4)."""

from scarbook.domain.chopwood.armour import copy_armour
from scarbook.domain.chopwood.house_rules import WOUND_LIMIT
from scarbook.domain.chopwood.notation import parse_die
from scarbook.domain.chopwood.state import FIGHT_DICE, Fighter, Part, PartSpec
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.messages import Command, Event, Secret, Who
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.combatants import AddCombatants, EditCombatant
from scarbook.domain.text.matching import key_of

MOST_PARTS = 6
_HUMAN = (("head", True), ("torso", True), ("arms", False), ("legs", False))


class BodySet(Event):
    """Someone has this Fight Die and these parts. A part that they had keeps its wounds."""

    topic = "chopwood.body_set"
    who: Who
    die: Secret
    parts: tuple[PartSpec, ...]
    wound_limit: int | None

    def evolve(self, world: World) -> None:
        fighter = world.get(Fighter, self.who)
        had = {key_of(part.name): part for part in fighter.parts}
        parts = tuple(
            old.but(name=spec.name, lethal=spec.lethal)
            if (old := had.get(key_of(spec.name)))
            else Part(name=spec.name, lethal=spec.lethal)
            for spec in self.parts
        )
        world.put(fighter.but(die=self.die, parts=parts, wound_limit=self.wound_limit))


class DieImproved(Event):
    """A Fight Die went up a tier."""

    topic = "chopwood.die_improved"
    who: Who
    die: Secret

    def evolve(self, world: World) -> None:
        world.change(Fighter, self.who, die=self.die)


class Add(AddCombatants):
    """Add a combatant: a human with a d4, unless told otherwise or made `like` another."""

    topic = "chopwood.add"
    die: int | None = None
    parts: tuple[PartSpec, ...] | None = None
    wound_limit: int | None = None

    def equip(self, draft: Draft, who: str) -> None:
        _shape(draft, who, self)


class Edit(EditCombatant):
    """Change a combatant. Wounds stay, so a wounded part can't be removed."""

    topic = "chopwood.edit"
    die: int | None = None
    parts: tuple[PartSpec, ...] | None = None
    wound_limit: int | None = None

    def refit(self, draft: Draft) -> None:
        if any(value is not None for value in (self.like, self.die, self.parts, self.wound_limit)):
            _shape(draft, self.who, self)


class Improve(Command):
    """Raise a Fight Die by one tier."""

    topic = "chopwood.improve"
    who: Who

    def decide(self, draft: Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        if fighter.die == FIGHT_DICE[-1]:
            raise Refusal(f"{fighter.name} has a d20, the best there is. Try better armour.")
        draft.emit(DieImproved(who=self.who, die=FIGHT_DICE[FIGHT_DICE.index(fighter.die) + 1]))


def _shape(draft: Draft, who: str, asked: Add | Edit) -> None:
    fighter = draft.world.get(Fighter, who)
    model = draft.world.get(Fighter, asked.like) if asked.like else fighter
    parts = asked.parts
    if parts is None:
        pairs = [(part.name, part.lethal) for part in model.parts] or _HUMAN
        parts = tuple(PartSpec(name=name, lethal=lethal) for name, lethal in pairs)
    _check_parts(fighter, parts)
    limit = model.wound_limit
    if asked.wound_limit is not None:
        limit = int(WOUND_LIMIT.parse(asked.wound_limit))
    die = model.die if asked.die is None else parse_die(asked.die)
    draft.emit(BodySet(who=who, die=die, parts=parts, wound_limit=limit))
    if asked.like:
        copy_armour(draft, model, who)


def _check_parts(fighter: Fighter, parts: tuple[PartSpec, ...]) -> None:
    keys = {key_of(part.name) for part in parts}
    if not 1 <= len(parts) <= MOST_PARTS:
        raise Refusal(
            f"A creature has 1 to {MOST_PARTS} parts, not {len(parts)}. "
            'List them as "head*, body*, tail".'
        )
    if len(keys) < len(parts):
        raise Refusal('Two parts have one name. Tell them apart, as in "left head, right head".')
    if not any(part.lethal for part in parts):
        raise Refusal(f'At least one part must be lethal. Mark it, as in "{parts[0].name}*".')
    for part in fighter.parts:
        if part.wounds and key_of(part.name) not in keys:
            raise Refusal(
                f"{fighter.name} has a wound to the {part.name}. Keep the part, or `heal` it first."
            )
