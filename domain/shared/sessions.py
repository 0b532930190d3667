"""Game sessions, and the GM's notes."""

import datetime
from dataclasses import replace
from typing import Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Public, Who
from scarbook.domain.decider.state import Combatant, Session
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.text.english import quoted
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
    """The GM wrote a note. If it is `to` some characters, no other player reads it."""

    topic = "table.note_written"
    version = 2
    text: str
    secret: bool
    to: tuple[Who, ...] = ()

    def for_reader(self, character: str | None) -> Self | None:
        """None of them learns who else has it."""
        if not self.to:
            return self
        return self.but(to=(character,)) if character in self.to else None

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
    """Write a note for the log and the recap. Players never see a secret one.

    One that is `to` some player characters is for their players alone.
    """

    topic = "table.note"
    version = 2
    text: Text
    secret: bool = False
    to: tuple[Who, ...] = ()

    def resolve(self, find: Finder) -> Self:
        """A group's NPCs read nothing, and that goes without saying."""
        find, readers = replace(find, left_out=[]), list[str]()
        for typed in self.to:
            people = find.world.find_all(Combatant, find.group(typed))
            if not (players := [each.id for each in people if each.pc]):
                raise Refusal(f"{quoted(typed)} has no player to read it. Name a player character.")
            readers += players
        return self.but(to=tuple(dict.fromkeys(readers)))

    def decide(self, draft: Draft) -> None:
        if self.secret and self.to:
            raise Refusal("A note is either secret, or for some players. Give one.", code="usage")
        readers = tuple(draft.world.get(Combatant, who).id for who in self.to)
        draft.emit(NoteWritten(text=self.text, secret=self.secret, to=readers))

    def mend(self, world: World) -> Self | None:
        """With none of its readers left, it is the GM's alone, and not everyone's."""
        left = tuple(each.id for each in world.find_all(Combatant, self.to))
        return self.but(to=left, secret=not left) if self.to else self
