"""What the prompt offers in a Chopwood campaign."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from scarbook.games.chopwood.verbs.attacks import WORDS
from scarbook.grammar.vocabulary import (
    Choice,
    Vocabulary,
    armour_of,
    in_play,
    last_clause,
    latest_rulings,
    named,
    plain,
)

if TYPE_CHECKING:
    from scarbook.app import CombatantView
    from scarbook.app.chopwood import FighterView
    from scarbook.app.reading.campaign_view import CampaignView

_STATES = ("", "crippled", "destroyed")
_NEED_A_ROLLER = ("with", "plus", "minus")
_BEFORE_A_NUMBER = ("save", "instinct", "plus", "minus")


def _parts(view: CampaignView, typed: str, *, destroyed: bool = False) -> list[Choice]:
    who = cast("FighterView | None", view.find(typed))
    return [
        named(part, f"{_STATES[wounds]} {'lethal' * (part in who.lethal_parts)}".strip())
        for part, wounds in (who.parts.items() if who else ())
        if who and (destroyed or wounds < 2)
    ]


def _own_parts(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    return _parts(view, words[0], destroyed=True) if words else []


def _attack_words(
    view: CampaignView, rest: list[str], who: str | None, target: str
) -> list[Choice]:
    """What may follow the part aimed at. A `hit` has no `who`."""
    last = rest[-1].lower() if rest else ""
    if last == "with":
        return _parts(view, who or "")
    if last == "on":
        return armour_of(view, target)
    if last == "by":
        return in_play(view, rest)
    if last in _BEFORE_A_NUMBER:
        return []
    fitting = (word for word in WORDS if who or word not in _NEED_A_ROLLER)
    return plain(*(word for word in fitting if word not in rest))


def _duel(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    clause, opponent = last_clause(words), words[0] if "," in words else ""
    if not clause:
        return [each for each in in_play(view, words) if each.word != opponent]
    if len(clause) > 1:
        return _attack_words(view, clause[2:], clause[0], opponent)
    if opponent:
        return _parts(view, opponent)
    # The opponent is not named yet, so any other fighter's parts may be meant.
    fighter = view.find(clause[0])
    others = (each for each in view.status.combatants if not fighter or each.id != fighter.id)
    return [named(part) for each in others for part in cast("FighterView", each).parts]


def _round(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    clause = last_clause(words)
    if len(clause) < 2:
        attackers = {then for now, then in zip([",", *words], words, strict=False) if now == ","}
        return [each for each in in_play(view, words) if each.word not in (clause or attackers)]
    if len(clause) == 2:
        return _parts(view, clause[1])
    return _attack_words(view, clause[3:], clause[0], clause[1])


def _hit(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    if len(words) < 2:
        return _parts(view, words[0]) if words else in_play(view, words)
    return _attack_words(view, list(words[2:]), None, words[0])


def _fix(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    if len(words) < 2:
        return in_play(view, words) if words else latest_rulings(view, words)
    return _attack_words(view, list(words[2:]), words[1], "")


def _why(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    if not words:
        return in_play(view, words)
    return [*_own_parts(view, words), *armour_of(view, words[0])] if len(words) == 1 else []


def _at_risk(combatant: CombatantView) -> str | None:
    """A crippled lethal part is one wound from death too, if the wound is there."""
    who = cast("FighterView", combatant)
    if who.near_death:
        return who.name
    fragile = [part for part in who.lethal_parts if who.parts[part]]
    return f"{who.name} ({'/'.join(fragile)})" if fragile else None


VOCABULARY = Vocabulary(
    aliases={"d": "duel", "r": "round", "h": "hit"},
    slots={
        "PART": _own_parts,
        "LIMB": _own_parts,
        "PIECE": lambda view, words: armour_of(view, words[0]),
        "DIE": lambda view, words: plain("d4", "d6", "d8", "d10", "d12", "d20"),
    },
    phrases={"duel": _duel, "round": _round, "hit": _hit, "fix": _fix, "why": _why},
    at_risk=_at_risk,
)
