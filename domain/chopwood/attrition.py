"""How many hits it takes to kill a fighter, as armour wears, instinct is spent and parts are lost.

The rules are asked once what a hit does in each kind of situation. The chain then runs on
small tuples, which is what lets a monster in several layers have an exact answer.
"""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from scarbook.domain.chances import SEED, Budget, Case, Facts, TooLarge, every_ending
from scarbook.domain.chopwood.armour import ArmourHit
from scarbook.domain.chopwood.hits import Hit
from scarbook.domain.chopwood.instinct import InstinctSpent
from scarbook.domain.chopwood.state import Blow, Fighter, Wound
from scarbook.domain.chopwood.wounds import WoundTaken
from scarbook.domain.dice import Die, fair_face
from scarbook.domain.race import Endurance, mean_blows
from scarbook.domain.roster import Died
from scarbook.domain.world import World

SETTLED_DICE = ("save", "instinct")
"""What these dice decide is all in the facts that follow them at once."""

_WAYS = 36  # A hit meets at most two d6.
_STEP = 0.5  # The work of one step of the chain, against that of deciding a fact.
_TRIALS = range(100, 2001)
_ANY_WOUND = Wound(id="", day=0, drawback="")

Plan = tuple[int, ...]
"""Parts to aim at, by index: each until it is destroyed, and then the next."""


class _State(NamedTuple):
    hits: tuple[int, ...]
    instinct: bool
    wounds: tuple[int, ...]


class _Effect(NamedTuple):
    """What a hit did. `dented` counts among the intact pieces over the part."""

    dented: tuple[int, ...]
    spent: bool
    wounded: bool
    died: bool


Lessons = dict[Hashable, list[tuple[_Effect, int]]]
"""What the rules have said of each situation: the effects, each with its ways in 36."""


@dataclass(frozen=True)
class Aim:
    """What comes of aiming at `part`, and at those in `then` as each is destroyed."""

    part: str
    then: tuple[str, ...]
    wounds: Fraction
    kills: Fraction
    endurance: Endurance
    trials: int | None


def aims(
    world: World, target: Fighter, blow: Blow, work: float, lessons: Lessons
) -> tuple[list[Aim], float]:
    """Each part that is left, the quickest kill first, and the work that it took to find out.

    There are no aims if even a simulation is too much work, or if no hits can kill the target.
    """
    chain, spent = _Chain(world, target, blow, lessons), 0.0
    for simulated in (False, True):
        budget = Budget(work)
        with suppress(TooLarge):
            return chain.aims(budget, simulated=simulated), spent + work - budget.left
        spent += work - budget.left
    return [], spent


class _Chain:
    def __init__(self, world: World, target: Fighter, blow: Blow, lessons: Lessons) -> None:
        pieces = tuple(piece for piece in target.armour if not piece.destroyed)
        self._world = world.fork()
        self._world.put(world.table.but(fight=None))
        self._target = target.but(armour=pieces)
        self._hit = Hit(target=target.id, part="", through=blow.through, no_save=blow.no_save)
        self._lessons = lessons
        self._limit = target.limit(world)
        self._over = [
            [n for n, piece in enumerate(pieces) if piece.protects(part.name)]
            for part in target.parts
        ]
        self._layers = [(piece.chance, piece.intangible) for piece in pieces]
        self._start = _State(
            tuple(piece.hits for piece in pieces),
            target.instinct(world) == "ready",
            tuple(2 if part.destroyed else len(part.wounds) for part in target.parts),
        )

    def aims(self, budget: Budget, *, simulated: bool) -> list[Aim]:
        parts = self._target.parts
        plans = [plan for n in range(len(parts)) for plan in self._plans(n)]
        distinct = {self._likeness(plan): plan for plan in plans}
        trials = None
        if simulated and plans:
            # A third of the work is kept for asking the rules.
            longest = sum(self._start.hits) + self._limit + 2
            trials = int(budget.left * 2 / 3 / (len(distinct) * longest * _STEP))
            trials = min(max(trials, _TRIALS[0]), _TRIALS[-1])
        endurances = {
            likeness: self._sample(plan, trials, budget) if trials else self._exact(plan, budget)
            for likeness, plan in distinct.items()
        }
        means = {likeness: mean_blows(each) for likeness, each in endurances.items()}
        best: dict[int, Aim] = {}
        for plan in sorted(plans, key=lambda plan: (means[self._likeness(plan)], len(plan))):
            if plan[0] not in best:
                _, effects = self._effects(self._start, plan[0], budget)
                best[plan[0]] = Aim(
                    part=parts[plan[0]].name,
                    then=tuple(parts[n].name for n in plan[1:]),
                    wounds=Fraction(sum(ways for each, ways in effects if each.wounded), _WAYS),
                    kills=Fraction(sum(ways for each, ways in effects if each.died), _WAYS),
                    endurance=endurances[self._likeness(plan)],
                    trials=trials,
                )
        return list(best.values())

    def _plans(self, first: int) -> Iterator[Plan]:
        """Ways to a kill from one part: on through the least armoured limbs, to a lethal part."""
        wounds, parts = self._start.wounds, self._target.parts
        left = [n for n in range(len(parts)) if wounds[n] < 2]
        limbs = [n for n in left if n != first and not parts[n].lethal]
        limbs.sort(key=lambda n: sum(self._layers[piece][0] for piece in self._over[n]))
        plan: Plan = ()
        for part in [first, *limbs] if first in left else []:
            plan += (part,)
            if parts[part].lethal or sum(wounds) + sum(2 - wounds[n] for n in plan) > self._limit:
                yield plan
                return
            yield from ((*plan, n) for n in left if parts[n].lethal)

    def _likeness(self, plan: Plan) -> Hashable:
        parts = self._target.parts
        return tuple((parts[n].lethal, self._start.wounds[n], *self._over[n]) for n in plan)

    def _exact(self, plan: Plan, budget: Budget) -> Endurance:
        endurance: list[Fraction] = []
        living = {self._start: 1}
        while living:
            budget.spend(len(living) * _STEP)
            after: dict[_State | None, int] = {}
            for state, weight in living.items():
                for following, ways in self._step(state, plan, budget):
                    after[following] = after.get(following, 0) + weight * ways
            endurance.append(Fraction(after.get(None, 0), _WAYS ** (len(endurance) + 1)))
            living = {state: weight for state, weight in after.items() if state}
        return endurance

    def _sample(self, plan: Plan, trials: int, budget: Budget) -> Endurance:
        deaths: list[int] = []
        for trial in range(trials):
            state: _State | None = self._start
            hits = 0
            while state:
                budget.spend(_STEP)
                hits += 1
                face = fair_face(SEED, trial, Die("odds", self._target.id, "", _WAYS, "", hits))
                states, ways = zip(*self._step(state, plan, budget), strict=True)
                state = states[bisect_left(list(accumulate(ways)), face)]
            deaths.append(hits)
        return [deaths.count(hits) / trials for hits in range(1, max(deaths) + 1)]

    def _step(self, state: _State, plan: Plan, budget: Budget) -> list[tuple[_State | None, int]]:
        """The states after one more hit, where None is death."""
        part = next(n for n in plan if state.wounds[n] < 2)
        over, effects = self._effects(state, part, budget)
        steps: list[tuple[_State | None, int]] = []
        for effect, ways in effects:
            hits, wounds = list(state.hits), list(state.wounds)
            for layer in effect.dented:
                hits[over[layer]] -= 1
            wounds[part] += effect.wounded
            after = _State(tuple(hits), state.instinct and not effect.spent, tuple(wounds))
            steps.append((None if effect.died else after, ways))
        return steps

    def _effects(
        self, state: _State, part: int, budget: Budget
    ) -> tuple[list[int], list[tuple[_Effect, int]]]:
        over = [n for n in self._over[part] if state.hits[n]]
        lethal = self._target.parts[part].lethal
        situation = (
            tuple([self._layers[n] for n in over]),
            lethal,
            lethal and state.instinct,
            lethal and state.wounds[part],
            sum(state.wounds) >= self._limit,
            self._hit.through,
            self._hit.no_save,
        )
        if situation not in self._lessons:
            self._lessons[situation] = self._ask_the_rules(state, part, over, budget)
        return over, self._lessons[situation]

    def _ask_the_rules(
        self, state: _State, part: int, over: list[int], budget: Budget
    ) -> list[tuple[_Effect, int]]:
        target = self._target
        armour = tuple(target.armour[n].but(hits=state.hits[n]) for n in over)
        parts = tuple(
            each.but(wounds=(_ANY_WOUND,) * wounds, destroyed=wounds > 1)
            for each, wounds in zip(target.parts, state.wounds, strict=True)
        )
        self._world.put(target.but(armour=armour, parts=parts, instinct_spent=not state.instinct))
        layer = {piece.id: n for n, piece in enumerate(armour)}

        def effect(facts: Facts) -> list[_Effect]:
            kinds = set(map(type, facts))
            dented = tuple(layer[fact.piece] for fact in facts if isinstance(fact, ArmourHit))
            return [_Effect(dented, InstinctSpent in kinds, WoundTaken in kinds, Died in kinds)]

        hit = self._hit.but(part=parts[part].name)
        found = every_ending(self._world, [Case(hit)], budget, SETTLED_DICE)
        return [(each, int(chance * _WAYS)) for each, chance in found.chances(effect).items()]
