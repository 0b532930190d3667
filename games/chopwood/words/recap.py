"""What a recap makes of Chopwood's facts."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.events import Event
from scarbook.domain.text.english import counted, listed
from scarbook.games.chopwood.rules import armour, combatants, healing, instinct
from scarbook.games.chopwood.rules.big_fight import AttackFailed, RoundDeclared
from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.rules.wounds import PartDestroyed, WoundTaken
from scarbook.games.chopwood.words.game import FighterView
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.views.masked import known
from scarbook.projections.words.phrases import sentence
from scarbook.projections.words.recap_notes import (
    ARMOUR,
    CLOSE_CALLS,
    FATAL,
    GRAVE,
    SCRATCH,
    Blow,
    RecapNotes,
)
from scarbook.projections.words.recap_wording import RecapWording, recount

_LEAVES = {SCRATCH: "crippled", GRAVE: "destroyed"}
_SEVERAL = re.compile(r"([^isu]s|feet|teeth|ae)$", re.IGNORECASE)
"""The name of a part such as the legs."""


class ChopwoodWording(RecapWording):
    unsaid = (
        *(Roll, RoundDeclared, AttackFailed, HitLanded, armour.ArmourHit, PartDestroyed),
        *(instinct.InstinctSpent, instinct.InstinctRestored, healing.PartRestored),
        *(combatants.BodySet, combatants.LimbChosen),
    )

    def blows(self, facts: Sequence[Event]) -> list[Blow]:
        return [_blow(hit, f) for _, hit, f in _following_hits(facts) if isinstance(f, WoundTaken)]

    def ruling(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        super().ruling(facts, notes)
        for index, hit, fact in _following_hits(facts):
            if notes.cast.party(hit.who):
                _close_call(hit, fact, facts[index:], notes)

    def regraded(self, now: Blow, was: Blow) -> str:
        if FATAL in (now.weight, was.weight):
            return ""
        verb = "were" if _SEVERAL.search(now.what) else "was"
        return f"{now.what} {verb} {_LEAVES[now.weight]}, not {_LEAVES[was.weight]}"

    def carried(self, who: CombatantView) -> list[str]:
        fighter = cast(FighterView, who)
        harm = [
            f"{listed(parts)} {state}"
            for wounds, state in ((2, "destroyed"), (1, "crippled"))
            if (parts := [part for part, count in fighter.parts.items() if count == wounds])
        ]
        fragile = [part for part in fighter.lethal_parts if fighter.parts[part]]
        said = [f"{who.name} has {counted(fighter.wounds, 'wound')}: {'; '.join(harm)}."]
        if fighter.near_death:
            said.append("Any further wound is fatal.")
        elif fragile:
            said.append(f"Another to the {listed(fragile, 'or')} is fatal.")
        return said if harm else []


def _following_hits(facts: Sequence[Event]) -> Iterator[tuple[int, HitLanded, Event]]:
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
        return blow(weight=FATAL, verb="kill", how=f" with {nth} wound to the {wound.part}")
    weight, verb = (GRAVE, "destroy") if wound.wounds > 1 else (SCRATCH, "cripple")
    return blow(weight=weight, verb=verb, joint="'s ", what=wound.part)


def _close_call(hit: HitLanded, fact: Event, later: Sequence[Event], notes: RecapNotes) -> None:
    if isinstance(fact, WoundTaken) and not fact.fatal and fact.total >= fact.limit:
        notes.mark(CLOSE_CALLS, hit.who, "came within one wound of death", weight=1)
    by_armour = isinstance(fact, armour.ArmourHit) and fact.cause == "stopped"
    if not by_armour and not isinstance(fact, instinct.InstinctSpent):
        return
    view = cast(FighterView, notes.cast.after(hit.who, notes.ruling))
    since = [each.part for each in later if isinstance(each, WoundTaken) and each.who == hit.who]
    crippled = view.parts[hit.part] > since.count(hit.part)
    if view.wounds - len(since) >= view.wound_limit or (crippled and hit.part in view.lethal_parts):
        saviour = f"the {fact.name}" if isinstance(fact, armour.ArmourHit) else "Death Instinct"
        dealer = hit.by or (hit.attacker if hit.manner != "mishap" else None)
        source = f"{notes.who(dealer)}'s blow" if dealer else f"a {hit.manner or 'blow'}"
        phrase = f"would have died of {source} to the {hit.part}, but for {saviour}"
        notes.mark(CLOSE_CALLS, hit.who, phrase, weight=2)


@recount.register
def _(fact: combatants.DieImproved, notes: RecapNotes) -> None:
    die = f"a d{fact.die}" if known(fact.die) else "a better die"
    notes.deed(fact.who, f"now fights with {die}", f"now fight with {die}")


@recount.register
def _(fact: armour.ArmourWorn, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who):
        notes.deed(fact.who, f"puts on {fact.piece.name}", f"put on {fact.piece.name}")


@recount.register
def _(fact: armour.ArmourRepaired | armour.ArmourStacked, notes: RecapNotes) -> None:
    done = "mended" if isinstance(fact, armour.ArmourRepaired) else "reinforced"
    notes.gather((done, notes.who(fact.who), fact.name), _by_what_was_done)


@recount.register
def _(fact: armour.ArmourDestroyed | armour.ArmourDropped, notes: RecapNotes) -> None:
    how = "destroyed" if isinstance(fact, armour.ArmourDestroyed) else "left behind"
    notes.mark(ARMOUR, fact.who, f"{fact.name} {how}")


@recount.register
def _(fact: healing.WoundHealed, notes: RecapNotes) -> None:
    if fact.cure != "revived" and notes.cast.party(fact.who):
        part = f"{fact.part} (“{fact.scar}”)" if fact.scar else fact.part
        done = "regrown" if fact.cure == "regrown" else "healed"
        notes.gather((done, notes.who(fact.who), part), _by_what_was_done)


def _by_what_was_done(things: list[tuple[str, str, str]]) -> str:
    """ "Healed: Jo's arms and legs; Tom's head." The GM's words for things may be one or many."""
    grouped: dict[str, dict[str, dict[str, None]]] = {}
    for done, name, thing in things:
        grouped.setdefault(done, {}).setdefault(name, {})[thing] = None
    return " ".join(
        f"{done.capitalize()}: "
        + "; ".join(f"{name}'s {listed(own)}" for name, own in owners.items())
        + "."
        for done, owners in grouped.items()
    )


@recount.register
def _(fact: healing.DrawbackChanged, notes: RecapNotes) -> None:
    if notes.cast.party(fact.who):
        what = "is fitted with a prosthetic for" if fact.prosthetic else "lives with the wound to"
        notes.say(sentence(f"{notes.who(fact.who)} {what} the {fact.part}: {fact.drawback}"))
