"""What a recap makes of UnderWorld's facts: a sentence an attack, and each bid of a bidding war."""

from collections.abc import Sequence
from typing import cast

from scarbook.domain.decider.messages import Event
from scarbook.domain.shared.tags import TagEvent
from scarbook.domain.text.english import listed
from scarbook.domain.underworld import combatants, gear, healing
from scarbook.domain.underworld.abstract import bidding, stakes
from scarbook.domain.underworld.abstract.settling import (
    DamageSuggested,
    FightLeftUnsettled,
    FightSettled,
)
from scarbook.domain.underworld.coins import CheckThrown
from scarbook.domain.underworld.detailed import initiative
from scarbook.domain.underworld.fight import TOKENS
from scarbook.projections.underworld import phrases
from scarbook.projections.underworld.recap_blows import blows_in
from scarbook.projections.underworld.views import FighterView
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.views.masked import known
from scarbook.projections.words.phrases import by_owner, roll_call, they
from scarbook.projections.words.recap_notes import HEALING, INJURIES, FightResult, Line, RecapNotes
from scarbook.projections.words.recap_wording import RecapWording, recount, untold

_OUTCOMES = {
    "victory": "Victory for {winner}, whose goal was {goal}.",
    "mutual": "Both sides achieve their goals.",
    "partial": "A partial victory for {winner}, though neither side achieves its goal.",
    "stalemate": "A stalemate. Neither side achieves its goal.",
}


class UnderworldWording(RecapWording):
    def ruling(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        blows, others = blows_in(facts)
        for fact in others:
            if not isinstance(fact, TagEvent):
                recount(fact, notes)
        for blow in blows:
            blow.tell(notes)
        for fact in others:
            if isinstance(fact, TagEvent):
                recount(fact, notes)

    def down(self, who: CombatantView) -> str | None:
        return None if cast(FighterView, who).conscious else "unconscious"

    def carried(self, who: CombatantView) -> list[str]:
        return []  # The peril counts the wounds on both scales, and armour doesn't wear.


for _bookkeeping in (
    initiative.InitiativeThrown,
    initiative.TurnBegan,
    initiative.ActedOutOfTurn,
    stakes.AbstractCombatChosen,
    bidding.HandsShown,
):
    recount.register(_bookkeeping, untold)


@recount.register
def _(fact: combatants.PoolsSet, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who) and known(fact.attack):
        coins = f"attack {fact.attack}, defence {fact.defence} and initiative {fact.initiative}"
        notes.say(f"{notes.who(fact.who)} now has {coins}.")


@recount.register
def _(fact: gear.WeaponReadied | gear.ArmourWorn, notes: RecapNotes) -> None:
    if not notes.is_extra(fact.who):
        item = fact.weapon if isinstance(fact, gear.WeaponReadied) else fact.piece
        notes.gather((notes.who(fact.who), item.name), _equipped)


@recount.register
def _(fact: gear.AdvantageKept, notes: RecapNotes) -> None:
    if not notes.is_extra(fact.who):
        notes.gather((notes.who(fact.who), fact.talent.name), _gifted)


def _gifted(talents: list[tuple[str, str]]) -> str:
    return f"{by_owner(talents, 'can always call on', 'on')}."


def _equipped(items: list[tuple[str, str]]) -> str:
    return f"{by_owner(items, 'is equipped with', 'with')}."


@recount.register
def _(fact: CheckThrown, notes: RecapNotes) -> None:
    notes.say(f"{notes.who(fact.who)} {'passes' if fact.passed else 'fails'} a check.")


@recount.register
def _(fact: initiative.InitiativeOrdered, notes: RecapNotes) -> None:
    for first in phrases.places(fact.order)[:1]:
        names = [notes.who(each.who) for each in first]
        notes.say(f"{they(names, 'is', 'are')} quickest off the mark.")


@recount.register
def _(fact: stakes.GoalDeclared, notes: RecapNotes) -> None:
    notes.fought = True
    notes.gather((notes.who(fact.who), phrases.goal(fact.goal)), _goals)


def _goals(goals: list[tuple[str, str]]) -> str:
    (name, goal), *others = goals
    rest = "".join(f"; of {name}'s, {goal}" for name, goal in others)
    return f"The goal of {name}'s side is {goal}{rest}."


@recount.register
def _(fact: stakes.AdvantageDeclared, notes: RecapNotes) -> None:
    notes.fought = True
    notes.gather((notes.who(fact.who), fact.name), _advantages)


def _advantages(held: list[tuple[str, str]]) -> str:
    return f"{by_owner(held, 'can call on', 'on')}."


@recount.register
def _(fact: bidding.TokensThrown, notes: RecapNotes) -> None:
    heads = [token for token, face in zip(TOKENS, fact.tokens, strict=True) if face == "H"]
    thrown = f"heads for {listed(heads)}" if heads else "three tails"
    notes.gather(f"{notes.who(fact.who)}'s side has {thrown}", _thrown)


def _thrown(sides: list[str]) -> str:
    return f"The tokens fall: {'; '.join(sides)}."


@recount.register
def _(fact: bidding.TokenFlipped, notes: RecapNotes) -> None:
    notes.fought = True
    own, gained = fact.token_side == fact.side, fact.face == "heads"
    whose = "their own" if own else "the other side's"
    clause = (
        f"{notes.who(fact.who)} calls on {fact.name}, "
        f"and turns {whose} {fact.token} token to {fact.face}"
    )
    reach = gained and own and "T" not in fact.tokens
    notes.say(f"{clause}{': all three are heads' if reach else ''}.")
    notes.bid(fact.token_side if gained else 1 - fact.token_side, clause)


@recount.register
def _(fact: FightSettled, notes: RecapNotes) -> None:
    best = fact.hands[fact.winner or 0]
    winner = roll_call(map(notes.who, best.members)) or "the other side"
    outcome = _OUTCOMES[fact.outcome].format(winner=winner, goal=phrases.goal(best.goal))
    notes.verdict = FightResult(Line(outcome, (notes.ruling,)), fact.winner)
    notes.say("The bidding ends.")


@recount.register
def _(fact: FightLeftUnsettled, notes: RecapNotes) -> None:
    notes.verdict = FightResult(Line("The fight ends unsettled.", (notes.ruling,)), None)


@recount.register
def _(fact: DamageSuggested, notes: RecapNotes) -> None:
    if fact.verdict == "spared":
        notes.gather(notes.who(fact.who), _spared)


def _spared(names: list[str]) -> str:
    return f"{they(names, 'is', 'are')} spared."


@recount.register
def _(fact: healing.WoundHealed, notes: RecapNotes) -> None:
    notes.unmark(INJURIES, fact.who, fact.wound)
    if fact.cure not in ("woken", "revived"):
        wound = phrases.a_wound(fact.severity, fact.scale)
        notes.say(f"{notes.who(fact.who)} is healed of {wound}.")
        if fact.scar:
            notes.mark(HEALING, fact.who, f"a scar, “{fact.scar}”")
