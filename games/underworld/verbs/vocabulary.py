"""What the prompt offers in an UnderWorld campaign."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from scarbook.games.underworld.verbs.detailed import PAIRS, SIGNS
from scarbook.grammar.vocabulary import (
    Choice,
    Vocabulary,
    armour_of,
    in_play,
    last_clause,
    named,
    plain,
)

if TYPE_CHECKING:
    from scarbook.app import CombatantView
    from scarbook.app.reading.campaign_view import CampaignView
    from scarbook.app.underworld import FighterView, UnderworldSideView

_SCALES = ("lethal", "non-lethal")


def _weapons(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    who = cast("FighterView | None", view.find(words[0]))
    return [named(weapon.name, weapon.description) for weapon in who.weapons] if who else []


def _gear(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    who = cast("FighterView | None", view.find(words[0]))
    kept = (named(name, name) for name in (who.advantages if who else ()))
    return [*_weapons(view, words), *armour_of(view, words[0]), *kept]


def _advantages(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    who = view.find(words[0])
    return [
        named(advantage.name, advantage.name)
        for fight in view.status.fights
        for side in cast("Sequence[UnderworldSideView]", fight.sides)
        if who and any(member.id == who.id for member in side.members)
        for advantage in side.advantages
        if not advantage.spent
    ]


def _attack(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    if len(words) < 2:
        return [each for each in in_play(view, words) if each.word not in words]
    rest = [word.lower() for word in words[2:]]
    if rest[-1:] == ["with"]:
        return [*_weapons(view, words), *plain("unarmed")]
    if any(word in PAIRS for word in rest[-2:]):
        return []
    weapon = () if {"with", "unarmed"} & set(rest) else ("with", "unarmed")
    return plain(*weapon, *(word for word in PAIRS if word not in rest))


def _initiative(view: CampaignView, words: Sequence[str]) -> list[Choice]:
    if clause := last_clause(words):
        return [] if clause[-1].lower() in SIGNS else plain(*SIGNS)
    return [each for each in in_play(view, words) if each.word not in words]


def _at_risk(combatant: CombatantView) -> str | None:
    """Three levels at once kill anyone, so only those whom less would kill are named."""
    who = cast("FighterView", combatant)
    if who.near_death:
        return who.name
    brink = who.lethal.serious and who.lethal_steps and who.lethal_steps.serious_to_out == 1
    return f"{who.name} (Serious)" if brink else None


VOCABULARY = Vocabulary(
    aliases={"a": "attack", "c": "check", "h": "hit", "i": "initiative", "x": "next"},
    slots={
        "WEAPON": _weapons,
        "GEAR": _gear,
        "ADVANTAGE": _advantages,
        "by WHO": lambda view, words: in_play(view, words) if words[2:] else plain("by"),
        "PART": lambda view, words: [*plain(*_SCALES), *_gear(view, words)],
    },
    phrases={"attack": _attack, "initiative": _initiative},
    at_risk=_at_risk,
)
