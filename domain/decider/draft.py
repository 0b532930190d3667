"""The decider: `decide` turns a command into facts, and `evolve` folds facts into the state."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from scarbook.domain.decider.dice import Dice, RulingDice
from scarbook.domain.decider.messages import Command, Event
from scarbook.domain.decider.routing import (
    NO_FIGHT,
    fight_around,
    fight_for,
    fights_of,
    only_fight,
    take_up,
)
from scarbook.domain.decider.state import Combatant, Fight, Routing
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.fight_facts import FightPaused, FightResumed
from scarbook.domain.shared.meeting import meet

C = TypeVar("C", bound=Combatant)


class Decision(NamedTuple):
    facts: tuple[Event, ...]
    routing: Routing


class Draft:
    """A ruling while it is being decided. Each fact takes effect at once on its own world."""

    def __init__(self, world: World, number: int, dice: Dice) -> None:
        self.before = world
        self.world = world.fork()
        self.number = number
        self.dice = dice
        self.facts: list[Event] = []
        self.fight: str | None = None
        """The fight that it acts in, once that is known."""
        self.routed = False
        self.group: tuple[str, ...] = ()
        """Everyone for whom a command is being carried out in turn."""
        self.ends_round = False
        """Whether a round of its fight ends with it, for everyone there."""
        self.round_for: set[str] = set()
        """Those for whom it is a round even so, as a duel is for its two."""
        self._ids: Counter[str] = Counter()

    @classmethod
    def to_look_at(cls, world: World) -> "Draft":
        """One in which to ask where a ruling would go. It is never carried out."""
        return cls(world, 0, RulingDice(0, 0))

    def carry_out(self, command: Command) -> Decision:
        command.decide(self)
        self.world.game.after_ruling(self)
        routing, fight = self.before.routing, self.fight
        if not self.routed:
            people = dict.fromkeys(who for fact in self.facts for who in fact.mentions())
            is_open = routing.named in self.world.table.open_fights
            fight = routing.named if is_open else fight_around(self.before, people)
        others = set(self.world.table.open_fights) - {fight}
        went = routing.but(fight=fight, acts=bool(self.fight), several=bool(fight and others))
        return Decision(tuple(self.facts), went)

    def emit(self, fact: Event) -> None:
        fact.evolve(self.world)
        self.facts.append(fact)

    def new_id(self, prefix: str) -> str:
        """An id that is the same whenever this ruling is decided, so it survives amendments."""
        self._ids[prefix] += 1
        return f"{prefix}{self.number}.{self._ids[prefix]}"

    def route(self, *fighters: str, or_new: bool = False) -> Fight | None:
        """The fight that this ruling acts in, if it, its fighters or its GM have one."""
        if self.world.routing.carried and not self.routed:
            self._keep_to_own_fight([*fighters, *self.group], or_new=or_new)
        fight = fight_for(self.world, (*fighters, *self.group), self.fight)
        self.fight, self.routed = fight.id if fight else None, True
        return fight

    def _keep_to_own_fight(self, fighters: list[str], *, or_new: bool) -> None:
        world, id = self.world, self.world.routing.named
        home = world.find(Fight, id) if id else None
        if home and home.paused:
            self.pause_fights_of([*fighters, *(each.who for each in world.present(home.id))])
            self.emit(FightResumed(fight=home.id))
        elif home and home.state == "open":
            self.pause_fights_of(fighters, but=id)
        elif id:  # It is over here, so the ruling can only follow its fighters.
            world.routing = world.routing.but(named=None)
        elif or_new:
            self.pause_fights_of(fighters)

    def pause_fights_of(self, fighters: Iterable[str], but: str | None = None) -> None:
        for id in dict.fromkeys(fights_of(self.world, fighters).values()):
            if id != but:
                self.emit(FightPaused(fight=id))

    def open_fight(self, *fighters: str, if_none: str = NO_FIGHT) -> Fight:
        """The same, or else the only open fight."""
        fight = self.route(*fighters) or only_fight(self.world, if_none)
        self.fight = fight.id
        return fight

    def living(self, cls: type[C], who: str) -> C:
        """A combatant who is not dead. That includes templates and the retired."""
        combatant = self.world.get(cls, who)
        if not combatant.alive:
            raise Refusal(f"{combatant.name} is dead. Name someone else, or use `revive` first.")
        return combatant

    def active(self, cls: type[C], who: str) -> C:
        """A combatant who can fight and be hurt."""
        combatant = self.living(cls, who)
        if combatant.template:
            raise Refusal(
                f"{combatant.name} is a template, which never fights. "
                f'Make one that does with `add NAME --like "{combatant.name}"`.'
            )
        if combatant.retired:
            raise Refusal(f"{combatant.name} is retired. Bring them back with `unretire` first.")
        return combatant


def decide(world: World, command: Command, number: int, dice: Dice) -> Decision:
    """What follows from a command, or a `Refusal`. The world is left as it is."""
    return Draft(world, number, dice).carry_out(command)


def possible(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Refusal:
        return False
    return True


def stands(world: World, command: Command) -> bool:
    """Whether a command is possible, with any dice at all."""
    return possible(lambda: Draft.to_look_at(world).carry_out(command))


class Setting(NamedTuple):
    """The game session and the fight that a ruling belongs to."""

    session: int | None
    fight: str | None


def evolve(world: World, facts: Sequence[Event] | Draft, routing: Routing | None = None) -> Setting:
    """Apply one ruling's facts. A draft that was made on this world has applied them already."""
    before = world.table
    if isinstance(facts, Draft):
        world.adopt(facts.world)
        facts = facts.facts
    else:
        for fact in facts:
            fact.evolve(world)
    after, fight = world.table, None
    if routing:
        fight = routing.fight
        if routing.one_table and not fight:  # Those rulings did not record it.
            fight = next(iter(after.open_fights or before.open_fights), None)
        if fight and routing.acted:
            take_up(world, routing.gm, fight)
    meet(world, facts, fight if routing and routing.acted else None)
    # A ruling that ends a session still belongs to it.
    return Setting(after.session or before.session, fight)
