"""The orders that stand in a fight. Players see only those of player characters."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from scarbook.app.rulings.drafts import declared
from scarbook.domain.decider.dice import Die, Pool, Result
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.tactics import Chances, Order

if TYPE_CHECKING:
    from scarbook.app.reading.reader import Reader


@dataclass(frozen=True)
class OrderView:
    order: Order
    declared: bool
    """Whether their player has declared it since their last attack."""
    die: Die | Pool
    result: Result | None
    """What their player has thrown for it."""


@dataclass(frozen=True)
class MoveView:
    name: str
    orders: tuple[Order, ...]
    line: str | None


class Orders:
    def __init__(self, reader: Reader, fight: str) -> None:
        self._reader, self._fight = reader, fight
        self._tactics = reader.transaction.projections.tactics()

    @cached_property
    def standing(self) -> dict[str, OrderView]:
        """By whose they are, and without those that are no longer possible."""
        reader, world = self._reader, self._reader.world
        fight, show = world.get(Fight, self._fight), reader.viewer.screen.show
        people = world.find_all(Combatant, (each.who for each in world.present(fight.id)))
        there = {each.id: each for each in people if reader.viewer.screen.name(each)}
        drafts = declared(
            reader.transaction, world, [w for w in there if there[w].pc or not reader.players]
        )
        return {
            who: OrderView(
                order=order.but(options={}) if reader.players else order,
                declared=draft.by_player_after is not None,
                die=self._tactics.die(show(attacker) or attacker, order),
                result=draft.thrown.result if draft.thrown else None,
            )
            for who, attacker in there.items()
            if (draft := drafts.get(who))
            and (order := draft.order)
            and order.target in there
            and order.aim in self._tactics.aims(fight, attacker, there[order.target])
        }

    @property
    def _orders(self) -> list[Order]:
        return [each.order for each in self.standing.values()]

    def moves(self) -> list[MoveView]:
        line, world = self._reader.transaction.projections.line, self._reader.world
        moves = () if self._reader.players else self._tactics.moves(self._orders)
        return [MoveView(each.name, each.orders, line(each.command, world)) for each in moves]

    def chances(self, who: str) -> Chances:
        """They draw on the GM's secrets."""
        reader = self._reader
        if not reader.players:
            with suppress(Refusal):  # The ruling itself will say why.
                return self._tactics.chances(reader.world, self.standing[who].order, self._orders)
        return {}
