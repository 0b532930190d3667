"""The orders that stand in a fight. Players see those of their own side."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import NOT_IN_JSON
from scarbook.app.storage.declared import Declared, declared
from scarbook.domain.decider.dice import Chance, Die, Pool, Result, Roll
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.shared.tactics import Aim, Move, Options, Order
from scarbook.domain.shared.turns import OrderedFight, TurnBegun


@dataclass(frozen=True, kw_only=True)
class OrderView:
    who: str
    target: str
    aim: str
    options: Options
    told: str
    """As "Thug 1's legs, through"."""
    declared: bool
    """Whether their player has declared it since their last attack."""
    roll: int | None
    """What has been thrown for it."""
    was: tuple[int, ...]
    """What their player gave for that before, and then changed."""
    order: Order = field(metadata=NOT_IN_JSON)
    die: Die | Pool | None = field(metadata=NOT_IN_JSON)
    """Players don't see an NPC's."""
    result: Result | None = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class MoveView:
    name: str
    orders: tuple[Order, ...]
    way: Way
    is_next: bool


class Orders:
    def __init__(self, reader: Reader, fight: str) -> None:
        """A players' reader has those of its character's side, or with none, what all there see."""
        self._reader, self._character = reader, reader.actor.character
        self._tactics = reader.transaction.game.tactics
        self.fight = reader.world.get(Fight, fight)
        self.are_taken = self._tactics.takes_orders(self.fight)

    @cached_property
    def _there(self) -> dict[str, Combatant]:
        world, screen = self._reader.world, self._reader.viewer.screen
        people = world.find_all(Combatant, (each.who for each in world.present(self.fight.id)))
        return {each.id: each for each in people if screen.name(each)}

    def _shown(self) -> list[str]:
        if not self._reader.players:
            return list(self._there)
        side = {each.who: each.side for each in self._reader.world.present(self.fight.id)}
        pcs = (who for who, each in self._there.items() if each.pc)
        theirs = {side.get(who) for who in ([self._character] if self._character else pcs)}
        return [who for who in self._there if {side[who]} == theirs]

    def aims(self, who: str, target: str) -> list[Aim]:
        """What an order from one to the other may name."""
        there = self._there
        is_open = self.are_taken and who != target and who in there and target in there
        return list(self._tactics.aims(there[who], there[target])) if is_open else []

    def parts(self, target: str) -> list[Aim]:
        """With none, an order is aimed at the whole of them."""
        return list(self._tactics.parts(self._there[target])) if target in self._there else []

    @cached_property
    def _declared(self) -> dict[str, Declared]:
        found = declared(self._reader.transaction, self._reader.world, shown := self._shown())
        return {who: found[who] for who in shown if who in found}

    @cached_property
    def lapsed(self) -> dict[str, str]:
        """Why each order that was given is no longer possible, by whose it is."""
        given = ((who, e.order) for who, e in self._declared.items() if who not in self.standing)
        return {who: why for who, order in given if order and (why := self._lapse(order))}

    def _lapse(self, order: Order) -> str | None:
        if not self.can_attack(order.who):
            return None
        target = self._reader.viewer.who(order.target)
        aim = self._reader.viewer.screen.text(order.aim)
        return f"no {aim} left" if order.target in self._there else f"{target} is out"

    def can_attack(self, who: str) -> bool:
        return any(self.aims(who, target) for target in self._there)

    @property
    def idle(self) -> list[str]:
        """The ids of those who could attack, and have no order."""
        return [who for who in self._shown() if who not in self.standing and self.can_attack(who)]

    @cached_property
    def _have_acted(self) -> set[str]:
        """In a game with turns, those who have attacked in this one."""
        work, found = self._reader.transaction, set[str]()
        for place in work.timeline.backwards(fight=self.fight.id) if self._acting else ():
            facts = work.log.revision(place.revision).facts
            if any(isinstance(each, TurnBegun) for each in facts):
                break
            rolls = (each for each in facts if isinstance(each, Roll))
            found.update(each.who for each in rolls if each.purpose == self._tactics.purpose)
        return found

    @property
    def _acting(self) -> tuple[str, ...]:
        return self.fight.acting if isinstance(self.fight, OrderedFight) else ()

    @property
    def turn_is_over(self) -> bool:
        """Whether someone has attacked in this turn, and no one else of it still can."""
        left = (who for who in self._acting if who not in self._have_acted)
        return bool(self._have_acted & set(self._acting)) and not any(map(self.can_attack, left))

    @cached_property
    def standing(self) -> dict[str, OrderView]:
        """By whose they are, and without those that are no longer possible."""
        reader, screen, views = self._reader, self._reader.viewer.screen, {}
        given = self._declared
        for who in given:
            order, thrown, attacker = given[who].order, given[who].thrown, self._there[who]
            aims = self.aims(who, order.target) if order else []
            if not (order and (aim := [e.name for e in aims if order.aim in (e.name, e.id)])):
                continue
            order = order.but(aim=aim[0])
            in_sight, target = screen.sees_numbers(who), self._there[order.target]
            result = thrown.result if thrown and in_sight else None
            die = self._tactics.die(screen.show(attacker) or attacker, order) if in_sight else None
            if reader.players:
                order = order.but(options={}, aim=screen.text(order.aim))
            views[who] = OrderView(
                who=screen.name(attacker) or "",
                target=(name := screen.name(target) or ""),
                aim=order.aim,
                options=order.options,
                told=self._tactics.told(order, name),
                declared=given[who].by_player_after is not None,
                roll=result.value if result else None,
                was=thrown.was if thrown and result else (),
                order=order,
                die=die,
                result=result,
            )
        return views

    @property
    def orders(self) -> list[Order]:
        return [each.order for each in self.standing.values()]

    def possible(self) -> list[Move]:
        return [] if self._reader.players else list(self._tactics.moves(self.fight, self.orders))

    def moves(self) -> list[MoveView]:
        moves = self.possible()
        due = next(
            (each for each in moves if each.is_due and each.whose not in self._have_acted), None
        )
        return [MoveView(e.verb.capitalize(), e.orders, self.way_to(e), e is due) for e in moves]

    def way_to(self, move: Move) -> Way:
        whose = [self._there[move.whose].name] if move.whose else []
        return Way("To play the orders", move.verb, *whose, orders=True)

    def chances(self, who: str) -> dict[str, Chance]:
        """They draw on the GM's secrets."""
        if not self._reader.players:
            with suppress(Refusal):  # The ruling itself will say why.
                order = self.standing[who].order
                return self._tactics.chances(self._reader.finder, order, self.orders)
        return {}
