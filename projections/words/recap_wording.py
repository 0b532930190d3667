"""What a recap makes of the facts that all games share, and the seam for a game's own."""

from collections.abc import Sequence
from functools import singledispatch

from scarbook.domain.decider.messages import Event, Remark
from scarbook.domain.shared import combatants, details, loose_dice, sessions, tags
from scarbook.domain.shared import fight_facts as fights
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.views.masked import known
from scarbook.projections.words.narration import THE_GM, narrate
from scarbook.projections.words.narration_shared import side_taken
from scarbook.projections.words.phrases import alike, roll_call, they
from scarbook.projections.words.recap_notes import DEATHS, FightResult, Line, RecapNotes

_SMALL_NUMBERS = dict(
    enumerate(("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"), start=2)
)


class RecapWording:
    """Writes up one game. As it stands, it tells a game's facts in the words of the log.

    A game does better with a subclass, and by registering its simpler facts with `recount`.
    All that it is given has been screened for the reader.
    """

    def ruling(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        for fact in facts:
            recount(fact, notes)

    def down(self, who: CombatantView) -> str | None:
        """Why someone who is alive can't fight on: "unconscious"."""
        return None

    def carried(self, who: CombatantView) -> list[str]:
        """What someone takes into the next session besides their peril: unstopped sentences."""
        return list(who.condition)


@singledispatch
def recount(fact: Event, notes: RecapNotes) -> None:
    """Add a fact to the story."""
    for line in narrate([fact], notes.cast):
        notes.say(line)


@recount.register(Remark)
@recount.register(details.DetailEvent)
@recount.register(loose_dice.LooseDieRolled)
@recount.register(tags.TagAged)
@recount.register(combatants.CombatantEdited)
@recount.register(sessions.SessionStarted)
@recount.register(sessions.SessionEnded)
@recount.register(fights.FightPaused)
@recount.register(fights.FightResumed)
@recount.register(fights.FightStarted)
@recount.register(fights.FightEnded)
def untold(fact: Event, notes: RecapNotes) -> None:
    """Bookkeeping, or something that a heading says already."""


@recount.register
def _(fact: combatants.CombatantAdded, notes: RecapNotes) -> None:
    if fact.template:
        return
    if fact.pc:
        notes.gather(notes.who(fact.who), _join_the_party)
    elif not notes.cast.fights(fact.who):
        notes.gather(notes.who(fact.who), _enter)


def _join_the_party(names: list[str]) -> str:
    return f"{they(names, 'joins', 'join')} the party."


def _enter(names: list[str]) -> str:
    return f"{they(names, 'enters', 'enter')} the story."


@recount.register
def _(fact: combatants.RetirementChanged, notes: RecapNotes) -> None:
    # Clearing away the session's own extras is housekeeping.
    if not notes.is_extra(fact.who):
        notes.gather(notes.who(fact.who), _leave if fact.retired else _return)


def _leave(names: list[str]) -> str:
    return f"{they(names, 'leaves', 'leave')} the story."


def _return(names: list[str]) -> str:
    return f"{they(names, 'is', 'are')} back in the story."


@recount.register
def _(fact: combatants.Died, notes: RecapNotes) -> None:
    clause = f"{notes.who(fact.who)} dies {fact.cause}"
    notes.say(f"{clause}.")
    notes.harm(fact.who, 4, clause)
    mark_death(fact, notes)


def mark_death(fact: combatants.Died, notes: RecapNotes) -> None:
    how = f"killed by {notes.who(fact.killer)}" if fact.killer else f"died {fact.cause}"
    notes.mark(DEATHS, fact.who, how)


@recount.register
def _(fact: combatants.Revived, notes: RecapNotes) -> None:
    notes.say(f"{notes.who(fact.who)} returns from death.")
    notes.mark(DEATHS, fact.who, "brought back to life")


@recount.register
def _(fact: sessions.DaysPassed, notes: RecapNotes) -> None:
    notes.gather(fact.days, _days)


def _days(rests: list[int]) -> str:
    # A sentence that opens with digits would run into the ruling number before it.
    days = sum(rests)
    if days == 1:
        return "A day passes."
    return f"{_SMALL_NUMBERS.get(days, f'A full {days:,}')} days pass."


@recount.register
def _(fact: sessions.NoteWritten, notes: RecapNotes) -> None:
    notes.say(fact.text, "secret_note" if fact.secret else "note")


@recount.register
def _(fact: fights.FightJoined, notes: RecapNotes) -> None:
    notes.gather(notes.who(fact.who), _join_the_fight)


def _join_the_fight(names: list[str]) -> str:
    return f"{they(names, 'joins', 'join')} the fight."


@recount.register
def _(fact: fights.FightFled, notes: RecapNotes) -> None:
    notes.gather(notes.who(fact.who), _flee)


def _flee(names: list[str]) -> str:
    return f"{they(names, 'flees', 'flee')}."


@recount.register
def _(fact: fights.SideTaken, notes: RecapNotes) -> None:
    notes.gather((notes.who(fact.who), side_taken(fact, notes.who)), alike)


@recount.register
def _(fact: fights.FightYielded, notes: RecapNotes) -> None:
    notes.gather((notes.who(fact.who), ("yields", "yield")), alike)


@recount.register
def _(fact: fights.FightWon, notes: RecapNotes) -> None:
    """A verdict of the game's own rules is kept beside the GM's."""
    winners = roll_call(map(notes.who, fact.winners)) or "the other side"
    if notes.verdict:
        text = f"{notes.verdict.line.text} The GM gives the fight to {winners}."
        notes.verdict = FightResult(Line(text, (notes.ruling,)), fact.side)


@recount.register
def _(fact: combatants.AllegianceChanged, notes: RecapNotes) -> None:
    verbs = ("throws in", "throw in") if fact.ally else ("parts ways", "part ways")
    notes.gather((notes.who(fact.who), tuple(f"{verb} with the party" for verb in verbs)), alike)


@recount.register
def _(fact: tags.Tagged | tags.Untagged | tags.TagExpired, notes: RecapNotes) -> None:
    # That a tag ends with its fight or its owner goes without saying.
    if getattr(fact, "why", None) not in ("dead", "left", "fight_ended"):
        what = f"{'now' if isinstance(fact, tags.Tagged) else 'no longer'} “{fact.tag.text}”"
        what += " (a secret)" * fact.tag.secret
        notes.gather((notes.who(fact.who), (f"is {what}", f"are {what}")), alike)


@recount.register
def _(fact: loose_dice.DiceTotalled, notes: RecapNotes) -> None:
    if known(fact.total):
        roller = THE_GM if fact.who is None else notes.who(fact.who)
        notes.say(f"{roller} {'secretly ' * fact.secret}rolls {fact.total} on {fact.notation}.")
