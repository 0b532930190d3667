"""How a command can turn out: exactly where that is affordable, and else by simulation.

Both ways go through `Command.decide` itself, so odds can't disagree with play.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, sqrt
from typing import TypeVar

from scarbook.domain.decider.commands import Command, decide
from scarbook.domain.decider.dice import Chance, Pool, RulingDice
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.evolve import evolve
from scarbook.domain.odds.enumeration import (
    NO_RULING,
    Budget,
    Case,
    Facts,
    Search,
    TooLarge,
    play,
    work_of,
)
from scarbook.domain.shared.fight_facts import FightJoined, FightStarted

T = TypeVar("T", bound=Hashable)

SEED = 2**64
"""No campaign can have this seed, so a simulation never foretells a campaign's own dice."""

WORK = 27_000
"""The budget for one question."""

_FEWEST_TRIALS = 50
_WORK_OF_A_COIN = 0.2
_WORK_OF_A_REFUSAL = 50


@dataclass(frozen=True)
class Survey:
    """The endings of a command, each with its weight."""

    endings: list[tuple[int, Facts]]
    trials: int | None = None
    """None if every face was tried."""
    partial: bool = False
    """Whether some throws were left out, because the typed values can't follow them."""

    def chances(self, happenings: Callable[[Facts], Iterable[T]]) -> dict[T, Chance]:
        """The chance of each thing that `happenings` finds in some ending."""
        weights: dict[T, int] = {}
        for weight, facts in self.endings:
            for happening in happenings(facts):
                weights[happening] = weights.get(happening, 0) + weight
        total = sum(weight for weight, _ in self.endings)
        return {
            happening: weight / total if self.trials else Fraction(weight, total)
            for happening, weight in weights.items()
        }

    @property
    def never(self) -> Chance:
        """The chance of whatever is in no ending."""
        return 0.0 if self.trials else Fraction(0)


def error(trials: int | None, variance: float = 0.25) -> float:
    """How far out a simulated mean may be, 19 times in 20. The default covers any chance."""
    return 1.96 * sqrt(variance / trials) if trials else 0.0


def survey(
    world: World,
    command: Command,
    settled: Collection[str] = (),
    *,
    cases: Iterable[Case] | None = None,
    work: float = WORK,
) -> Survey:
    """The endings of a command, or the `Refusal` that play would give.

    `cases` may split the command up more cheaply than its faces do. `Search` explains `settled`.
    """
    world, budget = engaged(world, command), Budget(work)
    with suppress(TooLarge):
        return every_ending(world, list(cases or [Case(command)]), budget, settled)
    return sample_endings(world, command, max(budget.left, work / 2))


def engaged(world: World, command: Command) -> World:
    """The world with everyone in the fight already, which saves joining it on every path."""
    opening, world = play(world, command, {}).facts, world.fork()
    evolve(world, [fact for fact in opening if isinstance(fact, FightStarted | FightJoined)])
    return world


def every_ending(
    world: World, cases: Sequence[Case], budget: Budget, settled: Collection[str] = ()
) -> Survey:
    """Try every face of every die that is not typed, or raise `TooLarge`."""
    search = Search(world, budget, settled)
    search.run(cases)
    if not search.endings:
        raise search.refusals[0]
    scale = lcm(*(chance.denominator for chance, _ in search.endings))
    endings = [(int(chance * scale), facts) for chance, facts in search.endings]
    return Survey(endings, partial=bool(search.refusals))


def sample_endings(world: World, command: Command, work: float) -> Survey:
    """Decide a command again and again with Scarbook's own dice, as often as the work allows."""
    endings: list[tuple[int, Facts]] = []
    refusals: list[Refusal] = []
    while (number := len(endings) + len(refusals)) < _FEWEST_TRIALS or work > 0:
        try:
            facts, cost = trial(world, command, number)
            endings.append((1, facts))
        except Refusal as refusal:
            refusals.append(refusal)
            cost = _WORK_OF_A_REFUSAL
        work -= cost
    if not endings:
        raise refusals[0]
    return Survey(endings, trials=len(endings), partial=bool(refusals))


def trial(world: World, command: Command, number: int = 0) -> tuple[Facts, float]:
    """The facts of a simulation's trial of that number, and the work that it took."""
    dice = RulingDice(SEED, number)
    # Trials may follow on from each other, so each makes its ids under a number of its own.
    facts = decide(world, command, NO_RULING - number, dice).facts
    coins = sum(asked.coins for asked, _ in dice.used if isinstance(asked, Pool))
    return facts, work_of(facts) + coins * _WORK_OF_A_COIN
