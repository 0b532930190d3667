"""Facts: what a ruling is made of, and all that changes the state."""

from typing import ClassVar

from scarbook.domain.decider.messages import Message, Role, fields_with
from scarbook.domain.decider.world import World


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

    def check_applies(self, world: World) -> None:
        """Refuse if it is kept through a correction, and can't happen in the state that this left.

        Shared code has already seen that its people, wounds, gear and fight are still there.
        """

    def mentions(self) -> list[str]:
        """The ids of the combatants that this fact concerns."""
        ids: list[str] = []
        for name in fields_with(type(self), Role.WHO):
            if (value := getattr(self, name)) is not None:
                ids += value if isinstance(value, tuple) else (value,)
        return ids


class Remark(Event):
    """A fact that is there only to be said, such as whom a range left out. It decides nothing."""
