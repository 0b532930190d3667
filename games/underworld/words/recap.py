"""What a recap makes of UnderWorld's facts: the wounds, and the story of a bidding war."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.state import Combatant
from scarbook.domain.text.english import listed
from scarbook.games.underworld.rules import combatants, gear, healing
from scarbook.games.underworld.rules.abstract import bidding, settling, stakes
from scarbook.games.underworld.rules.detailed import attacks, initiative
from scarbook.games.underworld.rules.state import Fighter
from scarbook.games.underworld.rules.wounds import (
    KnockedOut,
    WoundEvent,
    WoundsConverted,
    WoundTaken,
)
from scarbook.games.underworld.words import phrases
from scarbook.games.underworld.words.stats import killing_side
from scarbook.games.underworld.words.views import FighterView
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.phrases import sentence
from scarbook.projections.words.recap_notes import (
    CLOSE_CALLS,
    FATAL,
    FELLED,
    GRAVE,
    SCRATCH,
    Bid,
    Blow,
    Line,
    RecapNotes,
)
from scarbook.projections.words.recap_wording import RecapWording, recount

_OUTCOMES = {
    "victory": "Victory for {winner}{goal}.",
    "mutual": "Both sides achieve their goals.",
    "partial": "A partial victory for {winner}, though neither side achieves its goal.",
    "stalemate": "A stalemate. Neither side achieves its goal.",
}


class UnderworldWording(RecapWording):
    unsaid = (
        *(Roll, attacks.AttackFailed, attacks.HitLanded, attacks.HitStopped),
        *(WoundsConverted, KnockedOut, combatants.PoolsSet),
        *(initiative.InitiativeOrdered, initiative.TurnBegan, initiative.ActedOutOfTurn),
        *(stakes.AbstractCombatChosen, stakes.AdvantageDeclared, bidding.HandsShown),
    )

    def blows(self, facts: Sequence[Event]) -> list[Blow]:
        attack = next((each for each in facts if isinstance(each, attacks.AttackThrown)), None)
        settled = next((each for each in facts if isinstance(each, settling.FightSettled)), None)
        ended = {each.who for each in facts if isinstance(each, WoundEvent) and each.final}
        return [
            _blow(each, attack, settled, ends=each.who in ended)
            for each in facts
            if isinstance(each, WoundTaken)
        ]

    def ruling(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        super().ruling(facts, notes)
        softened = any(isinstance(f, attacks.ArmourThrown) and f.effect for f in facts)
        for wound in {each.who: each for each in facts if isinstance(each, WoundEvent)}.values():
            if wound.scale != "lethal" or wound.final:
                continue
            if softened and isinstance(wound, WoundTaken) and wound.severity == "serious":
                blow = f"{notes.who(wound.dealer)}'s blow" if wound.dealer else "a blow"
                notes.mark(CLOSE_CALLS, wound.who, f"would have died of {blow}, but for armour", 2)
            elif wound.tally.on_the_brink:
                notes.mark(CLOSE_CALLS, wound.who, "came within one wound of death", 1)

    def down(self, who: Combatant) -> str | None:
        return None if cast(Fighter, who).conscious else "unconscious"

    def carried(self, who: CombatantView) -> list[str]:
        fighter = cast(FighterView, who)
        wounds = [each for each in fighter.condition if each != "unconscious"]
        states = [wounds and f"has {listed(wounds)}", not fighter.conscious and "is unconscious"]
        if not (harm := listed(each for each in states if isinstance(each, str))):
            return []
        return [f"{who.name} {harm}.", *["Any further lethal wound is fatal."] * who.near_death]


def _blow(
    wound: WoundTaken,
    attack: attacks.AttackThrown | None,
    settled: settling.FightSettled | None,
    *,
    ends: bool,
) -> Blow:
    side = killing_side(settled, wound.who) if settled and not wound.dealer else ()
    by, harm = wound.dealer or next(iter(side), None), phrases.a_wound(wound.severity, wound.scale)
    weapon = attack and attack.weapon
    article = "" if (weapon or "").lower().startswith(("the ", "a ", "an ")) else "the "
    blow = partial(
        Blow,
        fact=wound,
        who=wound.who,
        by=by,
        by_side=bool(side),
        wound=harm.removeprefix("a "),
        how=f" with {article}{weapon}" if weapon else "",
    )
    if ends and wound.scale == "lethal":
        return blow(weight=FATAL, verb="kill")
    if ends:
        return blow(weight=FELLED, verb="knock out")
    verb, joint = ("deal", " ") if by else ("leave", " with ")
    weight = SCRATCH if wound.severity == "light" else GRAVE
    return blow(weight=weight, verb=verb, joint=joint, what=harm)


@recount.register
def _(fact: gear.WeaponReadied | gear.ArmourWorn, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who):
        item = fact.weapon if isinstance(fact, gear.WeaponReadied) else fact.piece
        notes.deed(fact.who, f"takes up {item.name}", f"take up {item.name}")


@recount.register
def _(fact: gear.AdvantageKept, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who):
        notes.deed(fact.who, *[f"can now call on {fact.talent.name}"] * 2)


@recount.register
def _(fact: stakes.GoalDeclared, notes: RecapNotes) -> None:
    goal = phrases.goal(fact.goal)
    aim = goal if goal.startswith("to ") else f"for {goal}"
    notes.gather(notes.cast.side_of(fact.who, f"fights {aim}", f"fight {aim}"), _goals)


def _goals(clauses: list[str]) -> str:
    return sentence(listed(clauses))


def _in_one_breath(clauses: list[str]) -> str:
    return sentence("; ".join(clauses))


@recount.register
def _(fact: bidding.TokenFlipped, notes: RecapNotes) -> None:
    name = notes.who(fact.who)
    notes.gather(f"{name} calls on {fact.name}", _in_one_breath)
    whose = "their own" if fact.token_side == fact.side else "the other side's"
    turn = sentence(
        f"{name} calls on {fact.name}, and turns {whose} {fact.token} token to {fact.face}"
    )
    helped = fact.token_side if fact.face == "heads" else 1 - fact.token_side
    notes.bids.append(Bid(helped, Line(turn, (notes.ruling,))))


@recount.register
def _(fact: settling.FightSettled, notes: RecapNotes) -> None:
    best = fact.hands[fact.winner or 0]
    goal = best.goal and f", whose goal was {phrases.goal(best.goal)}"
    winner = notes.cast.call(best.members) or "the other side"
    notes.verdict = Line(_OUTCOMES[fact.outcome].format(winner=winner, goal=goal), (notes.ruling,))


@recount.register
def _(fact: settling.FightLeftUnsettled, notes: RecapNotes) -> None:
    notes.verdict = Line("The fight ends unsettled.", (notes.ruling,))


@recount.register
def _(fact: settling.DamageSuggested, notes: RecapNotes) -> None:
    if fact.verdict == "spared":
        notes.deed(fact.who, "is spared", "are spared")


@recount.register
def _(fact: healing.Woke, notes: RecapNotes) -> None:
    notes.deed(fact.who, "comes round", "come round")


@recount.register
def _(fact: healing.WoundHealed, notes: RecapNotes) -> None:
    if fact.cure == "healed" and notes.cast.party(fact.who):
        wound = phrases.a_wound(fact.severity, fact.scale)
        notes.gather((notes.who(fact.who), wound, fact.scar), _healed)


def _healed(wounds: list[tuple[str, str, str | None]]) -> str:
    patients: dict[str, list[str]] = {}
    for name, wound, scar in wounds:
        patients.setdefault(name, []).append(f"{wound} (“{scar}”)" if scar else wound)
    plain = {name: not any(scar for who, _, scar in wounds if who == name) for name in patients}
    return " ".join(
        f"{name} is healed of {f'{len(own)} wounds' if own[1:] and plain[name] else listed(own)}."
        for name, own in patients.items()
    )
