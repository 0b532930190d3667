"""The decider: `decide` turns a command into facts, and `evolve` folds facts into the state."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from scarbook.domain.decider.dice import Dice
from scarbook.domain.decider.messages import Command, Event
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal

C = TypeVar("C", bound=Combatant)


class Draft:
    """A ruling while it is being decided. Each fact takes effect at once on its own world."""

    def __init__(self, world: World, number: int, dice: Dice) -> None:
        self.world = world.fork()
        self.number = number
        self.dice = dice
        self.facts: list[Event] = []
        self._ids: Counter[str] = Counter()

    def emit(self, fact: Event) -> None:
        fact.evolve(self.world)
        self.facts.append(fact)

    def new_id(self, prefix: str) -> str:
        """An id that is the same whenever this ruling is decided, so it survives amendments."""
        self._ids[prefix] += 1
        return f"{prefix}{self.number}.{self._ids[prefix]}"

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


def decide(world: World, command: Command, number: int, dice: Dice) -> tuple[Event, ...]:
    """The facts that follow from a command, or a `Refusal`. The world is left as it is."""
    draft = Draft(world, number, dice)
    command.decide(draft)
    return tuple(draft.facts)


class Setting(NamedTuple):
    """The game session and the fight that a ruling belongs to."""

    session: int | None
    fight: str | None


def evolve(world: World, facts: Iterable[Event]) -> Setting:
    """Apply one ruling's facts."""
    before = world.table
    for fact in facts:
        fact.evolve(world)
    after = world.table
    # A ruling that ends a fight or a session still belongs to it.
    return Setting(after.session or before.session, after.fight or before.fight)
