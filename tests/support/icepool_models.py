"""Both games written a second time, in icepool. Nothing here imports Scarbook."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import icepool
from icepool import Die, d

HUMAN = ("head*", "torso*", "arms", "legs")


def chance(die, holds):
    return Fraction(sum(n for outcome, n in die.items() if holds(outcome)), die.denominator())


class Body(NamedTuple):
    """A Chopwood fighter. Each piece of `armour` is its chance, its parts and its hits."""

    name: str
    die: int = 4
    parts: tuple = HUMAN
    armour: tuple = ()
    limit: int = 3

    @property
    def names(self):
        return [part.rstrip("*") for part in self.parts]

    @property
    def fresh(self):
        """Alive, each part's wounds, each piece's hits, and Death Instinct ready."""
        return True, (0,) * len(self.parts), tuple(hits for *_, hits in self.armour), True

    def limb(self, state):
        """What it attacks with: its arms, else a part that it can live without, else any."""
        left = [part for part, wounds in zip(self.parts, state[1], strict=True) if wounds < 2]
        spare = [part for part in left if not part.endswith("*")]
        return "arms" if "arms" in left else [*spare, *left][0].rstrip("*")

    def commands(self):
        parts = ", ".join(self.parts)
        yield f'add {self.name} --die d{self.die} --parts "{parts}" --wound-limit {self.limit}'
        for n, (in_six, covers, hits) in enumerate(self.armour):
            where = ", ".join(covers)
            yield f'wear {self.name} "Layer {n}: {in_six} in 6 for {where} ({hits} hits remain)"'

    @cache  # noqa: B019
    def hit(self, state, part, through=False):
        _, wounds, hits, instinct = state
        at = self.names.index(part)
        lethal = self.parts[at].endswith("*")
        layers = [n for n, piece in enumerate(self.armour) if part in piece[1] and hits[n]]

        def dent(pieces):
            return tuple(left - (n in pieces) for n, left in enumerate(hits))

        def rolled(save, gut):
            for layer in layers:
                if (save := save - self.armour[layer][0]) <= 0:
                    return True, wounds, dent([layer]), instinct
            left = dent(layers if through else [])
            if lethal and instinct and gut <= 2:
                return True, wounds, left, False
            now = tuple(count + (n == at) for n, count in enumerate(wounds))
            return sum(now) <= self.limit and not (lethal and now[at] == 2), now, left, instinct

        return icepool.map(rolled, d(6), d(6), star=False).simplify()

    def hit_by_plan(self, state, plan, through=False):
        part = next(part for part in plan if state[1][self.names.index(part)] < 2)
        return self.hit(state, part, through)

    def hits_to_kill(self, plan, through=False, simplified=lambda state: state):
        @cache
        def mean(state):
            if not state[0]:
                return 0
            after = self.hit_by_plan(state, plan, through)
            return 1 + sum(after.probability(each) * mean(simplified(each)) for each in after)

        return mean(self.fresh)


def duel_step(one, other, plans, plus=0, through=False):
    """One exchange, as a function of both states. `plus` and `through` are the first's."""
    margin = (d(one.die) + plus - d(other.die)).sign()

    def step(states):
        mine, theirs = states
        if not (mine[0] and theirs[0]):
            return states
        return margin.map(
            lambda sign: icepool.tupleize(
                one.hit_by_plan(mine, plans[1]) if sign <= 0 else mine,
                other.hit_by_plan(theirs, plans[0], through) if sign >= 0 else theirs,
            )
        ).simplify()

    return step


def big_fight(bodies, attacks, opposed=False, states=None):
    """Everyone's state after a round. An attack is two indexes of bodies, and a part."""
    states = states or [body.fresh for body in bodies]

    def resolve(*rolls):
        return resolve_ranked(tuple(sorted(rolls).index(roll) + 1 for roll in rolls))

    @cache
    def resolve_ranked(rolls):
        rolled = {who: roll for (who, *_), roll in zip(attacks, rolls, strict=True)}
        # Beside each state goes the highest roll that has killed them or wounded their limb.
        table = Die([tuple((state, 0) for state in states)])
        for who, target, part in sorted(attacks, key=lambda each: (-rolled[each[0]], each[0])):
            if not opposed or rolled[who] >= rolled.get(target, 0):
                table = table.map(strike(who, target, part, rolled[who]), star=False)
        return table.map(lambda all: tuple(state for state, _ in all), star=False).simplify()

    def strike(who, target, part, roll):
        body = bodies[target]
        at = body.names.index(part)

        def after(table):
            state, stunned = table[target]
            if table[who][1] > roll or not state[0] or state[1][at] == 2:
                return table

            def placed(new):
                stuns = not new[0] or (part == body.limb(states[target]) and new[1] != state[1])
                return (*table[:target], (new, max(stunned, roll * stuns)), *table[target + 1 :])

            return body.hit(state, part).map(placed, star=False)

        return after

    return icepool.map(resolve, *(d(bodies[who].die) for who, *_ in attacks), star=False)


def heads(coins):
    return coins @ Die([0, 1])


def levels(attack, defence, weapon, armour):
    """An UnderWorld attack: -1 for a miss, else its levels of damage, 0 to 3."""
    return (heads(attack) - heads(defence)).map(
        lambda extra: (heads(weapon + extra) - heads(armour)).clip(0, 3) if extra > 0 else -1
    )


def trading_step(forth, back, lights=3, to_drop=2):
    """An attack and its answer, as a function of both tallies of Serious and Light wounds."""

    def wounded(tally, level):
        serious, light = tally[0] + (level == 2), tally[1] + (level == 1)
        serious, light = serious + light // lights, light % lights
        return (to_drop, 0) if level == 3 or serious >= to_drop else (serious, light)

    def step(tallies):
        def exchange(dealt, taken):
            theirs = wounded(tallies[1], dealt)
            return tallies[0] if theirs[0] == to_drop else wounded(tallies[0], taken), theirs

        over = any(serious == to_drop for serious, _ in tallies)
        return tallies if over else icepool.map(exchange, forth, back, star=False)

    return step
