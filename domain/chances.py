"""Every way in which a command can turn out, found by deciding it with every face of its dice.

Odds come from `Command.decide` itself, so they can't disagree with play.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import comb, lcm, sqrt
from typing import NamedTuple, TypeVar

from scarbook.domain.dice import Die, Pool, Result, Roll, RulingDice
from scarbook.domain.draft import Draft, decide
from scarbook.domain.errors import Refusal
from scarbook.domain.model import Command, Event
from scarbook.domain.world import World

Chance = Fraction | float
"""A fraction is exact, and a float is an estimate."""

Facts = tuple[Event, ...]
T = TypeVar("T", bound=Hashable)

SEED = 2**64
"""No campaign can have this seed, so a simulation never foretells a campaign's own dice."""

EXACT_WORK = 20_000
SIMULATED_WORK = 24_000
FEWEST_TRIALS = 50
_CASES_TO_JUDGE_BY = 5
_COIN_WORK = 0.2
_REFUSAL_WORK = 50
_UNUSED_RULING = 0  # Real rulings count up from 1, and no id made here may be one of theirs.


class TooLarge(Exception):
    """The budget does not reach to an exact answer."""


class Budget:
    """Work that may still be done, where 1 is about the cost of deciding one fact.

    It counts work and not time, so a question gets the same answer on every machine.
    """

    def __init__(self, work: float) -> None:
        self.left = work

    def spend(self, work: float) -> None:
        self.require(work)
        self.left -= work

    def require(self, work: float) -> None:
        if work > self.left:
            raise TooLarge


class Case(NamedTuple):
    """A command, and the chance that it is the one which applies."""

    command: Command
    chance: Fraction = Fraction(1)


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


def error(trials: int | None) -> float:
    """How far out a simulated chance may be, 19 times in 20. It is widest for an even chance."""
    return 1.96 * sqrt(0.25 / trials) if trials else 0.0


def every_ending(
    world: World, cases: Sequence[Case], budget: Budget, settled: Collection[str] = ()
) -> Survey:
    """Try every face of every die that is not typed, in each of some exclusive cases.

    `settled` are the purposes of dice after which nothing depends on any face so far, but only on
    the facts that came of them. Paths that agree there go on as one. So a survey's `Roll` facts
    are mere examples, and its other facts are exact.
    """
    search, granted = _Search(world, budget, settled), budget.left
    for done, case in enumerate(cases):
        if done >= _CASES_TO_JUDGE_BY:  # Giving up early leaves the time for a simulation.
            budget.require((granted - budget.left) / done * (len(cases) - done))
        search.follow(case)
    if not search.endings:
        raise search.refusals[0]
    scale = lcm(*(chance.denominator for chance, _ in search.endings))
    endings = [(int(chance * scale), facts) for chance, facts in search.endings]
    return Survey(endings, partial=bool(search.refusals))


def sample_endings(world: World, command: Command, work: float = SIMULATED_WORK) -> Survey:
    """Decide a command again and again with Scarbook's own dice, as often as the work allows."""
    endings: list[tuple[int, Facts]] = []
    refusals: list[Refusal] = []
    while work > 0 or len(endings) + len(refusals) < FEWEST_TRIALS:
        try:
            facts, cost = trial(world, command, len(endings) + len(refusals))
            endings.append((1, facts))
        except Refusal as refusal:
            refusals.append(refusal)
            cost = _REFUSAL_WORK
        work -= cost
    if not endings:
        raise refusals[0]
    return Survey(endings, trials=len(endings), partial=bool(refusals))


def survey(
    world: World, command: Command, settled: Collection[str] = (), share: float = 1
) -> Survey:
    """Exact where a share of the budget allows, and else simulated."""
    with suppress(TooLarge):
        return every_ending(world, [Case(command)], Budget(EXACT_WORK * share), settled)
    return sample_endings(world, command, SIMULATED_WORK * share)


def trial(world: World, command: Command, number: int) -> tuple[Facts, float]:
    """The facts of a simulation's trial of that number, and the work that it took."""
    dice = RulingDice(SEED, number)
    facts = decide(world, command, _UNUSED_RULING - number, dice)
    coins = sum(asked.coins for asked, _ in dice.used if isinstance(asked, Pool))
    return facts, _cost(facts) + coins * _COIN_WORK


class _Wanted(Exception):
    def __init__(self, asked: Die | Pool) -> None:
        self.asked = asked


class _ChosenDice:
    """Dice that show chosen faces, and stop the ruling at the first one that has none yet."""

    def __init__(self, faces: Mapping[str, int]) -> None:
        self._faces = faces

    def roll(self, die: Die, typed: int | None = None) -> Result:
        return self._show(die, die.sides, typed)

    def throw(self, pool: Pool, typed: int | None = None) -> Result:
        return self._show(pool, pool.coins, typed)

    def _show(self, asked: Die | Pool, size: int, typed: int | None) -> Result:
        if typed is not None:
            asked.check(typed)
            return Result(typed, "typed", size)
        if asked.key not in self._faces:
            raise _Wanted(asked)
        return Result(self._faces[asked.key], "rolled", size)


class _Stop(NamedTuple):
    """How far a ruling got, and the die that it needs next, if any."""

    facts: Facts
    asked: Die | Pool | None

    @property
    def gist(self) -> Hashable:
        return tuple(fact for fact in self.facts if not isinstance(fact, Roll)), self.asked


class _Path(NamedTuple):
    chance: Fraction
    faces: dict[str, int]
    stop: _Stop


class _Search:
    """Goes through a ruling one die at a time, along all of its paths at once."""

    def __init__(self, world: World, budget: Budget, settled: Collection[str]) -> None:
        self._world, self._budget, self._settled = world, budget, settled
        self.endings: list[tuple[Fraction, Facts]] = []
        self.refusals: list[Refusal] = []

    def follow(self, case: Case) -> None:
        paths = [_Path(case.chance, {}, self._play(case.command, {}))]
        while paths:
            self._budget.require(
                sum(_cost(stop.facts) * len(stop.asked.results) for *_, stop in paths if stop.asked)
            )
            following: dict[Hashable, _Path] = {}
            for path in paths:
                for key, step in self._steps(case.command, path):
                    if alike := following.get(key):
                        step = alike._replace(chance=alike.chance + step.chance)
                    following[key] = step
            paths = list(following.values())

    def _steps(self, command: Command, path: _Path) -> Iterator[tuple[Hashable, _Path]]:
        """The paths one die further on, each with a key that those alike share."""
        if (asked := path.stop.asked) is None:
            self.endings.append((path.chance, path.stop.facts))
            return
        for face in asked.results:
            faces = {**path.faces, asked.key: face}
            try:
                stop = self._play(command, faces)
            except Refusal as refusal:
                self.refusals.append(refusal)
                continue
            key = stop.gist if asked.purpose in self._settled else object()
            yield key, _Path(path.chance * _share(asked, face), faces, stop)

    def _play(self, command: Command, faces: Mapping[str, int]) -> _Stop:
        draft, asked = Draft(self._world, _UNUSED_RULING, _ChosenDice(faces)), None
        try:
            command.decide(draft)
        except _Wanted as wanted:
            asked = wanted.asked
        finally:
            self._budget.spend(_cost(draft.facts))
        return _Stop(tuple(draft.facts), asked)


def _share(asked: Die | Pool, result: int) -> Fraction:
    if isinstance(asked, Die):
        return Fraction(1, asked.sides)
    return Fraction(comb(asked.coins, result), 2**asked.coins)


def _cost(facts: Facts) -> int:
    return len(facts) + 2
