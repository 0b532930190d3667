"""Orders: attacks that have been declared and not yet rolled, and what a game makes of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from pydantic import Field

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Chance, Die, Pool
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Model
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World

Options = dict[str, bool | int | str]
"""Further fields of the game's attack, as they are typed."""


class Order(Model):
    who: str
    target: str
    aim: str
    """The name of a part of the target, or of a weapon, as the game has it."""
    options: Options = Field(default_factory=dict)


class Declaration(Model):
    """An order as it is given, with names as typed. Whatever is left out stays as it was."""

    who: tuple[str, ...]
    target: str | None = None
    aim: str | None = None
    options: Options = Field(default_factory=dict)
    """False or "" takes one away."""
    roll: int | None = None
    """Their physical die."""
    rolled: bool = False
    """Whether Scarbook is to roll their die now."""
    clear: bool = False


class Ordered(Command):
    """Stands for the ruling that the standing orders make. That is the one which is stored."""

    move: str
    who: str | None = None
    changes: dict[str, object] = Field(default_factory=dict)
    """Fields to put in that ruling's command, such as other dice."""


class Move(NamedTuple):
    """A ruling that some orders would make. Its command names people as `@` and an id."""

    verb: str
    orders: tuple[Order, ...]
    command: Command
    whose: str | None = None
    """Who tells it from others of that verb."""
    is_due: bool = False


class Aim(NamedTuple):
    name: str
    is_open: bool = True
    id: str | None = None
    """Release 1.1 stored this in an order, and not the name."""


class Tactics:
    """A game's part in orders. As it stands, no one can be given any."""

    purpose: ClassVar[str] = ""
    """That of the roll which a fighter makes for their own order."""
    options: ClassVar[Mapping[str, str]] = {}
    """Those that an order can hold, each with how it reads: "{:+d}", "no save"."""
    wording: ClassVar[str] = "{target}'s {aim}"

    def takes_orders(self, fight: Fight) -> bool:
        return False

    def parts(self, target: Combatant) -> Sequence[Aim]:
        """Where orders name a part of the target, all of its parts."""
        return ()

    def aims(self, attacker: Combatant, target: Combatant) -> Sequence[Aim]:
        """What an order may name, the usual one first. With none, there can be no order."""
        return [each for each in self.parts(target) if each.is_open]

    def die(self, attacker: Combatant, order: Order | None) -> Die | Pool:
        """What they throw. An order may set other coins than the usual."""
        raise NotImplementedError

    def moves(self, fight: Fight, orders: Sequence[Order]) -> Iterator[Move]:
        return iter(())

    def repeated(self, command: Command, world: World) -> Sequence[Order] | None:
        """For a command that only repeats earlier attacks, those attacks."""
        return None

    def chances(self, find: Finder, order: Order, among: Sequence[Order]) -> dict[str, Chance]:
        """What may come of one order, by a word or two for each."""
        return {}

    def told(self, order: Order, target: str) -> str:
        options = (self.options[key].format(value) for key, value in order.options.items())
        return ", ".join([self.wording.format(target=target, aim=order.aim), *options])
