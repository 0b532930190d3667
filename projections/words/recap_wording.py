"""What a recap makes of the facts that all games share, and the seam for a game's own."""

import re
from collections.abc import Sequence
from functools import singledispatch

from scarbook.domain.decider import routing
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.state import Combatant
from scarbook.domain.shared import (
    combatants,
    details,
    loose_dice,
    roster_import,
    secrecy,
    sessions,
    tags,
)
from scarbook.domain.shared import fight_facts as fights
from scarbook.domain.text.english import capital, in_words
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.milestones import milestone
from scarbook.projections.words.narration import narrate
from scarbook.projections.words.recap_notes import DEATHS, FATAL, RETURNS, Blow, RecapNotes, Struck

_ADJECTIVE = re.compile(r"[a-z-]+(ed|ing|en)\b|(on|in|under|out of) |(prone|blind|asleep)$")
"""A tag that can follow "is"."""


class RecapWording:
    """Writes up one game. As it stands, it tells a game's facts in the words of the log.

    A game does better with a subclass, and by registering its simpler facts with `recount`.
    All that it is given has been screened for the reader.
    """

    unsaid: tuple[type[Event], ...] = ()
    """The facts that lead up to a blow, and others that a story can do without."""

    def blows(self, facts: Sequence[Event]) -> list[Blow]:
        """The wounds in one ruling. The recap chooses which of them to tell."""
        return []

    def ruling(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        blows = {id(blow.fact): blow for blow in self.blows(facts)}
        slain = {blow.who for blow in blows.values() if blow.weight == FATAL}
        for fact in facts:
            if blow := blows.get(id(fact)):
                notes.told.append(Struck(notes.ruling, blow))
                if blow.weight == FATAL:
                    notes.mark(DEATHS, blow.who, f"killed by {_dealer(blow, notes)}")
            elif isinstance(fact, combatants.Died) and fact.who in slain:
                continue
            elif not isinstance(fact, self.unsaid):
                recount(fact, notes)

    def regraded(self, now: Blow, was: Blow) -> str:
        """For a correction, if two wounds of one name leave different harm. It follows "Mara's"."""
        return ""

    def down(self, who: Combatant) -> str | None:
        """Why someone who is alive can't fight on: "unconscious"."""
        return None

    def carried(self, who: CombatantView) -> list[str]:
        """The harm that someone takes into the next session, in sentences. The first names them."""
        if not who.condition:
            return []
        return [who.peril or f"{who.name} is hurt.", *(f"{capital(e)}." for e in who.condition)]


def _dealer(blow: Blow, notes: RecapNotes) -> str:
    if blow.by is None:
        return f"a {blow.source}"
    return notes.cast.side_of(blow.by, "", "").strip() if blow.by_side else notes.who(blow.by)


@singledispatch
def recount(fact: Event, notes: RecapNotes) -> None:
    """Add a fact to the story."""
    for line in narrate([fact], notes.cast):
        notes.say(line)


@recount.register(Remark)
@recount.register(details.DetailEvent)
@recount.register(loose_dice.LooseDieRolled)
@recount.register(loose_dice.DiceTotalled)
@recount.register(tags.TagAged)
@recount.register(combatants.CombatantEdited)
@recount.register(secrecy.CombatantMet)
@recount.register(roster_import.RosterImported)
@recount.register(sessions.SessionStarted)
@recount.register(sessions.SessionEnded)
@recount.register(routing.FightPaused)
@recount.register(routing.FightResumed)
@recount.register(fights.FightStarted)
@recount.register(fights.FightWon)
@recount.register(fights.FightEnded)
def untold(fact: Event, notes: RecapNotes) -> None:
    """Bookkeeping, or something that a heading or an outcome says."""


@recount.register
def _(fact: combatants.CombatantAdded, notes: RecapNotes) -> None:
    if fact.pc and not fact.template:
        notes.deed(fact.who, "joins the party", "join the party")


@recount.register
def _(fact: combatants.RetirementChanged, notes: RecapNotes) -> None:
    # Clearing away the GM's own people is housekeeping.
    if notes.cast.party(fact.who) and fact.retired:
        notes.deed(fact.who, "leaves the party", "leave the party")
    elif notes.cast.party(fact.who):
        notes.deed(fact.who, "is back with the party", "are back with the party")


@recount.register
def _(fact: combatants.CombatantRenamed, notes: RecapNotes) -> None:
    if renamed := milestone(fact):
        notes.say(renamed.what, of_names=True)


@recount.register
def _(fact: secrecy.CombatantShown, notes: RecapNotes) -> None:
    notes.deed(fact.who, "is revealed", "are revealed")


@recount.register
def _(fact: secrecy.CombatantRevealed, notes: RecapNotes) -> None:
    if fact.alias and not notes.cast.mook(fact.who):
        notes.say(
            f"{notes.who(fact.who)}, known until now as {fact.alias}, is revealed.", of_names=True
        )
    else:
        notes.deed(fact.who, "is revealed", "are revealed")


@recount.register
def _(fact: combatants.Died, notes: RecapNotes) -> None:
    cause = "" if fact.cause == combatants.BY_RULING else f" {fact.cause}"
    notes.deed(fact.who, f"dies{cause}", f"die{cause}")
    how = f"killed by {notes.who(fact.killer)}" if fact.killer else f"died{cause}"
    notes.mark(DEATHS, fact.who, how)


@recount.register
def _(fact: combatants.Revived, notes: RecapNotes) -> None:
    notes.deed(fact.who, "returns from death", "return from death")
    notes.mark(RETURNS, fact.who, "brought back to life")


@recount.register
def _(fact: sessions.DaysPassed, notes: RecapNotes) -> None:
    notes.gather(fact.days, _days)


def _days(rests: list[int]) -> str:
    days = sum(rests)
    return "A day passes." if days == 1 else f"{capital(in_words(days))} days pass."


@recount.register
def _(fact: sessions.NoteWritten, notes: RecapNotes) -> None:
    notes.say(fact.text, "secret_note" if fact.secret else "note")


@recount.register
def _(fact: fights.FightJoined, notes: RecapNotes) -> None:
    """Only a return gets here. A first entry is told by the sides, or by `SideTaken`."""
    notes.deed(fact.who, "is back in the fight", "are back in the fight")


@recount.register
def _(fact: fights.FightFled, notes: RecapNotes) -> None:
    notes.deed(fact.who, "flees", "flee")


@recount.register
def _(fact: fights.FightYielded, notes: RecapNotes) -> None:
    notes.deed(fact.who, "yields", "yield")


@recount.register
def _(fact: fights.SideTaken, notes: RecapNotes) -> None:
    where = " on a side of their own" if fact.new_side else ""
    if fact.beside:
        where = f" beside {notes.who(min(fact.beside, key=notes.cast.mook))}"
    elif fact.against and not fact.new_side:
        where = f" against {notes.who(fact.against[0])}"
    if fact.changed:
        also = where and f", to fight{where}"
        notes.deed(fact.who, f"changes sides{also}", f"change sides{also}")
    else:
        notes.deed(fact.who, f"joins the fight{where}", f"join the fight{where}")


@recount.register
def _(fact: combatants.AllegianceChanged, notes: RecapNotes) -> None:
    verbs = ("throws in", "throw in") if fact.ally else ("parts ways", "part ways")
    notes.deed(fact.who, *(f"{verb} with the party" for verb in verbs))


@recount.register
def _(fact: tags.Tagged | tags.Untagged | tags.TagExpired, notes: RecapNotes) -> None:
    # That a tag ends with its rounds, its fight or its owner goes without saying.
    if notes.cast.appears(fact.who) and getattr(fact, "why", "days") == "days":
        what = "" if isinstance(fact, tags.Tagged) else "no longer "
        what += as_a_state(fact.tag.text, secret=fact.tag.secret)
        notes.deed(fact.who, f"is {what}", f"are {what}")


def as_a_state(tag: str, *, secret: bool) -> str:
    """A tag, to follow "is"."""
    return (tag if _ADJECTIVE.match(tag) else f"marked “{tag}”") + " (a secret)" * secret
