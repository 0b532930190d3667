"""Abstract combat in words. After each throw and flip, the table is shown both sides' hands."""

from itertools import groupby

from scarbook.domain.text.english import listed
from scarbook.games.underworld.rules.abstract import bidding, settling, stakes
from scarbook.games.underworld.words import phrases
from scarbook.projections.words.narration import Story, tell

_OUTCOMES = {
    "victory": "Victory for {winner}{goal}.",
    "mutual": "A mutual outcome: both sides achieve their goals.",
    "partial": "A partial victory for {winner}. Neither side achieves its goal.",
    "stalemate": "A stalemate. Neither side achieves its goal.",
}
_VERDICTS = {
    "spared": "Spared {wound}: {who}.",
    "not applied": "Suggested, and not applied: {wound} for {who}.",
}


@tell.register
def _(fact: stakes.AbstractCombatChosen, story: Story) -> None:
    story.more("It is fought in abstract combat.")


@tell.register
def _(fact: stakes.GoalDeclared, story: Story) -> None:
    story.line(f"The goal of {story.who(fact.who)}'s side is {phrases.goal(fact.goal)}.")


@tell.register
def _(fact: stakes.GoalInOwnWords, story: Story) -> None:
    story.more(
        "That is in your own words, so it is not lethal. "
        "Only `kill`, `knockout`, `capture` and `subdue`, each alone, have an effect."
    )


@tell.register
def _(fact: stakes.AdvantageDeclared, story: Story) -> None:
    story.line(f"{story.who(fact.who)}'s side has an advantage: {fact.name}.")


@tell.register
def _(fact: bidding.TokensThrown, story: Story) -> None:
    story.gather(f"{story.who(fact.who)}'s side throws {fact.tokens}", _throws)


def _throws(throws: list[str]) -> str:
    return f"{', and '.join(throws)}."


@tell.register
def _(fact: bidding.TokenFlipped, story: Story) -> None:
    whose = "their own" if fact.token_side == fact.side else "the other side's"
    story.line(
        f"{story.who(fact.who)} spends {fact.name}, "
        f"and turns {whose} {fact.token} token to {fact.face}."
    )


@tell.register
def _(fact: bidding.HandsShown, story: Story) -> None:
    for hand in fact.hands:
        unspent = [each.name for each in hand.unspent]
        story.line(phrases.hand(_side(hand, story), hand.tokens, unspent if hand.members else None))


@tell.register
def _(fact: settling.FightSettled, story: Story) -> None:
    best = fact.hands[fact.winner or 0]
    winner = _side(best, story) if best.members else "the other side"
    goal = best.goal and f", whose goal was {phrases.goal(best.goal)}"
    story.line(_OUTCOMES[fact.outcome].format(winner=winner, goal=goal))
    story.more(f"The tokens stand at {' against '.join(hand.tokens for hand in fact.hands)}.")


@tell.register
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


@tell.register
def _(fact: settling.FightLeftUnsettled, story: Story) -> None:
    story.more("It was not settled, so it has no outcome and does no damage.")


def _side(hand: bidding.Hand, story: Story) -> str:
    return phrases.side_name([story.who(who) for who in hand.members])
