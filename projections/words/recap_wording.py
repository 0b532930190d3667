"""What a recap makes of the facts that all games share, and the seam for a game's own."""

from collections.abc import Sequence
from functools import singledispatch
from importlib import import_module
from importlib.util import find_spec

from scarbook.domain.decider.messages import Event
from scarbook.domain.shared import combatants, fights, sessions
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.narration import narrate
from scarbook.projections.words.phrases import they
from scarbook.projections.words.recap_notes import DEATHS, Account

_SMALL_NUMBERS = dict(
    enumerate(("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"), start=2)
)


class Chronicler:
    """Writes up one game. As it stands, it tells a game's facts in the words of the log.

    A game does better with a `CHRONICLER` in its `chronicler.py`, which also registers its
    simpler facts with `recount`. All that it is given has been screened for the reader.
    """

    def ruling(self, facts: Sequence[Event], account: Account) -> None:
        for fact in facts:
            recount(fact, account)

    def down(self, who: CombatantView) -> str | None:
        """Why someone who is alive can't fight on: "unconscious"."""
        return None

    def carried(self, who: CombatantView) -> list[str]:
        """What someone takes into the next session besides their peril: unstopped sentences."""
        return list(who.condition)


def load_chronicler(system: str) -> Chronicler:
    module = f"scarbook.projections.{system}.recap"
    chronicler: Chronicler = import_module(module).CHRONICLER if find_spec(module) else Chronicler()
    return chronicler


@singledispatch
def recount(fact: Event, account: Account) -> None:
    """Add a fact to the story."""
    for line in narrate([fact], account.cast):
        account.say(line)


@recount.register(combatants.CombatantEdited)
@recount.register(sessions.SessionStarted)
@recount.register(sessions.SessionEnded)
@recount.register(fights.FightPaused)
@recount.register(fights.FightResumed)
@recount.register(fights.FightStarted)
@recount.register(fights.FightEnded)
def untold(fact: Event, account: Account) -> None:
    """Bookkeeping, or something that a heading says already."""


@recount.register
def _(fact: combatants.CombatantAdded, account: Account) -> None:
    if fact.template:
        return
    if fact.pc:
        account.gather(account.who(fact.who), _join_the_party)
    elif not account.cast.fights(fact.who):
        account.gather(account.who(fact.who), _enter)


def _join_the_party(names: list[str]) -> str:
    return f"{they(names, 'joins', 'join')} the party."


def _enter(names: list[str]) -> str:
    return f"{they(names, 'enters', 'enter')} the story."


@recount.register
def _(fact: combatants.RetirementChanged, account: Account) -> None:
    # Clearing away the session's own extras is housekeeping.
    if not account.is_extra(fact.who):
        account.gather(account.who(fact.who), _leave if fact.retired else _return)


def _leave(names: list[str]) -> str:
    return f"{they(names, 'leaves', 'leave')} the story."


def _return(names: list[str]) -> str:
    return f"{they(names, 'is', 'are')} back in the story."


@recount.register
def _(fact: combatants.Died, account: Account) -> None:
    clause = f"{account.who(fact.who)} dies {fact.cause}"
    account.say(f"{clause}.")
    account.harm(fact.who, 4, clause)
    mark_death(fact, account)


def mark_death(fact: combatants.Died, account: Account) -> None:
    how = f"killed by {account.who(fact.killer)}" if fact.killer else f"died {fact.cause}"
    account.mark(DEATHS, fact.who, how)


@recount.register
def _(fact: combatants.Revived, account: Account) -> None:
    account.say(f"{account.who(fact.who)} returns from death.")
    account.mark(DEATHS, fact.who, "brought back to life")


@recount.register
def _(fact: sessions.DaysPassed, account: Account) -> None:
    account.gather(fact.days, _days)


def _days(rests: list[int]) -> str:
    # A sentence that opens with digits would run into the ruling number before it.
    days = sum(rests)
    if days == 1:
        return "A day passes."
    return f"{_SMALL_NUMBERS.get(days, f'A full {days:,}')} days pass."


@recount.register
def _(fact: sessions.NoteWritten, account: Account) -> None:
    account.say(fact.text, "secret_note" if fact.secret else "note")


@recount.register
def _(fact: fights.FightJoined, account: Account) -> None:
    account.gather(account.who(fact.who), _join_the_fight)


def _join_the_fight(names: list[str]) -> str:
    return f"{they(names, 'joins', 'join')} the fight."


@recount.register
def _(fact: fights.FightFled, account: Account) -> None:
    account.gather(account.who(fact.who), _flee)


def _flee(names: list[str]) -> str:
    return f"{they(names, 'flees', 'flee')}."
