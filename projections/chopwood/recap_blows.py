"""An exchange or a round as a story: a sentence a blow, with what it cost and what it prevented."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from scarbook.domain.chopwood.armour import ArmourDestroyed, ArmourHit
from scarbook.domain.chopwood.attacks import FightDieRolled
from scarbook.domain.chopwood.big_fight import AttackFailed
from scarbook.domain.chopwood.hits import HitLanded
from scarbook.domain.chopwood.instinct import InstinctRolled, InstinctSpent
from scarbook.domain.chopwood.saves import SaveRolled
from scarbook.domain.chopwood.wounds import PartDestroyed, WoundTaken
from scarbook.domain.shared.combatants import Died
from scarbook.domain.text.english import listed
from scarbook.projections.chopwood.game import FighterView
from scarbook.projections.views.masked import known
from scarbook.projections.words.phrases import roll_call, they
from scarbook.projections.words.recap_notes import (
    ARMOUR,
    CLOSE_CALLS,
    INJURIES,
    Facts,
    RecapNotes,
    Topic,
)
from scarbook.projections.words.recap_wording import mark_death

INSTINCTS = Topic(60, "Death Instinct", living_only=True)

CONSEQUENCES = (
    SaveRolled,
    ArmourHit,
    ArmourDestroyed,
    InstinctRolled,
    InstinctSpent,
    WoundTaken,
    PartDestroyed,
    Died,
)


@dataclass(kw_only=True)
class BlowFacts(Facts):
    """A hit, with the facts that followed from it."""

    hit: HitLanded


@dataclass
class FightingFacts:
    """The fighting in one ruling, in the order in which it was resolved."""

    notes: RecapNotes
    rolls: Sequence[FightDieRolled]
    blows: Sequence[BlowFacts]
    failures: Sequence[AttackFailed]

    def tell(self) -> None:
        notes = self.notes
        notes.fought = True
        if len(self.rolls) == len(self.blows) == 2:
            one, other = (blow.hit for blow in self.blows)
            if (one.who, one.attacker) == (other.attacker, other.who):
                notes.say(f"{notes.who(other.who)} and {notes.who(one.who)} trade blows.")
        # Escapes by instinct are all alike, so several share a sentence.
        escapes = [b for b in self.blows if b.one(InstinctSpent) and not b.one(ArmourHit)]
        together = {id(blow) for blow in escapes} if len(escapes) > 1 else set()
        if together:
            saved = roll_call(notes.who(blow.hit.who) for blow in escapes)
            notes.say(f"Only Death Instinct saves {saved}.")
        for index, blow in enumerate(self.blows):
            if id(blow) not in together:
                notes.say(self._sentence(index))
            self._mark(blow, later=self.blows[index + 1 :])
        told = {failure.who for blow in self.blows if (failure := self._prevented_by(blow))}
        for failure in sorted(self.failures, key=lambda each: each.reason == "outrolled"):
            if failure.who not in told:
                notes.gather(notes.who(failure.who), _FAILURES[failure.reason])
        wounds = {wound.who: wound for blow in self.blows for wound in blow.all(WoundTaken)}
        for wound in wounds.values():
            if wound.total >= wound.limit and not wound.fatal:
                notes.gather(notes.who(wound.who), _on_the_brink)

    def _sentence(self, index: int) -> str:
        blow, name = self.blows[index], self.notes.who
        hit, target = blow.hit, name(blow.hit.who)
        source = f"{_source(hit, self.notes)} to the {hit.part}"
        if stopper := _stopper(blow):
            broken = ", and is destroyed" if blow.one(ArmourDestroyed) else ""
            return f"{self._odds(blow)}{target}'s {stopper} stops {source}{broken}."
        if blow.one(WoundTaken):
            told = self._wounding(index)
        else:
            told = f"Only Death Instinct saves {target} from {source}."
        if struck := [each.name for each in blow.all(ArmourHit)]:
            lost = _destroyed(blow)
            effects = {"damages": [each for each in struck if each not in lost], "destroys": lost}
            done = (f"{verb} {listed(names)}" for verb, names in effects.items() if names)
            told += f" The blow also {listed(done)}."
        return self._odds(blow) + told

    def _wounding(self, index: int) -> str:
        blow, name = self.blows[index], self.notes.who
        hit, wound, target = blow.hit, blow.all(WoundTaken)[0], name(blow.hit.who)
        if wound.fatal:
            verb, doing, what = "kills", "killing", target
        elif wound.wounds > 1:
            verb, doing, what = "destroys", "destroying", f"{target}'s {hit.part}"
        else:
            verb, doing, what = "cripples", "crippling", f"{target}'s {hit.part}"
        direct = hit.attacker and not hit.manner and not hit.by
        source = _source(hit, self.notes)
        subject = name(hit.attacker or "") if direct else _opening(source, hit)
        self.notes.harm(hit.who, wound.wounds + 3 * wound.fatal, f"{subject} {verb} {what}")

        earlier = self.blows[:index]
        before = earlier[-1].hit if earlier and not earlier[-1].one(InstinctSpent) else None
        if not direct:
            clause = f"{subject} {verb} {what}"
        elif any(each.one(Died) and each.hit.who == hit.attacker for each in earlier):
            clause = f"{subject}, dying, still {verb} {what}"
        elif before and (before.who, before.attacker) == (hit.attacker, hit.who):
            clause = f"{subject} hits back, {doing} {what}"
        elif before and before.who == hit.who and earlier[-1].one(WoundTaken):
            clause = f"{subject} follows up, {doing} {what}"
        elif blow.one(SaveRolled):
            clause = f"{subject} gets past the armour and {verb} {what}"
        elif verb == "cripples" and len(self.notes.harms) % 3 == 2:
            clause = f"A blow from {subject} leaves {what} crippled"
        else:
            clause = f"{subject} {verb} {what}"
        if wound.fatal:
            nth = "a second wound" if wound.wounds > 1 else "one wound too many,"
            clause += f" with {nth} to the {hit.part}"
        if failure := self._prevented_by(blow):
            mutual = failure.target == hit.attacker
            attack = "the counter-attack" if mutual else f"an attack on {name(failure.target)}"
            clause += f", which cuts short {attack}"
        return f"{clause}."

    def _prevented_by(self, blow: BlowFacts) -> AttackFailed | None:
        """The attack that this blow cancelled, if it was the first that could."""
        failure = next((each for each in self.failures if each.who == blow.hit.who), None)
        if failure is None or failure.reason not in ("attacker_died", "limb_wounded"):
            return None
        causes = (
            each
            for each in self.blows
            for wound in each.all(WoundTaken)
            if wound.who == failure.who
            and (
                wound.fatal
                if failure.reason == "attacker_died"
                else wound.part in (failure.limb or "")
            )
        )
        # It takes a wound to each of several limbs, so there it is the last that tells.
        found = list(causes)[:: -1 if " and " in (failure.limb or "") else 1]
        return failure if found and found[0] is blow else None

    def _odds(self, blow: BlowFacts) -> str:
        """A remark on a duel that the smaller die won outright."""
        if len(self.rolls) != 2 or len(self.blows) != 1:
            return ""
        won, lost = self.rolls
        if (won.who, lost.who) != (blow.hit.attacker, blow.hit.who) or lost.target != won.who:
            return ""
        if not known(won.sides, lost.sides) or 2 * won.sides > lost.sides:
            return ""
        name = self.notes.who
        return f"{name(won.who)}'s d{won.sides} beats {name(lost.who)}'s d{lost.sides}. "

    def _mark(self, blow: BlowFacts, later: Sequence[BlowFacts]) -> None:
        notes, who, part = self.notes, blow.hit.who, blow.hit.part
        for piece in _destroyed(blow):
            notes.mark(ARMOUR, who, f"{piece} destroyed")
        if blow.one(InstinctSpent):
            notes.mark(INSTINCTS, who, "spent")
        if death := blow.one(Died):
            mark_death(death, notes)
        elif wound := blow.one(WoundTaken):
            state = "destroyed" if wound.wounds > 1 else "crippled"
            by = f" by {notes.who(wound.dealer)}" if wound.dealer else ""
            notes.mark(INJURIES, who, f"{part} {state}{by}", about=part)
            if wound.total >= wound.limit:
                notes.mark(CLOSE_CALLS, who, "came within one wound of death", weight=3)
            elif part in wound.fragile:
                phrase = f"took a wound to the {part}, where a second is fatal"
                notes.mark(CLOSE_CALLS, who, phrase, weight=1)
        elif self._would_have_killed(blow.hit, later):
            saviour = _stopper(blow) or "Death Instinct"
            phrase = f"would have died of {_source(blow.hit, notes)} to the {part}"
            notes.mark(CLOSE_CALLS, who, f"{phrase}, but for {saviour}", weight=5)
        elif blow.one(InstinctSpent):
            phrase = f"escaped {_source(blow.hit, notes)} to the {part} by instinct alone"
            notes.mark(CLOSE_CALLS, who, phrase, weight=2)

    def _would_have_killed(self, hit: HitLanded, later: Sequence[BlowFacts]) -> bool:
        view = cast(FighterView, self.notes.cast.after(hit.who, self.notes.ruling))
        since = [w.part for blow in later for w in blow.all(WoundTaken) if w.who == hit.who]
        crippled = view.parts[hit.part] > since.count(hit.part)
        at_the_limit = view.wounds - len(since) >= view.wound_limit
        return at_the_limit or (crippled and hit.part in view.lethal_parts)


def _stopper(blow: BlowFacts) -> str | None:
    return next((hit.name for hit in blow.all(ArmourHit) if hit.cause == "stopped"), None)


def _destroyed(blow: BlowFacts) -> list[str]:
    return [each.name for each in blow.all(ArmourDestroyed)]


def _source(hit: HitLanded, notes: RecapNotes) -> str:
    if hit.by:
        set_up = f", set up by {notes.who(hit.attacker)}," if hit.attacker else ""
        return f"{notes.who(hit.by)}'s blow{set_up}"
    if hit.manner == "mishap" or not hit.attacker:
        return f"a {hit.manner or 'hit'}"
    return f"{notes.who(hit.attacker)}'s {hit.manner or 'blow'}"


def _opening(source: str, hit: HitLanded) -> str:
    """The source at the start of a sentence. A name keeps the case that the GM gave it."""
    named = hit.by or (hit.attacker and hit.manner != "mishap")
    return source if named else source.capitalize()


def _on_the_brink(names: list[str]) -> str:
    return f"{they(names, 'is', 'are')} now one wound from death."


def _miss(names: list[str]) -> str:
    return f"{they(names, 'misses', 'miss')}."


def _too_late(names: list[str]) -> str:
    return f"{they(names, 'strikes', 'strike')} too late to matter."


def _stopped_short(names: list[str]) -> str:
    return f"{they(names, 'never gets', 'never get')} to strike."


_FAILURES = {
    "outrolled": _miss,
    "target_died": _too_late,
    "part_destroyed": _too_late,
    "attacker_died": _stopped_short,
    "limb_wounded": _stopped_short,
}
