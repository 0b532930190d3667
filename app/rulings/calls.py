"""Dice that a GM has called for from players, and what they threw.

A throw waits for the first ruling that needs it. So a GM who cancels can't make it be rolled again.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.recent import thrown_since
from scarbook.app.reading.views import mark_of
from scarbook.app.rulings.questions import SheetRow, key_for
from scarbook.app.storage.declared import Thrown
from scarbook.app.storage.transaction import Transaction
from scarbook.app.storage.trays import Tray
from scarbook.domain.decider.dice import Die, Pool
from scarbook.domain.decider.messages import Model
from scarbook.domain.errors import Refusal

_LASTS = 50
"""In rulings."""


class Call(Model):
    gm: str
    asked: Die | Pool
    people: tuple[str, ...]
    """Any of them may throw it. Once one has, it is that one."""
    after: int
    thrown: Thrown | None = None

    @property
    def key(self) -> str:
        return key_for(self.asked)

    @property
    def id(self) -> str:
        """A key may name someone whom players don't see."""
        return mark_of(self.key)


@dataclass(frozen=True)
class CallView:
    id: str
    key: str
    """Empty for a player."""
    label: str
    asked: Die | Pool
    thrown: Thrown | None


_CALLS = Tray("calls", Call)


def waiting(work: Transaction) -> list[Call]:
    recent = (e for e in _CALLS.read(work) if work.history.last_ruling - e.after < _LASTS)
    return [each for each in recent if not thrown_since(work, each.after, each.asked.key)]


def calls_for(reader: Reader) -> list[CallView]:
    """A player's own, or those that a GM has made."""
    actor, text = reader.actor, reader.viewer.screen.text
    return [
        CallView(e.id, "" if reader.players else e.key, text(e.asked.label), e.asked, e.thrown)
        for e in waiting(reader.transaction)
        if (actor.character in e.people if reader.players else e.gm == actor.name)
    ]


def call_for(work: Transaction, gm: str, rows: Sequence[SheetRow], forget: Collection[str]) -> None:
    """Those that this GM no longer wants are withdrawn, unless they have been thrown."""
    wanted = {row.key: row for row in rows if row.players and row.state == "wanted"}
    kept = {
        each.key: each
        for each in waiting(work)
        if each.key not in forget and (each.thrown or each.gm != gm or each.key in wanted)
    }
    after = work.history.last_ruling
    new = (
        Call(gm=gm, asked=row.asked, people=row.players, after=after)
        for key, row in wanted.items()
        if key not in kept
    )
    _CALLS.write(work, [*kept.values(), *new])


def answer(work: Transaction, who: str, id: str, typed: int | None) -> None:
    """A typed die can be changed until it is used. One that Scarbook has rolled stands."""
    calls, history = waiting(work), work.history
    if not (call := next((each for each in calls if each.id == id and who in each.people), None)):
        raise Refusal("That die is no longer wanted.")
    if call.thrown and call.thrown.result.source == "rolled":
        raise Refusal(f"You have rolled {call.thrown.result.value}, and it stands.")
    try:
        thrown = Thrown.of(call.asked, typed, history.seed, history.last_ruling)
    except Refusal:  # Its words have the GM's label for the die.
        raise Refusal(f"That can't show {typed}.", code="usage") from None
    now = call.but(people=(who,), thrown=thrown.after_changing(call.thrown))
    _CALLS.write(work, (now if each is call else each for each in calls))
