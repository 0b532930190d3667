"""Making and changing a creature: its parts and its Fight Die (C1, C4)."""

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.messages import Public, Secret, Who
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Needless, Refusal
from scarbook.domain.shared.combatants import AddCombatants, EditCombatant
from scarbook.domain.text.matching import key_of
from scarbook.games.chopwood.rules.armour import copy_armour
from scarbook.games.chopwood.rules.house_rules import WOUND_LIMIT
from scarbook.games.chopwood.rules.notation import HUMAN, parse_die, parse_parts
from scarbook.games.chopwood.rules.state import FIGHT_DICE, Fighter, Part, PartSpec

MOST_PARTS = 6
_HUMAN = parse_parts(HUMAN)


class BodySet(Event):
    """Someone has this Fight Die and these parts. A part that they had keeps its wounds."""

    topic = "chopwood.body_set"
    prepares = True
    who: Who
    die: Secret
    parts: tuple[PartSpec, ...]
    wound_limit: Public | None

    def evolve(self, world: World) -> None:
        fighter = world.get(Fighter, self.who)
        had = {key_of(part.name): part for part in fighter.every_part}
        parts = tuple(
            old.but(name=spec.name, lethal=spec.lethal)
            if (old := had.pop(key_of(spec.name), None))
            else Part(name=spec.name, lethal=spec.lethal)
            for spec in self.parts
        )
        dormant = tuple(part for part in had.values() if part.wounds)
        world.put(
            fighter.but(die=self.die, parts=parts, dormant=dormant, wound_limit=self.wound_limit)
        )


class LimbChosen(Event):
    """Someone attacks with this part unless told otherwise, or with none, with their arms."""

    topic = "chopwood.limb_chosen"
    prepares = True

    who: Who
    limb: str | None

    def evolve(self, world: World) -> None:
        world.change(Fighter, self.who, limb=self.limb)


class NoAttackingLimb(Remark):
    """A body has no arms and no limb of its own choice, so it attacks with `limb` (C9)."""

    topic = "chopwood.no_attacking_limb"
    version = 2

    who: Who
    limb: str | None = None

    @property
    def gm_only(self) -> bool:
        return True


class DieImproved(Event):
    """A Fight Die went up a tier."""

    topic = "chopwood.die_improved"
    prepares = True
    who: Who
    die: Secret

    def evolve(self, world: World) -> None:
        world.change(Fighter, self.who, die=self.die)


class Add(AddCombatants):
    """Add a combatant: a human with a d4, unless told otherwise or made `like` another."""

    topic = "chopwood.add"
    version = 3

    limb: str | None = None
    die: int | None = None
    parts: tuple[PartSpec, ...] | None = None
    wound_limit: int | None = None

    def equip(self, draft: Draft, who: str) -> None:
        _shape(draft, who, self)


class Edit(EditCombatant):
    """Change a combatant. Wounds stay, also those of a part that the new body lacks."""

    topic = "chopwood.edit"
    version = 3

    limb: str | None = None
    """Empty to go back to the arms."""
    die: int | None = None
    parts: tuple[PartSpec, ...] | None = None
    wound_limit: int | None = None

    def refit(self, draft: Draft) -> None:
        if any(value is not None for value in (self.like, self.die, self.parts, self.wound_limit)):
            _shape(draft, self.who, self)
        else:
            _choose_limb(draft, self.who, self.limb)


class Improve(Command):
    """Raise a Fight Die by one tier."""

    topic = "chopwood.improve"
    for_each = "who"
    who: Who

    def decide(self, draft: Draft) -> None:
        fighter = draft.living(Fighter, self.who)
        if fighter.die == FIGHT_DICE[-1]:
            raise Needless(f"{fighter.name} has a d20, the best there is. Try better armour.")
        draft.emit(DieImproved(who=self.who, die=FIGHT_DICE[FIGHT_DICE.index(fighter.die) + 1]))


def _shape(draft: Draft, who: str, asked: Add | Edit) -> None:
    fighter = draft.world.get(Fighter, who)
    model = draft.world.get(Fighter, asked.like) if asked.like else fighter
    parts = asked.parts
    if parts is None:
        parts = tuple(PartSpec(name=e.name, lethal=e.lethal) for e in model.parts) or _HUMAN
    _check_parts(parts)
    limit = model.wound_limit
    if asked.wound_limit is not None:
        limit = int(WOUND_LIMIT.parse(asked.wound_limit))
    die = model.die if asked.die is None else parse_die(asked.die)
    draft.emit(BodySet(who=who, die=die, parts=parts, wound_limit=limit))
    _choose_limb(draft, who, asked.limb)
    if asked.like:
        if asked.limb is None and model.limb:
            draft.emit(LimbChosen(who=who, limb=model.limb))
        copy_armour(draft, model, who)
    shaped = draft.world.get(Fighter, who)
    if (asked.parts or asked.like) and not shaped.own_limbs:
        draft.emit(NoAttackingLimb(who=who, limb=next(iter(shaped.attacking_limbs), None)))


def _choose_limb(draft: Draft, who: str, typed: str | None) -> None:
    if typed is not None:
        limb = draft.world.get(Fighter, who).find_part(typed).name if typed else None
        draft.emit(LimbChosen(who=who, limb=limb))


def _check_parts(parts: tuple[PartSpec, ...]) -> None:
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
