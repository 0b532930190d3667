"""The tellings of an attack: a line for the rolls, a line for each hit, then the danger.

A recap leaves out all that leads up to a wound, and chooses among the wounds that `blows` gives.
"""

from scarbook.games.chopwood.rules import instinct, saves, wounds
from scarbook.games.chopwood.rules.attacks import FightDieRolled, LimbSubstituted
from scarbook.games.chopwood.rules.big_fight import AttackFailed, LeftWithoutAttack, RoundDeclared
from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.words.views import peril
from scarbook.games.kit import words
from scarbook.games.kit.text import alike, listed
from scarbook.games.kit.words import Story, adds, known, says, tell, untold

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
    credit=lambda fact: words.Credit(stopped=fact.who) if fact.stopped else None,
    cost=lambda fact: f"{fact.part} saved by armour" if fact.stopped else None,
)
tell.register(
    instinct.InstinctRolled,
    cost=lambda fact: f"{fact.part} saved by Death Instinct" if fact.stopped else None,
)


@tell.register
def _(fact: LimbSubstituted, story: Story) -> None:
    lost, limbs = f"lost the {listed(fact.lost)}, and so", f"with the {listed(fact.limbs)}"
    forms = f"has {lost} attacks {limbs}", f"have {lost} attack {limbs}"
    story.gather((story.who(fact.who), forms), alike)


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


@tell.register(HitLanded, recap=untold, credit=lambda fact: words.Credit(fact.dealer, fact.who))
def _(fact: HitLanded, story: Story) -> None:
    spot = f"{story.who(fact.who)}'s {fact.part}"
    attacker = fact.attacker and story.who(fact.attacker)
    if fact.by or fact.manner == "mishap":
        cause = story.who(fact.by) if fact.by else "A mishap"
        hit = f"{cause} hits {spot}" + (f" on {attacker}'s roll" if attacker else "")
    elif fact.manner == "ploy":
        hit = f"{attacker}'s ploy hits {spot}" if attacker else f"A ploy hits {spot}"
    else:
        hit = f"{attacker} hits {spot}" if attacker else f"A hit to {spot}"
    story.line(f"{hit}{', with no save' if fact.no_save else ''}.")


@tell.register
def _(fact: saves.SaveRolled, story: Story) -> None:
    result = "holds" if fact.stopped else "fails"
    in_full = f"Save {fact.face} {result} (needs {fact.needed})."
    story.more(in_full if known(fact.face) else f"The save {result}.")


@tell.register
def _(fact: instinct.InstinctRolled, story: Story) -> None:
    face = f" {fact.face}" if known(fact.face) else ""
    story.more(f"Death Instinct{face} {'stops it' if fact.stopped else 'fails'}.")


def _reprieve(fact: instinct.InstinctSpent | instinct.InstinctRestored) -> list[words.Milestone]:
    what = "spent" if isinstance(fact, instinct.InstinctSpent) else "restored"
    return [words.Milestone(fact.who, "reprieve", "Death Instinct", what)]


tell.register(instinct.InstinctSpent | instinct.InstinctRestored, recap=untold, harm=_reprieve)
tell.register(instinct.InstinctSpent, adds("It is spent."))
tell.register(instinct.InstinctRestored, says("{who}'s Death Instinct is restored."))


def _wound(fact: wounds.WoundTaken) -> list[words.Wound]:
    severity = "crippled" if fact.wounds == 1 else "destroyed"
    return [words.Wound(fact.who, fact.part, severity, fact.dealer, fact.effect, id=fact.wound)]


@tell.register(harm=_wound)
def _(fact: wounds.WoundTaken, story: Story) -> None:
    if fact.wounds == 1:
        story.more("Crippled.")
    most = min([fact.limit, *(each.most for each in story.about(wounds.LimitOutOfReach, fact.who))])
    story.last_words[fact.who] = peril(story.who(fact.who), fact.total, most, fact.fragile)


tell.register(wounds.PartDestroyed, adds("Destroyed."), recap=untold)
