"""One fighter under a run of hits, as a Markov chain over armour, Death Instinct and wounds.

The rules are asked once what a hit does in each kind of situation. The chain then runs on small
tuples, which is what lets a monster in several layers have an exact answer.
"""

from collections.abc import Hashable
from typing import NamedTuple

from scarbook.games import kit
from scarbook.games.chopwood.rules.armour import ArmourHit
from scarbook.games.chopwood.rules.hits import Hit
from scarbook.games.chopwood.rules.instinct import InstinctSpent
from scarbook.games.chopwood.rules.state import Blow, Fighter, Wound
from scarbook.games.chopwood.rules.wounds import WoundTaken
from scarbook.games.kit.odds import Budget, Case, Facts, every_ending

SETTLED_DICE = ("save", "instinct")
"""What these dice decide is all in the facts that follow them at once."""

WAYS = 36
"""A hit meets at most two d6."""

_ANY_WOUND = Wound(id="", day=0, drawback="")


class State(NamedTuple):
    """The hits left on each piece, whether Death Instinct is ready, and each part's wounds."""

    hits: tuple[int, ...]
    instinct: bool
    wounds: tuple[int, ...]


class Effect(NamedTuple):
    """What a hit did. `dented` counts among the intact pieces over the part."""

    dented: tuple[int, ...]
    spent: bool
    wounded: bool
    died: bool


Lessons = dict[Hashable, dict[Effect, int]]
"""What the rules have said of each situation: the effects, each with its share of `WAYS`."""


class HitChain:
    """Parts and pieces go by their index."""

    def __init__(self, world: kit.World, target: Fighter, blow: Blow, lessons: Lessons) -> None:
        pieces = tuple(piece for piece in target.armour if not piece.destroyed)
        self.limit = target.limit(world) + target.ignored_wounds(world)
        self.target = target.but(armour=pieces, wound_limit=self.limit, cares=())
        self.over = [
            tuple(n for n, piece in enumerate(pieces) if piece.protects(part.name))
            for part in target.parts
        ]
        """The pieces over each part."""
        self.start = State(
            tuple(piece.hits for piece in pieces),
            target.instinct(world) == "ready",
            tuple(2 if part.destroyed else len(part.wounds) for part in target.parts),
        )
        self._world = world.fork(kit.Routing())
        self._world.put(world.table.but(open_fights=()))
        self._hit = Hit(target=target.id, part="", through=blow.through, no_save=blow.no_save)
        self._lessons = lessons
        self._layers = [(piece.chance, piece.intangible) for piece in pieces]

    def step(self, state: State, part: int, budget: Budget) -> list[tuple[State | None, int]]:
        """The states after one more hit, where None is death, each with its share of `WAYS`."""
        intact = [n for n in self.over[part] if state.hits[n]]
        steps: list[tuple[State | None, int]] = []
        for effect, ways in self.effects(state, part, budget).items():
            hits, wounds = list(state.hits), list(state.wounds)
            for layer in effect.dented:
                hits[intact[layer]] -= 1
            wounds[part] += effect.wounded
            after = State(tuple(hits), state.instinct and not effect.spent, tuple(wounds))
            steps.append((None if effect.died else after, ways))
        return steps

    def effects(self, state: State, part: int, budget: Budget) -> dict[Effect, int]:
        lethal = self.target.parts[part].lethal
        # All that the rules look at when a hit lands (C3, C14 to C16, C19).
        situation = (
            tuple([self._layers[n] for n in self.over[part] if state.hits[n]]),
            lethal and state.instinct,
            lethal and state.wounds[part] > 0,
            sum(state.wounds) >= self.limit,
            self._hit.through,
            self._hit.no_save,
        )
        if situation not in self._lessons:
            self._lessons[situation] = self._ask_the_rules(state, part, budget)
        return self._lessons[situation]

    def _ask_the_rules(self, state: State, part: int, budget: Budget) -> dict[Effect, int]:
        target, hits = self.target, state.hits
        armour = tuple(target.armour[n].but(hits=hits[n]) for n in self.over[part] if hits[n])
        parts = tuple(
            each.but(wounds=(_ANY_WOUND,) * wounds, destroyed=wounds > 1)
            for each, wounds in zip(target.parts, state.wounds, strict=True)
        )
        self._world.put(target.but(armour=armour, parts=parts, instinct_spent=not state.instinct))
        layer = {piece.id: n for n, piece in enumerate(armour)}

        def effect(facts: Facts) -> list[Effect]:
            kinds = set(map(type, facts))
            dented = tuple(layer[fact.piece] for fact in facts if isinstance(fact, ArmourHit))
            return [Effect(dented, InstinctSpent in kinds, WoundTaken in kinds, kit.Died in kinds)]

        hit = self._hit.but(part=parts[part].name)
        found = every_ending(self._world, [Case(hit)], budget, SETTLED_DICE)
        return {each: int(chance * WAYS) for each, chance in found.chances(effect).items()}
