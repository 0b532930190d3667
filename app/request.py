"""A request, and what its handler is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Generic, Literal, TypeVar, dataclass_transform

from scarbook.app.actors import Actor
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.scene import Seen
from scarbook.app.rulings.questions import Answers
from scarbook.app.sitting import Sitting
from scarbook.app.storage.open import Storage
from scarbook.app.storage.transaction import Progress, Transaction
from scarbook.app.storage.whatif_files import is_whatif
from scarbook.domain.errors import Refusal
from scarbook.grammar.options import Players

R = TypeVar("R", covariant=True)


@dataclass(frozen=True)
class Work:
    sitting: Sitting
    storage: Storage
    """The what-if's, in one."""
    answers: Answers
    seen: Seen
    progress: Progress | None
    begin: Callable[[], Transaction]

    @cached_property
    def transaction(self) -> Transaction:
        """It ends with the request. Upkeep, such as `verify`, uses `storage` and never has one."""
        return self.begin()

    @property
    def actor(self) -> Actor:
        return self.sitting.actor

    @property
    def imagined(self) -> bool:
        return is_whatif(self.storage.database.label)

    def reader(self, players: bool = False) -> Reader:
        return Reader(self.transaction, self.actor, players=players)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Request(Generic[R]):
    """Something asked of a campaign. Give it to `Campaign.run`. Each is a frozen dataclass."""

    effect: ClassVar[Literal["read", "change", "correct", "upkeep"]] = "read"
    """A change has the write lock. A correction is worked out without it, and then stored."""
    open_to: ClassVar[Literal["gm", "player"]] = "gm"
    is_real: ClassVar[bool] = False
    """Whether it goes to the real campaign even in a what-if."""

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        super().__init_subclass__()
        dataclass(cls, frozen=True, kw_only=kw_only)

    @property
    def local(self) -> str | None:
        """The option by which it names a file of this machine. Only the terminal may give one."""
        return None

    def handle(self, work: Work) -> "R | Request[R]":
        """The result, or the request that finishes the job. It may raise a `Question`."""
        raise NotImplementedError

    def unopened(self, fault: Refusal, location: str | None) -> R:
        """The result where no campaign can be opened. Few requests have one."""
        raise fault


class Reading(Request[R], kw_only=True):
    """One that a player may make too, and that gives a GM the players' view on request."""

    open_to = "player"
    players: Players = False

    def handle(self, work: Work) -> R:
        return self.read(work.reader(self.players))

    def read(self, reader: Reader) -> R:
        raise NotImplementedError


class Query(Reading[R]):
    """Any question for a reader."""

    question: Callable[[Reader], R]

    def read(self, reader: Reader) -> R:
        return self.question(reader)
