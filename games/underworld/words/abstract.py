"""The tellings of abstract combat. After each throw and flip, the table is shown both hands."""

from collections.abc import Callable, Sequence
from itertools import groupby

from scarbook.games.kit.text import listed, sentence
from scarbook.games.kit.words import Bid, Line, RecapNotes, Story, adds, says, tell, untold
from scarbook.games.underworld.rules.abstract import bidding, settling, stakes
from scarbook.games.underworld.words import phrases

_OUTCOMES = {
    "victory": "Victory for {winner}{goal}.",
    "mutual": "A mutual outcome: both sides achieve their goals.",
    "partial": "A partial victory for {winner}. Neither side achieves its goal.",
    "stalemate": "A stalemate. Neither side achieves its goal.",
}
_IN_A_RECAP = _OUTCOMES | {
    "mutual": "Both sides achieve their goals.",
    "partial": "A partial victory for {winner}, though neither side achieves its goal.",
}
_OWN_WORDS = (
    "That is in your own words, so it is not lethal. "
    "Only `kill`, `knockout`, `capture` and `subdue`, each alone, have an effect."
)
_VERDICTS = {
    "spared": "Spared {wound}: {who}.",
    "not applied": "Suggested, and not applied: {wound} for {who}.",
}


tell.register(stakes.AbstractCombatChosen, adds("It is fought in abstract combat."), recap=untold)


def _fights_for(fact: stakes.GoalDeclared, notes: RecapNotes) -> None:
    goal = phrases.goal(fact.goal)
    aim = goal if goal.startswith("to ") else f"for {goal}"
    notes.gather(notes.cast.side_of(fact.who, f"fights {aim}", f"fight {aim}"), _goals)


def _goals(clauses: list[str]) -> str:
    return sentence(listed(clauses))


@tell.register(recap=_fights_for)
def _(fact: stakes.GoalDeclared, story: Story) -> None:
    story.line(f"The goal of {story.who(fact.who)}'s side is {phrases.goal(fact.goal)}.")


tell.register(stakes.GoalInOwnWords, adds(_OWN_WORDS))
tell.register(
    stakes.AdvantageDeclared, says("{who}'s side has an advantage: {name}."), recap=untold
)


@tell.register(recap=untold)
def _(fact: bidding.TokensThrown, story: Story) -> None:
    story.gather(f"{story.who(fact.who)}'s side throws {fact.tokens}", _throws)


def _throws(throws: list[str]) -> str:
    return f"{', and '.join(throws)}."


def _turns(fact: bidding.TokenFlipped) -> str:
    whose = "their own" if fact.token_side == fact.side else "the other side's"
    return f"turns {whose} {fact.token} token to {fact.face}"


def _calls_on(fact: bidding.TokenFlipped, notes: RecapNotes) -> None:
    calls = f"{notes.who(fact.who)} calls on {fact.name}"
    notes.gather(calls, _in_one_breath)
    helped = fact.token_side if fact.face == "heads" else 1 - fact.token_side
    notes.bids.append(Bid(helped, Line(sentence(f"{calls}, and {_turns(fact)}"), (notes.ruling,))))


def _in_one_breath(clauses: list[str]) -> str:
    return sentence("; ".join(clauses))


@tell.register(recap=_calls_on)
def _(fact: bidding.TokenFlipped, story: Story) -> None:
    story.line(f"{story.who(fact.who)} spends {fact.name}, and {_turns(fact)}.")


@tell.register(recap=untold)
def _(fact: bidding.HandsShown, story: Story) -> None:
    for hand in fact.hands:
        unspent = [each.name for each in hand.unspent]
        side = _side(hand.members, story)
        story.line(phrases.hand(side, hand.tokens, unspent if hand.members else None))


def _outcome(form: str, fact: settling.FightSettled, call: Callable[[Sequence[str]], str]) -> str:
    best = fact.hands[fact.winner or 0]
    goal = best.goal and f", whose goal was {phrases.goal(best.goal)}"
    return form.format(winner=call(best.members) if best.members else "the other side", goal=goal)


def _settled(fact: settling.FightSettled, notes: RecapNotes) -> None:
    notes.conclude(_outcome(_IN_A_RECAP[fact.outcome], fact, notes.cast.call))


@tell.register(recap=_settled)
def _(fact: settling.FightSettled, story: Story) -> None:
    story.line(_outcome(_OUTCOMES[fact.outcome], fact, lambda members: _side(members, story)))
    story.more(f"The tokens stand at {' against '.join(hand.tokens for hand in fact.hands)}.")


def _spared(fact: settling.DamageSuggested, notes: RecapNotes) -> None:
    if fact.verdict == "spared":
        notes.deed(fact.who, "is spared", "are spared")


@tell.register(recap=_spared)
def _(fact: settling.DamageSuggested, story: Story) -> None:
    # Damage that is applied is told by the wound that follows.
    if fact.verdict in _VERDICTS:
        wound = phrases.a_wound(fact.severity, fact.scale)
        story.gather((_VERDICTS[fact.verdict], wound, story.who(fact.who)), _suggestions)


def _suggestions(suggestions: list[tuple[str, str, str]]) -> str:
    return " ".join(
        sentence.format(wound=wound, who=listed(each[2] for each in alike))
        for (sentence, wound), alike in groupby(suggestions, key=lambda each: each[:2])
    )


tell.register(
    settling.FightLeftUnsettled,
    adds("It was not settled, so it has no outcome and does no damage."),
    recap=lambda _, notes: notes.conclude("The fight ends unsettled."),
)


def _side(members: Sequence[str], story: Story) -> str:
    return phrases.side_name([story.who(who) for who in members])
