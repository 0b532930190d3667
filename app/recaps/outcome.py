"""How a fight came out, and where it turned."""

from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction

from scarbook.app.recaps.cast import SceneCast
from scarbook.app.recaps.line_up import LineUp
from scarbook.domain.text.phrases import sentence
from scarbook.projections.words.recap_notes import GRAVE, Bid, Line, Struck

_FEW_MOOKS = 3
"""In a larger gang, the loss of one turns nothing."""


def victor(end: LineUp) -> int | None:
    """The side that the GM or the rules named, or that is left alone on the field."""
    left = {end.sides[who] for who in end.standing}
    return end.winner if end.winner is not None else left.pop() if len(left) == 1 else None


def outcome(
    end: LineUp,
    fighters: Collection[str],
    cast: SceneCast,
    verdict: Line | None,
    *,
    players: bool,
    broken_off: bool,
) -> str:
    """Players are told who stands, and never that no one else does: the hidden may."""
    standing, ended = end.standing, end.fight.state == "ended"
    winners = [who for who in standing if end.sides[who] == end.winner]
    if verdict:
        result = verdict.text
    elif end.winner is not None:
        result = cast.they(winners, "wins", "win") if winners else _fallen_winners(end, cast)
    elif not ended and (victor(end) is None or players):
        result = "The fight is broken off" if broken_off else "The fight is not over"
    elif victor(end) is not None and not players:
        result = cast.they(standing, "holds the field", "hold the field")
    elif standing:
        result = f"It ends with {cast.call(standing)} still standing"
    else:
        result = "The fight ends" if players else "No one is left standing"
    fates: dict[str, list[str]] = {}
    for who in fighters:
        if (fate := end.fates.get(who)) and fate != "retired":
            fates.setdefault(fate, []).append(who)
    clauses, said = list[str](), set[str]()
    for fate, ids in sorted(fates.items()):
        one, several = ("has", "have") if fate in ("fled", "yielded") else ("is", "are")
        names = cast.call(ids)
        subject = "another" if names in said and len(ids) == 1 else names
        clauses.append(f"{subject} {several if ids[1:] else one} {fate}")
        said = {names}
    losses = "; ".join(clauses)
    return " ".join(map(sentence, filter(None, (result, losses))))


def _fallen_winners(end: LineUp, cast: SceneCast) -> str:
    known = next((who for who, side in end.sides.items() if side == end.winner), None)
    return cast.side_of(known, "wins", "win") if known else "The other side wins"


def turning_blow(blows: Sequence[Struck], end: LineUp, cast: SceneCast) -> Struck | None:
    """The heaviest blow for the side that came out ahead, by or to the party, before the last.

    One wound means more to a lone fighter than to a gang, and a scratch turns nothing.
    """
    sizes = Counter(end.sides.values())
    blows = [each for each in blows if each.blow.who in end.sides]

    def harm(each: Struck) -> Fraction:
        return Fraction(each.blow.weight, sizes[end.sides[each.blow.who]])

    taken = {s: sum(harm(e) for e in blows if end.sides[e.blow.who] == s) for s in sorted(sizes)}
    ahead = min(taken, key=taken.__getitem__, default=0) if victor(end) is None else victor(end)
    candidates = [
        each
        for each in blows
        if each.blow.weight >= GRAVE and each.ruling != blows[-1].ruling
        if end.sides[each.blow.who] != ahead
        if cast.party(each.blow.who) or cast.party(each.blow.by or "")
        if not cast.mook(each.blow.who) or sizes[end.sides[each.blow.who]] <= _FEW_MOOKS
    ]
    return max(candidates, key=harm, default=None)


def turning_bid(bids: Sequence[Bid], end: LineUp, cast: SceneCast) -> Line | None:
    """The winners' last, if the party had a stake."""
    theirs = [bid.line for bid in bids if bid.side == end.winner]
    return theirs[-1] if theirs and any(map(cast.party, end.sides)) else None
