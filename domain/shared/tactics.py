"""Orders: attacks that have been declared and not yet rolled, and what a game makes of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Chance, Die, Pool
from scarbook.domain.decider.messages import Model
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World

Chances = dict[str, Chance]


class Order(Model):
    who: str
    target: str
    aim: str
    """A part of the target or a weapon, as the game has it."""
    options: dict[str, int | bool] = Field(default_factory=dict)
    """Further fields of the game's attack."""


@dataclass(frozen=True)
class Move:
    """A ruling that some orders would make."""

    name: str
    orders: tuple[Order, ...]
    command: Command


class Tactics:
    """A game's part in orders. As it stands, no one can be given any."""

    purpose: ClassVar[str] = ""
    """That of the roll which a player makes for their own order."""
    options: ClassVar[tuple[str, ...]] = ()

    def aims(self, fight: Fight, attacker: Combatant, target: Combatant) -> Sequence[str]:
        """What an order may name, the usual one first. With none, there can be no order."""
        return ()

    def die(self, attacker: Combatant, order: Order | None) -> Die | Pool:
        """What their player throws. An order may set other coins than the usual."""
        raise NotImplementedError

    def moves(self, orders: Sequence[Order]) -> Iterator[Move]:
        """The likeliest first."""
        return iter(())

    def chances(self, world: World, order: Order, among: Sequence[Order]) -> Chances:
        """What may come of one order, by a word or two for each."""
        raise NotImplementedError
