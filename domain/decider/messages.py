"""The base types: immutable values, the messages that are stored, and what their fields mean."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict


class Role(Enum):
    """What a field holds, so that shared code can treat any game's models rightly."""

    WHO = auto()
    ID = auto()
    SECRET = auto()
    FIXED = auto()


Who = Annotated[str, Role.WHO]
"""A combatant: a name in a command as it is given, and an id everywhere else."""

Id = Annotated[str, Role.ID]
"""The id of a fight, a wound or a piece of gear. It derives from the ruling that made it."""

Secret = Annotated[int, Role.SECRET]
"""A die or armour number of the model's `who`. Players don't see it for an NPC."""

Public = Annotated[int, Role.FIXED]
"""A number that anyone may know who can see the model that holds it."""

Fixed = Annotated[str, Role.FIXED]
"""Scarbook's own wording, never the GM's, so it holds no secret. A `Literal` is that too."""


TRIMMED = object()
"""Marks an optional field, or a tuple, whose values a mend may leave out."""

Target = Annotated[str, Role.WHO, TRIMMED]
"""A `Who` in a command. If it is optional or one of several, a mend may do without them."""


@dataclass(frozen=True)
class Face:
    """Marks a command's field as a typed die, or heads: `Annotated[int | None, Face("damage")]`.

    `fix`, the console's change of a die and the mend that rolls one again all work from that.
    """

    purpose: str
    """That of its `Die` or `Pool`."""
    of: str = "who"
    """The field beside it that says who rolls it."""
    against: str = ""
    """The field that has the die's subject, if someone may roll one against each of several."""
    roll: str = ""
    """The purpose of the `Roll` that records it, if that is another."""
    spare: int | Literal["coins"] | None = None
    """Its sides, if it may not be needed. An amendment that comes to need it then has it."""


class Model(BaseModel):
    """An immutable value."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)

    @property
    def gm_only(self) -> bool:
        """Whether players never see this."""
        return False

    @property
    def is_private(self) -> bool:
        """Whether it is only for those who see the `Secret` numbers of its `who`."""
        return False

    def for_reader(self, character: str | None) -> Self | None:
        """As the player of one character may have it. None is for what all players share."""
        return self

    def seen(self, visible: Callable[[str], object]) -> Self | None:
        """For a model in which leaving out the hidden would leave a gap that gives them away."""
        return self


@cache
def fields_with(model: type[Model], role: object) -> tuple[str, ...]:
    """The fields that have the role, also inside a tuple or an optional."""

    def holds(annotation: object) -> bool:
        if get_origin(annotation) is Literal:
            return role is Role.FIXED
        return annotation is role or any(map(holds, get_args(annotation)))

    return tuple(
        name
        for name, field in model.model_fields.items()
        if role in field.metadata or holds(field.annotation)
    )


class Entity(Model):
    """A part of the state that is stored and loaded by itself."""

    kind: ClassVar[str]
    id: Id


class Message(Model):
    """A command or an event: a storage format, named by a topic that never changes.

    A change to its fields needs a higher `version` and an upcaster in the store.
    """

    topic: ClassVar[str]
    version: ClassVar[int] = 1


@cache
def messages_in(home: str) -> tuple[type[Message], ...]:
    """The commands and events that a module defines, or that all the modules of a package do."""
    inside = walk_packages(getattr(import_module(home), "__path__", []), f"{home}.")
    return tuple(
        cls
        for name in (home, *(each.name for each in inside))
        for cls in vars(import_module(name)).values()
        if isinstance(cls, type) and issubclass(cls, Message)
        if cls.__module__ == name and "topic" in vars(cls)
    )
