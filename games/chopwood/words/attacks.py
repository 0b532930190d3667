"""The tellings of an attack: a line for the rolls, a line for each hit, then the danger.

A recap leaves out all that leads up to a wound, and chooses among the wounds that `blows` gives.
"""

from scarbook.games.chopwood.rules import instinct, saves, wounds
from scarbook.games.chopwood.rules.attacks import FightDieRolled, LimbSubstituted
from scarbook.games.chopwood.rules.big_fight import AttackFailed, LeftWithoutAttack, RoundDeclared
from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.words.views import peril
from scarbook.games.kit.text import alike, listed
from scarbook.games.kit.words import (
    Credit,
    Milestone,
    Story,
    Wound,
    adds,
    known,
    says,
    tell,
    untold,
)

_FAILURES = {
    "attacker_died": "{who} dies before striking.",
    "limb_wounded": "{who}'s attack is cancelled by the wound{s} to the {limb}.",
    "outrolled": "{who} is outrolled by {target}, and misses.",
    "target_died": "{who}'s hit is wasted: {target} is already dead.",
    "part_destroyed": "{who}'s hit is wasted: {target} has already lost the {part}.",
}
_HINDRANCES = {
    "target_died": ": their target is dead",
    "target_left": ": their target has left the fight",
    "part_destroyed": ": the part that they aimed at is gone",
    "impossible": ": their last one is no longer possible",
    None: "",
}

# Each attack is told when it lands or fails.
tell.register(RoundDeclared | wounds.LimitOutOfReach, untold, recap=untold)
tell.register(
    saves.SavingRoll,
    recap=untold,
    credit=lambda fact: Credit(stopped=fact.who) if fact.stopped else None,
)


@tell.register
def _(fact: LimbSubstituted, story: Story) -> None:
    what = f"lost the {listed(fact.lost)}, and so"
    limbs = f"with the {listed(fact.limbs)}"
    story.gather(
        (story.who(fact.who), (f"has {what} attacks {limbs}", f"have {what} attack {limbs}")), alike
    )


@tell.register(recap=untold)
def _(fact: FightDieRolled, story: Story) -> None:
    adjusted = f"{fact.modifier:+} = {fact.face + fact.modifier}" if fact.modifier else ""
    story.gather(f"{story.roller(fact.who)} rolls {fact.face}{adjusted}", _rolls)


def _rolls(rolls: list[str]) -> str:
    return f"{', '.join(rolls)}."


@tell.register(recap=untold)
def _(fact: AttackFailed, story: Story) -> None:
    who, target = story.who(fact.who), story.who(fact.target)
    s = "s" * (" and " in (fact.limb or ""))
    story.line(
        _FAILURES[fact.reason].format(who=who, target=target, part=fact.part, limb=fact.limb, s=s)
    )


@tell.register
def _(fact: LeftWithoutAttack, story: Story) -> None:
    what = f"no attack{_HINDRANCES[fact.why]}"
    story.aside((story.who(fact.who), (f"has {what}", f"have {what}")), alike)


def dealer(hit: HitLanded) -> str | None:
    """A hit is credited as its wound would be (C7)."""
    return hit.by or (None if hit.manner == "mishap" else hit.attacker)


@tell.register(HitLanded, recap=untold, credit=lambda fact: Credit(dealer(fact), fact.who))
def _(fact: HitLanded, story: Story) -> None:
    spot = f"{story.who(fact.who)}'s {fact.part}"
    attacker = fact.attacker and story.who(fact.attacker)
    if fact.by:
        hit = f"{story.who(fact.by)} hits {spot}" + (f" on {attacker}'s roll" if attacker else "")
    elif fact.manner == "mishap":
        hit = f"A mishap hits {spot}" + (f" on {attacker}'s roll" if attacker else "")
    elif fact.manner == "ploy":
        hit = f"{attacker}'s ploy hits {spot}" if attacker else f"A ploy hits {spot}"
    else:
        hit = f"{attacker} hits {spot}" if attacker else f"A hit to {spot}"
    story.line(f"{hit}{', with no save' if fact.no_save else ''}.")


@tell.register
def _(fact: saves.SaveRolled, story: Story) -> None:
    result = "holds" if fact.stopped else "fails"
    seen = known(fact.face)
    story.more(
        f"Save {fact.face} {result} (needs {fact.needed})." if seen else f"The save {result}."
    )


@tell.register
def _(fact: instinct.InstinctRolled, story: Story) -> None:
    face = f" {fact.face}" if known(fact.face) else ""
    story.more(f"Death Instinct{face} {'stops it' if fact.stopped else 'fails'}.")


def _reprieve(fact: instinct.InstinctSpent | instinct.InstinctRestored) -> list[Milestone]:
    what = "spent" if isinstance(fact, instinct.InstinctSpent) else "restored"
    return [Milestone(fact.who, "reprieve", "Death Instinct", what)]


tell.register(instinct.InstinctSpent, adds("It is spent."), recap=untold, harm=_reprieve)
tell.register(
    instinct.InstinctRestored,
    says("{who}'s Death Instinct is restored."),
    recap=untold,
    harm=_reprieve,
)


def _wound(fact: wounds.WoundTaken) -> list[Wound]:
    severity = "crippled" if fact.wounds == 1 else "destroyed"
    return [Wound(fact.who, fact.part, severity, fact.dealer, fact.effect, id=fact.wound)]


@tell.register(harm=_wound)
def _(fact: wounds.WoundTaken, story: Story) -> None:
    if fact.wounds == 1:
        story.more("Crippled.")
    most = min([fact.limit, *(each.most for each in story.about(wounds.LimitOutOfReach, fact.who))])
    story.last_words[fact.who] = peril(story.who(fact.who), fact.total, most, fact.fragile)


tell.register(wounds.PartDestroyed, adds("Destroyed."), recap=untold)
