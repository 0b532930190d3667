"""Chopwood's facts in words: a line for the rolls, a line for each hit, then the danger."""

from collections.abc import Sequence

from scarbook.domain.text.english import counted, listed
from scarbook.games.chopwood.rules import armour, combatants, healing, instinct, saves, wounds
from scarbook.games.chopwood.rules.attacks import FightDieRolled, LimbSubstituted
from scarbook.games.chopwood.rules.big_fight import AttackFailed, LeftWithoutAttack, RoundDeclared
from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.rules.notation import armour_notation, parts_notation
from scarbook.projections.views.masked import known
from scarbook.projections.words.narration import Story, tell, unsaid
from scarbook.projections.words.phrases import alike, they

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
_CURES = {
    "healed": "{who}'s wound to the {part} is healed, and leaves a scar.",
    "rested": "{who}'s wound to the {part} heals with rest, and leaves a scar.",
    "revived": "The fatal wound to the {part} closes.",
}


def peril(
    name: str, total: int, most: int, fragile: Sequence[str], lethal: Sequence[str] = ()
) -> str:
    """How close someone is to death. `fragile` are those of their `lethal` parts that are hurt."""
    has = f"{name} has {counted(total, 'wound')}"
    if total >= most:
        return f"{has}. Any further wound is fatal."
    more = f"{has}, and dies of {most + 1 - total} more"
    if fragile:
        return f"{more}, or of one to the {listed(fragile, 'or')}."
    if lethal and most - total > 1:
        return f"{more}, or of two to the {listed(lethal, 'or')}."
    return f"{more}."


# Each attack is told when it lands or fails.
tell.register(RoundDeclared, unsaid)
tell.register(wounds.LimitOutOfReach, unsaid)


@tell.register
def _(fact: combatants.BodySet, story: Story) -> None:
    name = story.who(fact.who)
    limit = f"; wound limit {fact.wound_limit}" if fact.wound_limit else ""
    body = f"d{fact.die}; {parts_notation(fact.parts)}{limit}."
    if story.lines and story.lines[-1].startswith(name):
        story.more(f"Fight Die {body}")
    else:
        story.line(f"{name} has Fight Die {body}")


@tell.register
def _(fact: combatants.DieImproved, story: Story) -> None:
    story.line(f"{story.who(fact.who)}'s Fight Die improves to d{fact.die}.")


@tell.register
def _(fact: LimbSubstituted, story: Story) -> None:
    what = f"lost the {listed(fact.lost)}, and so"
    limbs = f"with the {listed(fact.limbs)}"
    story.gather(
        (story.who(fact.who), (f"has {what} attacks {limbs}", f"have {what} attack {limbs}")), alike
    )


@tell.register
def _(fact: FightDieRolled, story: Story) -> None:
    adjusted = f"{fact.modifier:+} = {fact.face + fact.modifier}" if fact.modifier else ""
    story.gather(f"{story.roller(fact.who)} rolls {fact.face}{adjusted}", _rolls)


def _rolls(rolls: list[str]) -> str:
    return f"{', '.join(rolls)}."


@tell.register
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


@tell.register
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


@tell.register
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
def _(fact: armour.ArmourHit, story: Story) -> None:
    what = "stops it" if fact.cause == "stopped" else "is struck through"
    left = f" ({counted(fact.hits_left, 'hit')} left)" if known(fact.hits_left) else ""
    story.more(f"{fact.name} {what}{left}.")


@tell.register
def _(fact: armour.ArmourDestroyed, story: Story) -> None:
    story.more(f"{fact.name} is destroyed.")


@tell.register
def _(fact: instinct.InstinctRolled, story: Story) -> None:
    face = f" {fact.face}" if known(fact.face) else ""
    story.more(f"Death Instinct{face} {'stops it' if fact.stopped else 'fails'}.")


@tell.register
def _(fact: instinct.InstinctSpent, story: Story) -> None:
    story.more("It is spent.")


@tell.register
def _(fact: instinct.InstinctRestored, story: Story) -> None:
    story.line(f"{story.who(fact.who)}'s Death Instinct is restored.")


@tell.register
def _(fact: wounds.WoundTaken, story: Story) -> None:
    if fact.wounds == 1:
        story.more("Crippled.")
    most = min([fact.limit, *(each.most for each in story.about(wounds.LimitOutOfReach, fact.who))])
    story.last_words[fact.who] = peril(story.who(fact.who), fact.total, most, fact.fragile)


@tell.register
def _(fact: wounds.PartDestroyed, story: Story) -> None:
    story.more("Destroyed.")


@tell.register
def _(fact: armour.ArmourWorn, story: Story) -> None:
    intangible = ", intangible" if fact.piece.intangible else ""
    story.line(f"{story.who(fact.who)} wears {armour_notation(fact.piece)}{intangible}.")


@tell.register
def _(fact: armour.ArmourRepaired, story: Story) -> None:
    hits = f"{fact.hits_left} of {counted(fact.max_hits, 'hit')}"
    story.line(f"{story.who(fact.who)}'s {fact.name} is repaired to {hits}.")


@tell.register
def _(fact: armour.ArmourStacked, story: Story) -> None:
    now = f"{fact.chance} in 6, with {fact.hits_left} of {counted(fact.max_hits, 'hit')}"
    story.line(f"{story.who(fact.who)}'s {fact.name} is stacked: {now}.")


@tell.register
def _(fact: armour.ArmourGiven, story: Story) -> None:
    story.line(f"{fact.name} passes from {story.who(fact.who)} to {story.who(fact.to)}.")


@tell.register
def _(fact: armour.ArmourDropped, story: Story) -> None:
    story.line(f"{story.who(fact.who)} drops {fact.name}.")


@tell.register
def _(fact: healing.WoundHealed, story: Story) -> None:
    if fact.cure in _CURES:
        story.line(_CURES[fact.cure].format(who=story.who(fact.who), part=fact.part))


@tell.register
def _(fact: healing.PartRestored, story: Story) -> None:
    revived = any(each.cure == "revived" for each in story.about(healing.WoundHealed, fact.who))
    name = story.who(fact.who)
    if revived:  # The first of its two wounds stays.
        story.line(f"That leaves {name}'s {fact.part} crippled.")
    else:
        story.line(f"{name} has their {fact.part} back.")


@tell.register
def _(fact: healing.DrawbackChanged, story: Story) -> None:
    what = "a prosthetic" if fact.prosthetic else "a new drawback"
    story.line(f"{story.who(fact.who)} has {what} for the {fact.part}: {fact.drawback}")
