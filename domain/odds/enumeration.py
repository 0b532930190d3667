"""Deciding a command with every face of its dice, within a budget of work."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Die, Pool, Result, Roll
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal

Facts = tuple[Event, ...]

NO_RULING = 0
"""Real rulings count up from 1, so no id that is made under this number is one of theirs."""

_CASES_TO_JUDGE_BY = 5


class TooLarge(Exception):
    """The budget does not reach to an answer."""


class Budget:
    """Work that may still be done, where 1 is about the cost of deciding one fact.

    It counts work and not time, so a question gets the same answer on every machine.
    """

    def __init__(self, work: float) -> None:
        self.left = work
        self.spent = 0.0

    def spend(self, work: float) -> None:
        self.require(work)
        self.left -= work
        self.spent += work

    def require(self, work: float) -> None:
        if work > self.left:
            raise TooLarge


def work_of(facts: Facts) -> int:
    return len(facts) + 2


class Case(NamedTuple):
    """A command, and the chance that it is the one which applies."""

    command: Command
    chance: Fraction = Fraction(1)


class Stop(NamedTuple):
    """How far a ruling got, and the die that it needs next, if any."""

    facts: Facts
    asked: Die | Pool | None

    @property
    def gist(self) -> Hashable:
        return tuple(fact for fact in self.facts if not isinstance(fact, Roll)), self.asked


def play(world: World, command: Command, faces: Mapping[str, int]) -> Stop:
    """Decide a command as far as these faces, by key, will take it."""
    draft = Draft(world, NO_RULING, _ChosenDice(faces))
    try:
        command.decide(draft)
    except _Wanted as wanted:
        return Stop(tuple(draft.facts), wanted.asked)
    return Stop(tuple(draft.facts), None)


class _Wanted(Exception):
    def __init__(self, asked: Die | Pool) -> None:
        self.asked = asked


class _ChosenDice:
    def __init__(self, faces: Mapping[str, int]) -> None:
        self._faces = faces

    def roll(self, die: Die, typed: int | None = None) -> Result:
        return self._show(die, die.sides, None if typed is None else die.face(typed))

    def throw(self, pool: Pool, typed: int | None = None) -> Result:
        return self._show(pool, pool.coins, typed)

    def _show(self, asked: Die | Pool, size: int, typed: int | None) -> Result:
        if typed is not None:
            asked.check(typed)
            return Result(typed, "typed", size)
        if asked.key not in self._faces:
            raise _Wanted(asked)
        return Result(self._faces[asked.key], "rolled", size)


class _Path(NamedTuple):
    chance: Fraction
    faces: dict[str, int]
    stop: Stop


class Search:
    """Goes through a ruling one die at a time, along all of its paths at once.

    `settled` are the purposes of dice after which nothing depends on any face so far, but only on
    the facts that came of them. Paths that agree there go on as one. So the `Roll` facts of an
    ending are mere examples, and its other facts are exact.
    """

    def __init__(self, world: World, budget: Budget, settled: Collection[str]) -> None:
        self._world, self._budget, self._settled = world, budget, settled
        self.endings: list[tuple[Fraction, Facts]] = []
        self.refusals: list[Refusal] = []
        """One for each path on which a typed value turned out to be impossible."""

    def run(self, cases: Sequence[Case]) -> None:
        before = self._budget.spent
        for done, case in enumerate(cases):
            # Giving up early leaves the time for a simulation. The first few cases count for less.
            each = (self._budget.spent - before) / max(done, _CASES_TO_JUDGE_BY)
            self._budget.require(each * (len(cases) - done))
            self._follow(case)

    def _follow(self, case: Case) -> None:
        paths = [_Path(case.chance, {}, self._play(case.command, {}))]
        while paths:
            stops = (path.stop for path in paths)
            self._budget.require(sum(work_of(f) * len(die.results) for f, die in stops if die))
            following: dict[Hashable, _Path] = {}
            for path in paths:
                for key, step in self._steps(case.command, path):
                    if (alike := following.setdefault(key, step)) is not step:
                        following[key] = alike._replace(chance=alike.chance + step.chance)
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

    def _play(self, command: Command, faces: Mapping[str, int]) -> Stop:
        stop = play(self._world, command, faces)
        self._budget.spend(work_of(stop.facts))
        return stop


def _share(asked: Die | Pool, result: int) -> Fraction:
    if isinstance(asked, Die):
        return Fraction(1, asked.sides)
    return Fraction(comb(asked.coins, result), 2**asked.coins)
