"""The tellings of bodies, of gear and of healing."""

from scarbook.games.chopwood.rules import armour, combatants, healing, weapons
from scarbook.games.chopwood.rules.notation import armour_notation, parts_notation
from scarbook.games.chopwood.words.views import weapon_words
from scarbook.games.kit import words
from scarbook.games.kit.text import counted, listed, they
from scarbook.games.kit.words import GearNote, RecapNotes, Story, adds, known, says, tell, untold

_HEALED = {
    "healed": "{who}'s wound to the {part} is healed, and leaves a scar.",
    "rested": "{who}'s wound to the {part} heals with rest, and leaves a scar.",
    "revived": "The fatal wound to the {part} closes.",
}
# The treatment that each cure is recorded as, and the scar that it leaves unless the GM names one.
_CURES = {
    "healed": ("healed", "Scarred {}"),
    "rested": ("healed with rest", "Scarred {}"),
    "regrown": ("regrown", "Regrown {}"),
    "revived": ("revived", "The mark of a fatal wound to the {}"),
}


@tell.register(recap=untold)
def _(fact: combatants.BodySet, story: Story) -> None:
    limit = f"; wound limit {fact.wound_limit}" if fact.wound_limit else ""
    body = f"Fight Die d{fact.die}; {parts_notation(fact.parts)}{limit}."
    story.go_on_about(fact.who, body, f"has {body}")


def _improved(fact: combatants.DieImproved, notes: RecapNotes) -> None:
    die = f"a d{fact.die}" if known(fact.die) else "a better die"
    notes.deed(fact.who, f"now fights with {die}", f"now fight with {die}")


tell.register(
    combatants.DieImproved, says("{who}'s Fight Die improves to d{die}."), recap=_improved
)


@tell.register(recap=untold)
def _(fact: combatants.LimbChosen, story: Story) -> None:
    story.line(f"{story.who(fact.who)} attacks with the {fact.limb or 'arms'}.")


@tell.register
def _(fact: combatants.NoAttackingLimb, story: Story) -> None:
    story.aside((story.who(fact.who), fact.limb), _armless)


def _armless(bodies: list[tuple[str, str | None]]) -> str:
    limb = bodies[0][1]  # One ruling gives everyone the same body.
    instead = f", and will attack with the {limb}" if limb else ""
    names = (name for name, _ in bodies)
    return f"{they(names, 'has', 'have')} no arms{instead}. --with LIMB chooses the limb."


def _puts_on(fact: armour.ArmourWorn, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who):
        notes.deed(fact.who, f"puts on {fact.piece.name}", f"put on {fact.piece.name}")


@tell.register(
    armour.ArmourWorn,
    recap=_puts_on,
    harm=lambda fact: [GearNote(fact.piece.id, fact.who, "put on", fact.piece.hits)],
)
def _(fact: armour.ArmourWorn, story: Story) -> None:
    intangible = ", intangible" if fact.piece.intangible else ""
    story.line(f"{story.who(fact.who)} wears {armour_notation(fact.piece)}{intangible}.")


def _wear(fact: armour.ArmourHit) -> list[GearNote]:
    change = "stopped a hit" if fact.cause == "stopped" else "was struck through"
    return [GearNote(fact.piece, fact.who, change, fact.hits_left)]


@tell.register(recap=untold, harm=_wear)
def _(fact: armour.ArmourHit, story: Story) -> None:
    what = "stops it" if fact.cause == "stopped" else "is struck through"
    left = f" ({counted(fact.hits_left, 'hit')} left)" if known(fact.hits_left) else ""
    story.more(f"{fact.name} {what}{left}.")


tell.register(
    armour.ArmourDestroyed,
    adds("{name} is destroyed."),
    recap=lambda fact, notes: notes.mark(words.ARMOUR, fact.who, f"{fact.name} destroyed"),
    harm=lambda fact: [GearNote(fact.piece, fact.who, "destroyed")],
    cost=lambda fact: f"{fact.name} destroyed",
)


@tell.register(
    armour.ArmourRepaired,
    recap=lambda fact, notes: _done(notes, "repaired", fact.who, fact.name),
    harm=lambda fact: [GearNote(fact.piece, fact.who, "repaired", fact.hits_left)],
)
def _(fact: armour.ArmourRepaired, story: Story) -> None:
    hits = f"{fact.hits_left} of {counted(fact.max_hits, 'hit')}"
    story.line(f"{story.who(fact.who)}'s {fact.name} is repaired to {hits}.")


@tell.register(
    armour.ArmourStacked,
    recap=lambda fact, notes: _done(notes, "reinforced", fact.who, fact.name),
    harm=lambda fact: [GearNote(fact.piece, fact.who, "stacked", fact.hits_left)],
)
def _(fact: armour.ArmourStacked, story: Story) -> None:
    now = f"{fact.chance} in 6, with {fact.hits_left} of {counted(fact.max_hits, 'hit')}"
    story.line(f"{story.who(fact.who)}'s {fact.name} is stacked: {now}.")


tell.register(
    armour.ArmourGiven,
    says("{name} passes from {who} to {to}."),
    harm=lambda fact: [GearNote(fact.piece, fact.to, "changed hands")],
)
tell.register(
    armour.ArmourDropped,
    says("{who} drops {name}."),
    recap=lambda fact, notes: notes.mark(words.ARMOUR, fact.who, f"{fact.name} left behind"),
    harm=lambda fact: [GearNote(fact.piece, fact.who, "dropped")],
)


def _takes_up(fact: weapons.WeaponReadied, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who):
        notes.deed(fact.who, f"takes up {fact.weapon.name}", f"take up {fact.weapon.name}")


@tell.register(
    weapons.WeaponReadied,
    recap=_takes_up,
    harm=lambda fact: [GearNote(fact.weapon.id, fact.who, "taken up")],
)
def _(fact: weapons.WeaponReadied, story: Story) -> None:
    story.line(f"{story.who(fact.who)} takes up {weapon_words(fact.weapon)}.")


tell.register(
    weapons.WeaponGiven,
    says("{name} passes from {who} to {to}."),
    harm=lambda fact: [GearNote(fact.weapon, fact.to, "changed hands")],
)
tell.register(
    weapons.WeaponDropped,
    says("{who} drops {name}."),
    harm=lambda fact: [GearNote(fact.weapon, fact.who, "dropped")],
)


def _healed(fact: healing.WoundHealed, notes: RecapNotes) -> None:
    if fact.cure != "revived" and notes.cast.party(fact.who):
        part = f"{fact.part} (“{fact.scar}”)" if fact.scar else fact.part
        _done(notes, "regrown" if fact.cure == "regrown" else "healed", fact.who, part)


def _cure(fact: healing.WoundHealed) -> list[words.Cure]:
    treatment, scar = _CURES[fact.cure]
    return [words.Cure(fact.who, treatment, fact.scar or scar.format(fact.part), fact.wound)]


@tell.register(recap=_healed, harm=_cure)
def _(fact: healing.WoundHealed, story: Story) -> None:
    if line := _HEALED.get(fact.cure):
        line = line.format(who=story.who(fact.who), part=fact.part)
        story.line(f"{line[:-1]}: {fact.scar}" if fact.scar and fact.cure == "rested" else line)


@tell.register(recap=untold)
def _(fact: healing.PartRestored, story: Story) -> None:
    name = story.who(fact.who)
    if any(each.cure == "revived" for each in story.about(healing.WoundHealed, fact.who)):
        story.line(f"That leaves {name}'s {fact.part} crippled.")  # Its first wound stays.
    else:
        story.line(f"{name} has their {fact.part} back.")


def _done(notes: RecapNotes, done: str, who: str, thing: str) -> None:
    notes.gather((done, notes.who(who), thing), _by_what_was_done)


def _by_what_was_done(things: list[tuple[str, str, str]]) -> str:
    """ "Healed: Jo's arms and legs; Tom's head." The GM's words for things may be one or many."""
    grouped: dict[str, dict[str, dict[str, None]]] = {}
    for done, name, thing in things:
        grouped.setdefault(done, {}).setdefault(name, {})[thing] = None
    return " ".join(
        f"{done.capitalize()}: "
        + "; ".join(f"{name}'s {listed(own)}" for name, own in owners.items())
        + "."
        for done, owners in grouped.items()
    )
