"""Rulings that a player may ask for, and that are made once a GM allows them."""

from collections.abc import Callable
from typing import Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.messages import Role, Who, fields_with
from scarbook.domain.decider.world import World


class Petition(Command):
    """From a GM it is a ruling like any other."""

    who: Who

    @property
    def askers(self) -> tuple[str, ...]:
        """All whose words it holds."""
        return (self.who,)

    def by_ids(self) -> Self:
        """One that has been resolved, as it can be resolved again."""
        return self.but(**{e: f"@{getattr(self, e)}" for e in fields_with(type(self), Role.WHO)})

    def wish(self, name: Callable[[str], str], reader: str | None) -> str:
        """What is asked, for a GM or for the player of `reader`. `name` gives one by its id."""
        raise NotImplementedError

    def awaits(self, world: World) -> str | None:
        """Another player's character, who is to have a say first."""
        return None

    def answered_by(self, other: "Petition") -> Self | None:
        """Both as one, if the other is the say that this awaits."""
        return None
