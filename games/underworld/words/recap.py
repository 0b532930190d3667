"""What a recap makes of UnderWorld: blows, close calls, and the harm that is carried on."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from scarbook.games import kit
from scarbook.games.kit import words
from scarbook.games.kit.text import listed
from scarbook.games.kit.words import Blow, CombatantView, RecapNotes
from scarbook.games.underworld.rules.abstract.settling import FightSettled
from scarbook.games.underworld.rules.detailed import attacks
from scarbook.games.underworld.rules.state import Fighter
from scarbook.games.underworld.rules.wounds import WoundEvent, WoundTaken
from scarbook.games.underworld.words import phrases
from scarbook.games.underworld.words.views import FighterView


def settlement(facts: Sequence[kit.Event]) -> FightSettled | None:
    return next((each for each in facts if isinstance(each, FightSettled)), None)


def killing_side(settled: FightSettled | None, victim: str) -> tuple[str, ...]:
    """The tokens don't say which member of a side struck, so it is all of them."""
    hands = settled.hands if settled else ()
    return next((hand.members for hand in hands if victim not in hand.members), ())


def blows(facts: Sequence[kit.Event]) -> list[Blow]:
    weapon = next((each.weapon for each in facts if isinstance(each, attacks.AttackThrown)), None)
    article = "" if (weapon or "").lower().startswith(("the ", "a ", "an ")) else "the "
    how, settled = f" with {article}{weapon}" if weapon else "", settlement(facts)
    ended = {each.who for each in facts if isinstance(each, WoundEvent) and each.final}
    wounds = (each for each in facts if isinstance(each, WoundTaken))
    return [_blow(each, how, settled, ends=each.who in ended) for each in wounds]


def _lived_through(facts: Sequence[kit.Event]) -> Iterator[tuple[WoundEvent, tuple[str, ...]]]:
    """Each one's last lethal wound, and the armour without which it would have killed outright."""
    throws = (each for each in facts if isinstance(each, attacks.ArmourThrown) and each.effect)
    softened = {each.who: each.pieces for each in throws}
    for wound in {each.who: each for each in facts if isinstance(each, WoundEvent)}.values():
        if wound.scale == "lethal" and not wound.final:
            is_serious = isinstance(wound, WoundTaken) and wound.severity == "serious"
            yield wound, softened.get(wound.who, ()) if is_serious else ()


def lives_saved(
    facts: Sequence[kit.Event], after: Callable[[str], CombatantView]
) -> Iterator[tuple[str, str]]:
    for wound, pieces in _lived_through(facts):
        worn = after(wound.who).armour if pieces else ()
        yield from ((wound.who, each.name) for each in worn if each.id in pieces)


def close_calls(facts: Sequence[kit.Event], notes: RecapNotes) -> None:
    for wound, pieces in _lived_through(facts):
        if pieces:
            blow = f"{notes.who(wound.dealer)}'s blow" if wound.dealer else "a blow"
            notes.mark(
                words.CLOSE_CALLS, wound.who, f"would have died of {blow}, but for armour", 2
            )
        elif wound.tally.on_the_brink:
            notes.mark(words.CLOSE_CALLS, wound.who, "came within one wound of death", 1)


def down(who: kit.Combatant) -> str | None:
    return None if cast(Fighter, who).conscious else "unconscious"


def carried(who: CombatantView) -> list[str]:
    fighter = cast(FighterView, who)
    wounds = [each for each in fighter.condition if each != "unconscious"]
    states = [wounds and f"has {listed(wounds)}", not fighter.conscious and "is unconscious"]
    if not (harm := listed(each for each in states if isinstance(each, str))):
        return []
    return [f"{who.name} {harm}.", *["Any further lethal wound is fatal."] * who.near_death]


def _blow(wound: WoundTaken, how: str, settled: FightSettled | None, *, ends: bool) -> Blow:
    side = () if wound.dealer else killing_side(settled, wound.who)
    by, harm = wound.dealer or next(iter(side), None), phrases.a_wound(wound.severity, wound.scale)
    name = harm.removeprefix("a ")
    blow = partial(Blow, fact=wound, who=wound.who, by=by, by_side=bool(side), wound=name, how=how)
    if ends and wound.scale == "lethal":
        return blow(weight=words.FATAL, verb="kill")
    if ends:
        return blow(weight=words.FELLED, verb="knock out")
    verb, joint = ("deal", " ") if by else ("leave", " with ")
    weight = words.SCRATCH if wound.severity == "light" else words.GRAVE
    return blow(weight=weight, verb=verb, joint=joint, what=harm)
