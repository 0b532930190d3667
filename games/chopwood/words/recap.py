"""What a recap makes of Chopwood: blows, close calls, and the harm that is carried on."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from scarbook.games import kit
from scarbook.games.chopwood.rules import armour, instinct
from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.rules.wounds import WoundTaken
from scarbook.games.chopwood.words.views import FighterView
from scarbook.games.kit import words
from scarbook.games.kit.text import counted, listed
from scarbook.games.kit.words import Blow, CombatantView, RecapNotes

_LEAVES = {words.SCRATCH: "crippled", words.GRAVE: "destroyed"}
_SEVERAL = re.compile(r"([^isu]s|feet|teeth|ae)$", re.IGNORECASE)
"""The name of a part such as the legs."""


def blows(facts: Sequence[kit.Event]) -> list[Blow]:
    return [_blow(hit, f) for _, hit, f in _following_hits(facts) if isinstance(f, WoundTaken)]


def close_calls(facts: Sequence[kit.Event], notes: RecapNotes) -> None:
    for index, hit, fact in _following_hits(facts):
        if notes.cast.party(hit.who):
            _close_call(hit, fact, facts[index:], notes)


def lives_saved(
    facts: Sequence[kit.Event], after: Callable[[str], CombatantView]
) -> Iterator[tuple[str, str]]:
    for index, hit, fact in _following_hits(facts):
        by_armour = isinstance(fact, armour.ArmourHit) and fact.cause == "stopped"
        if by_armour and _was_deadly(hit, facts[index:], after(hit.who)):
            yield hit.who, cast(armour.ArmourHit, fact).name


def regraded(now: Blow, was: Blow) -> str:
    if words.FATAL in (now.weight, was.weight):
        return ""
    verb = "were" if _SEVERAL.search(now.what) else "was"
    return f"{now.what} {verb} {_LEAVES[now.weight]}, not {_LEAVES[was.weight]}"


def carried(who: CombatantView) -> list[str]:
    fighter = cast(FighterView, who)
    harm = [
        f"{listed(parts)} {state}"
        for wounds, state in ((2, "destroyed"), (1, "crippled"))
        if (parts := [part for part, count in fighter.parts.items() if count == wounds])
    ]
    fragile = [part for part in fighter.lethal_parts if fighter.parts[part]]
    has = counted(total := sum(fighter.parts.values()), "wound")
    has += f" ({fighter.wounds} towards the limit)" * (total != fighter.wounds)
    said = [f"{who.name} has {has}: {'; '.join(harm)}."]
    if fighter.near_death:
        said.append("Any further wound is fatal.")
    elif fragile:
        said.append(f"Another to the {listed(fragile, 'or')} is fatal.")
    return said if harm else []


def _following_hits(facts: Sequence[kit.Event]) -> Iterator[tuple[int, HitLanded, kit.Event]]:
    """Each fact with its place, and the last hit before it."""
    hit = None
    for index, fact in enumerate(facts):
        if isinstance(fact, HitLanded):
            hit = fact
        elif hit:
            yield index, hit, fact


def _blow(hit: HitLanded, wound: WoundTaken) -> Blow:
    blow = partial(
        Blow,
        fact=wound,
        who=wound.who,
        by=wound.dealer,
        source=hit.manner or "blow",
        wound=f"wound to the {wound.part}",
    )
    if wound.fatal:
        nth = "a last" if wound.total > wound.limit else "a second"
        return blow(weight=words.FATAL, verb="kill", how=f" with {nth} wound to the {wound.part}")
    weight, verb = (words.GRAVE, "destroy") if wound.wounds > 1 else (words.SCRATCH, "cripple")
    return blow(weight=weight, verb=verb, joint="'s ", what=wound.part)


def _close_call(
    hit: HitLanded, fact: kit.Event, later: Sequence[kit.Event], notes: RecapNotes
) -> None:
    if isinstance(fact, WoundTaken) and not fact.fatal and fact.total >= fact.limit:
        notes.mark(words.CLOSE_CALLS, hit.who, "came within one wound of death", weight=1)
    by_armour = isinstance(fact, armour.ArmourHit) and fact.cause == "stopped"
    if not by_armour and not isinstance(fact, instinct.InstinctSpent):
        return
    if _was_deadly(hit, later, notes.cast.after(hit.who, notes.ruling)):
        saviour = f"the {fact.name}" if isinstance(fact, armour.ArmourHit) else "Death Instinct"
        source = f"{notes.who(hit.dealer)}'s blow" if hit.dealer else f"a {hit.manner or 'blow'}"
        phrase = f"would have died of {source} to the {hit.part}, but for {saviour}"
        notes.mark(words.CLOSE_CALLS, hit.who, phrase, weight=2)


def _was_deadly(hit: HitLanded, later: Sequence[kit.Event], after: CombatantView) -> bool:
    """Whether a hit that was stopped would have killed. `later` is the rest of its ruling."""
    view = cast(FighterView, after)
    since = [each.part for each in later if isinstance(each, WoundTaken) and each.who == hit.who]
    crippled = view.parts.get(hit.part, 0) > since.count(hit.part)
    is_last = view.wounds - len(since) >= view.wound_limit
    return is_last or (crippled and hit.part in view.lethal_parts)
