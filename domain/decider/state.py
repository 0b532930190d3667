"""The state that both games share. Each game extends `Combatant`, and may extend `Fight`."""

import datetime
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from scarbook.domain.decider.messages import Entity, Id, Model, Who


class Gear(Model):
    """Something that can be given or dropped."""

    id: Id
    name: str
    destroyed: bool = False


class Combatant(Entity):
    kind = "combatant"

    name: str
    order: int
    pc: bool = False
    template: bool = False
    alias: str | None = None
    hidden: bool = False
    former_names: tuple[str, ...] = ()
    retired: bool = False
    alive: bool = True

    @property
    def active(self) -> bool:
        """Whether they can take part in play."""
        return self.alive and not self.retired and not self.template

    @property
    def gear(self) -> Sequence[Gear]:
        return ()

    def without_destroyed_gear(self) -> Self:
        """Without the gear that has been destroyed."""
        return self

    @property
    def wound_sites(self) -> Sequence[str]:
        """Where they can be wounded, as the injury ledger names it."""
        return ()


class Member(Model):
    who: Who
    side: int
    fled: bool = False


class Fight(Entity):
    kind = "fight"

    number: int
    name: str | None
    state: Literal["open", "paused", "ended"] = "open"
    members: tuple[Member, ...] = ()

    @property
    def title(self) -> str:
        return self.name or f"Fight {self.number}"

    def member(self, who: str) -> Member | None:
        return next((member for member in self.members if member.who == who), None)


class Session(Entity):
    """A game session. Its id is its number."""

    kind = "session"

    title: str | None
    date: datetime.date
    ended: bool = False


class Series(Entity):
    """The highest number that a name has had, so that `Thug --count 2` needs no search."""

    kind = "series"

    last: int


class Table(Entity):
    """What is true of the whole campaign just now."""

    kind = "table"

    id: Id = "table"
    house_rules: dict[str, int | str] = Field(default_factory=dict)
    day: int = 0
    fight: Id | None = None
    session: int | None = None
    combatants: int = 0
    fights: int = 0
    sessions: int = 0
