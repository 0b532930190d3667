"""The base types: immutable values, the messages that are stored, and what their fields mean."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict

if TYPE_CHECKING:
    from scarbook.domain.decider.draft import Draft
    from scarbook.domain.decider.finder import Finder
    from scarbook.domain.decider.world import World
    from scarbook.domain.errors import Refusal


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

    def seen(self, visible: Callable[[str], object]) -> Self | None:
        """For a model in which leaving out the hidden would leave a gap that gives them away."""
        return self


@cache
def fields_with(model: type[Model], role: Role) -> tuple[str, ...]:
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


def messages_in(*modules: ModuleType) -> tuple[type[Message], ...]:
    """The commands and events that some modules define."""
    return tuple(
        cls
        for module in modules
        for cls in vars(module).values()
        if isinstance(cls, type) and issubclass(cls, Message)
        if cls.__module__ == module.__name__ and "topic" in vars(cls)
    )


class Command(Message):
    """Something that the GM rules. Each command is one ruling: all of it happens, or none."""

    open_to_players: ClassVar[bool] = False
    """Whether the player of its `who` may make it too."""
    for_each: ClassVar[str | None] = None
    """The field that may hold a range or `party`. The command is then carried out for each."""
    spares_those_who_left: ClassVar[bool] = False
    """Whether that leaves out those who have fled or yielded."""
    sets: ClassVar[tuple[str, ...]] = ()
    """For one that replaces a value, the fields that say which. A merge keeps the later of two."""

    @property
    def brings_back(self) -> bool:
        """Whether a range or `party` means those of it who are out of play."""
        return False

    def resolve(self, find: Finder) -> Self:
        """Put ids in the place of the names that the GM typed. This form is the one stored."""
        typed = {name: getattr(self, name) for name in fields_with(type(self), Role.WHO)}
        return self.but(
            **{
                name: find.everyone(value) if isinstance(value, tuple) else find.combatant(value).id
                for name, value in typed.items()
                if value is not None
            }
        )

    def decide(self, draft: Draft) -> None:
        """Emit every consequence, or raise `Refusal`."""
        raise NotImplementedError

    def mend(self, world: World, refusal: Refusal) -> Self | None:
        """The least change that gets past a refusal which an amendment has caused, if any."""
        return None

    def check_is_as_meant(self, was: Sequence[Event], now: Sequence[Event]) -> None:
        """Refuse if an amendment has turned the ruling into something that no one meant."""

    def why_it_changed(self, then: World, now: World) -> str | None:
        """What an amendment's preview should say, if the reason would not be plain."""
        return None


class Event(Message):
    """A fact. It never changes, and later rules can't change what it did."""

    prepares: ClassVar[bool] = False
    """Whether it makes, edits or outfits someone. For an NPC, that is no part of the story."""
    stages: ClassVar[bool] = False
    """Whether it may bring someone whom players see among others whom they have yet to meet."""
    is_blow: ClassVar[bool] = False
    """Whether its `who` is struck, as may happen outside any fight."""

    def evolve(self, world: World) -> None:
        """Change the state. Many facts, such as rolls, change none."""

    def mentions(self) -> list[str]:
        """The ids of the combatants that this fact concerns."""
        ids: list[str] = []
        for name in fields_with(type(self), Role.WHO):
            if (value := getattr(self, name)) is not None:
                ids += value if isinstance(value, tuple) else (value,)
        return ids


class Remark(Event):
    """A fact that is there only to be said, such as whom a range left out. It decides nothing."""
