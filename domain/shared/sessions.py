"""Game sessions, and the GM's notes."""

import datetime
from typing import Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Public
from scarbook.domain.decider.state import Session
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.text.limits import Name, Text


class SessionStarted(Event):
    """A game session began."""

    topic = "table.session_started"
    number: Public
    title: str | None
    date: datetime.date

    def check_applies(self, world: World) -> None:
        if world.table.session or world.table.sessions != self.number - 1:
            raise Refusal(f"Session {self.number} is not the next to begin at that point.")

    def evolve(self, world: World) -> None:
        world.put(Session(id=str(self.number), title=self.title, date=self.date))
        world.put(world.table.but(session=self.number, sessions=self.number))


class SessionEnded(Event):
    """A game session ended."""

    topic = "table.session_ended"
    number: Public

    def check_applies(self, world: World) -> None:
        if world.table.session != self.number:
            raise Refusal(f"Session {self.number} is not under way at that point.")

    def evolve(self, world: World) -> None:
        world.change(Session, str(self.number), ended=True)
        world.put(world.table.but(session=None))


class NoteWritten(Event):
    """The GM wrote a note."""

    topic = "table.note_written"
    text: str
    secret: bool

    @property
    def gm_only(self) -> bool:
        return self.secret


class StartSession(Command):
    """Start a game session, ending the one before. The date is today's unless given."""

    topic = "table.start_session"
    title: Name | None = None
    date: datetime.date | None = None

    def resolve(self, find: Finder) -> Self:
        return self.but(date=self.date or find.today)

    def decide(self, draft: Draft) -> None:
        assert self.date, "resolve() supplies the date"
        table = draft.world.table
        if table.session:
            draft.emit(SessionEnded(number=table.session))
        draft.emit(SessionStarted(number=table.sessions + 1, title=self.title, date=self.date))


class EndSession(Command):
    """End the game session. An open fight stays open for the next."""

    topic = "table.end_session"

    def decide(self, draft: Draft) -> None:
        number = draft.world.table.session
        if not number:
            raise Refusal("No game session is under way.", Way("To start one", "session start"))
        draft.emit(SessionEnded(number=number))


class Note(Command):
    """Write a note for the log and the recap. Players never see a secret one."""

    topic = "table.note"
    text: Text
    secret: bool = False

    def decide(self, draft: Draft) -> None:
        draft.emit(NoteWritten(text=self.text, secret=self.secret))
