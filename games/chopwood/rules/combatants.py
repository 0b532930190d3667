"""Making and changing a creature: its parts and its Fight Die (C1, C4)."""

from typing import Any, cast

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.messages import Public, Secret, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Needless, Refusal
from scarbook.domain.shared.sheet import Sheet, Values, Versions
from scarbook.domain.shared.stats import Kind, Stat, number
from scarbook.domain.text.matching import key_of
from scarbook.games.chopwood.rules.armour import copy_armour
from scarbook.games.chopwood.rules.house_rules import WOUND_LIMIT
from scarbook.games.chopwood.rules.notation import HUMAN, parse_die, parse_parts, parts_notation
from scarbook.games.chopwood.rules.roster_import import GEAR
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


def _check_parts(parts: tuple[PartSpec, ...], _: str) -> None:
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


_DIE = Kind(
    int,
    parse_die,
    "DIE",
    write=lambda sides: f"d{sides}",
    check=lambda sides, _: parse_die(sides),
    choices=tuple(f"d{sides}" for sides in FIGHT_DICE),
    looks_like=r"\d*d ?\d+(?: ?\+ ?\d+)?",
)
_BODY = Kind(
    tuple[PartSpec, ...],
    parse_parts,
    "LIST",
    write=parts_notation,
    check=_check_parts,
    looks_like=r"^(?-i:[a-z])[\w ,()]{0,200}(\*|\(lethal\))(,|$)",
)
STATS: tuple[Stat[Any], ...] = (
    Stat(
        "die",
        _DIE,
        4,
        help="d4 to d20.",
        label="Fight Die",
        spellings=("fight die", "dice", "fight dice", "fd"),
    ),
    Stat(
        "parts",
        _BODY,
        _HUMAN,
        secret=False,
        help='As "head*, body*, tail". * or (L) is lethal.',
        label="Body, with * for lethal",
        spellings=("body parts", "body", "part"),
    ),
    Stat(
        "limb",
        Kind(str, str, "LIMB"),
        None,
        secret=False,
        help="What it attacks with, if not arms.",
        label="Attacks with",
        options=("with",),
        spellings=("attacks with",),
    ),
    Stat(
        "wound_limit",
        number(WOUND_LIMIT.numbers[0], WOUND_LIMIT.numbers[-1]),
        None,
        secret=False,
        help="The most wounds that it survives.",
        label="Wounds survived",
        spellings=("max wounds",),
    ),
)


class ChopwoodSheet(Sheet):
    fact = None
    usual = "a human with a d4"
    versions = Versions(add=3, edit=3, import_roster=4)

    def held(self, who: Combatant) -> Values:
        """A limb that their present body lacks is none."""
        fighter = cast(Fighter, who)
        parts = tuple(PartSpec(name=each.name, lethal=each.lethal) for each in fighter.parts)
        limb = next((each.name for each in parts if each.name == fighter.limb), None)
        return {**super().held(who), "parts": parts or _HUMAN, "limb": limb}

    def fill(self, draft: Draft, who: str, given: Values, like: str | None) -> None:
        """Wounds stay, also those of a part that the new body lacks. An empty limb is the arms."""
        model = draft.world.get(Fighter, like or who)
        if like or not model.parts or given.keys() != {"limb"}:
            body = {**self.held(model), **given}
            del body["limb"]
            draft.emit(BodySet(who=who, **body))
        if (typed := given.get("limb")) is not None:
            limb = draft.world.get(Fighter, who).find_part(typed).name if typed else None
            draft.emit(LimbChosen(who=who, limb=limb))
        elif like and model.limb:
            draft.emit(LimbChosen(who=who, limb=model.limb))
        if like:
            copy_armour(draft, model, who)
        shaped = draft.world.get(Fighter, who)
        if (like or "parts" in given) and not shaped.own_limbs:
            draft.emit(NoAttackingLimb(who=who, limb=next(iter(shaped.attacking_limbs), None)))


SHEET = ChopwoodSheet("chopwood", STATS, GEAR)
Add, Edit = SHEET.add, SHEET.edit
