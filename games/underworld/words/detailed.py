"""The tellings of detailed combat: a line for each pair of throws, the wound, then the danger.

Players, and `why`, see only some of a ruling's facts, so each sentence stands without the others.
A recap leaves out all that leads up to a wound, and chooses among the wounds that `blows` gives.
"""

from collections.abc import Iterator

from scarbook.games.kit.text import counted, listed
from scarbook.games.kit.words import Credit, Cure, Entry, GearNote, Story, Wound, adds, tell, untold
from scarbook.games.underworld.rules import wounds
from scarbook.games.underworld.rules.abstract.settling import DamageSuggested
from scarbook.games.underworld.rules.coins import CheckThrown, CoinsThrown
from scarbook.games.underworld.rules.detailed import attacks, initiative
from scarbook.games.underworld.words import phrases

_OUT = {"lethal": "fatal", "non-lethal": "knock-out"}

tell.register(CoinsThrown, recap=untold)


def _count(fact: CoinsThrown, form: str = ": {}") -> str:
    """The throw, in a `form`. For players an NPC's prints as ?, and reads better left out."""
    known = str(fact.coins).isdecimal()
    return form.format(f"{counted(fact.heads, 'head')} of {fact.coins}") if known else ""


def _defend(story: Story, attacker: str, who: str, text: str) -> None:
    """Carry on an attack's line, or begin it if the attacker's own facts are hidden."""
    attack = f" attacks {story.who(who)}"
    if not story.lines or attack not in story.lines[-1]:
        story.line(f"{story.who(attacker)}{attack}.")
    story.more(text)


@tell.register
def _(fact: CheckThrown, story: Story) -> None:
    result = "passes" if fact.passed else "fails"
    story.line(f"{story.roller(fact.who)} {result} a check{_count(fact)} (needs {fact.needed}).")


@tell.register
def _(fact: initiative.InitiativeThrown, story: Story) -> None:
    story.gather(story.roller(fact.who) + _count(fact, " ({})"), _initiative)


def _initiative(throws: list[str]) -> str:
    return f"Initiative: {', '.join(throws)}."


@tell.register(recap=untold)
def _(fact: initiative.ActedOutOfTurn, story: Story) -> None:
    due = f" ({listed(map(story.who, fact.acting))} to act)" if fact.acting else ""
    story.line(f"{story.who(fact.who)} acts out of turn{due}.")


@tell.register
def _(fact: attacks.AttackThrown, story: Story) -> None:
    how = f"with {fact.weapon}" if fact.weapon else "unarmed"
    story.line(f"{story.roller(fact.who)} attacks {story.who(fact.target)} {how}{_count(fact)}.")


@tell.register
def _(fact: attacks.DefenceThrown, story: Story) -> None:
    _defend(story, fact.attacker, fact.who, f"{story.roller(fact.who)} defends{_count(fact)}.")


tell.register(attacks.AttackFailed, adds("A miss."), recap=untold)


@tell.register(recap=untold)
def _(fact: attacks.HitLanded, story: Story) -> None:
    hit = f"{story.who(fact.who)} is unconscious, and is hit." if fact.helpless else "A hit."
    _defend(story, fact.attacker, fact.who, hit)


@tell.register
def _(fact: attacks.DamageThrown, story: Story) -> None:
    if count := _count(fact):
        story.line(f"Damage{count} ({fact.weapon_coins} + {fact.extra} extra).")


def _wear(fact: attacks.ArmourThrown) -> list[GearNote]:
    return [GearNote(each, fact.who, f"{fact.effect} a hit") for each in fact.pieces if fact.effect]


@tell.register(harm=_wear)
def _(fact: attacks.ArmourThrown, story: Story) -> None:
    if count := _count(fact):
        story.more(f"Armour{count}.")


# Every hit ends in just one of the next two facts, also a hit that no attack threw for.
@tell.register(
    attacks.HitStopped,
    recap=untold,
    credit=lambda fact: Credit(fact.attacker, fact.who, fact.who if fact.by_armour else None),
    cost=lambda fact: "saved by armour" if fact.by_armour else None,
)
def _(fact: attacks.HitStopped, story: Story) -> None:
    name = story.who(fact.who)
    story.more(f"{name}'s armour stops it." if fact.by_armour else f"{name} takes no wound.")


def _wound(fact: wounds.WoundTaken) -> list[Wound]:
    """In the ledger, its part is its scale."""
    severity = _OUT[fact.scale] if fact.severity == "out" else fact.severity
    return [Wound(fact.who, fact.scale, severity, fact.dealer, id=fact.wound)]


@tell.register(
    wounds.WoundTaken,
    harm=_wound,
    credit=lambda fact: Credit(fact.dealer, fact.who),
    cost=lambda fact: phrases.a_wound(fact.severity, fact.scale),
)
def _(fact: wounds.WoundTaken, story: Story) -> None:
    told = [*story.about(attacks.HitLanded, fact.who), *story.about(DamageSuggested, fact.who)]
    dealer = f" from {story.who(fact.dealer)}" if fact.dealer and not told else ""
    taken = f"{story.who(fact.who)} takes {phrases.a_wound(fact.severity, fact.scale)}{dealer}."
    if story.lines and story.lines[-1].startswith("Damage: "):
        story.more(taken)
    else:
        story.line(taken)
    _warn(fact, story)


def _merged(fact: wounds.WoundsConverted) -> Iterator[Entry]:
    for wound in fact.replaced:
        yield Cure(fact.who, "merged into a serious wound", wound=wound)
    yield Wound(fact.who, fact.scale, "serious", fact.dealer, id=fact.wound)


tell.register(wounds.KnockedOut, cost=lambda fact: "unconscious")


@tell.register(recap=untold, harm=_merged, cost=lambda fact: "which makes a Serious one")
def _(fact: wounds.WoundsConverted, story: Story) -> None:
    lights = len(fact.replaced)
    story.more(f"{counted(lights, 'Light wound')} make{'s' * (lights == 1)} a Serious one.")
    _warn(fact, story)


def _warn(fact: wounds.WoundEvent, story: Story) -> None:
    name = story.who(fact.who)
    if fact.already_out:
        story.last_words[fact.who] = f"{name} is still unconscious."
    elif peril := phrases.peril(name, fact.tally, fact.scale):
        story.last_words[fact.who] = peril


@tell.register(recap=untold)
def _(fact: wounds.KnockedOut, story: Story) -> None:
    story.last_words.pop(fact.who, None)
    story.line(f"{story.who(fact.who)} is knocked out.")
