"""The decider: `decide` turns a command into facts."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, Self

from scarbook.domain.decider.dice import Dice
from scarbook.domain.decider.draft import Decision, Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.faces import untyped
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import TRIMMED, Message, Role, fields_with
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal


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

    def spelled_out(self, world: World) -> Iterator[Self]:
        """Ways to write it that mean the same, and between them have a `Face` for every die."""
        yield self

    def mend(self, world: World) -> Self | None:
        """The least change that gets past a refusal which an amendment has caused, if any.

        As it stands, it keeps each `Target` with whom alone the ruling would be possible.
        """
        fields, names = type(self).model_fields, fields_with(type(self), TRIMMED)
        optional = {name: fields[name].default for name in names if not fields[name].is_required()}
        bare, mended = self.but(**optional), self

        def possible_with(**some: object) -> bool:
            return stands(world, untyped(bare.but(**some)))

        for name in sorted(names, key=optional.__contains__):
            held = getattr(self, name)
            if isinstance(held, tuple):
                held = tuple(each for each in held if possible_with(**{name: (each,)}))
            elif not possible_with(**{name: held}):
                held = None
            if name not in optional:
                if not held:
                    return None
                bare = bare.but(**{name: held})
            mended = mended.but(**{name: held})
        return mended

    def check_is_as_meant(self, was: Sequence[Event], now: Sequence[Event]) -> None:
        """Refuse if an amendment has turned the ruling into something that no one meant."""

    def why_it_changed(self, then: World, now: World) -> str | None:
        """What an amendment's preview should say, if the reason would not be plain."""
        return None

    def carry_out(self, draft: Draft) -> Decision:
        """Decide it as a whole ruling."""
        self.decide(draft)
        return draft.conclude()


def decide(world: World, command: Command, number: int, dice: Dice) -> Decision:
    """What follows from a command, or a `Refusal`. The world is left as it is."""
    return command.carry_out(Draft(world, number, dice))


def possible(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Refusal:
        return False
    return True


def stands(world: World, command: Command) -> bool:
    """Whether a command is possible, with any dice at all."""
    return possible(lambda: command.carry_out(Draft.to_look_at(world)))
