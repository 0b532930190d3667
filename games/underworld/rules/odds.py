"""The chances of an attack, and of two who trade attacks until one drops."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from scarbook.games import kit
from scarbook.games.kit import odds
from scarbook.games.kit.odds import WORK, Budget, Endurance, Facts, Finish, Survey, TooLarge
from scarbook.games.underworld.rules.detailed.attacks import Attack
from scarbook.games.underworld.rules.state import Fighter, Scale, Severity, Wound
from scarbook.games.underworld.rules.wounds import Hit, KnockedOut, WoundTaken

# The defence leaves only the size of the damage pool to go on with, and armour ends the attack.
_SETTLED_THROWS = ("defence", "armour")
_FEWEST_FIGHTS = 20
_MOST_EXACT_BLOWS = 30

Harm = dict[tuple[Scale, Severity], kit.Chance]


class Stalemate(Exception):
    """Neither can ever wound the other."""


class _Held(NamedTuple):
    light: int
    serious: int


def survey_attack(world: kit.World, attack: Attack) -> Survey:
    return odds.survey(world, attack, _SETTLED_THROWS, work=WORK / 2)


def trade_attacks(world: kit.World, attack: Attack, endings: Survey) -> tuple[Finish, int | None]:
    """The attack and an answer to it, in turn and with fresh coins; and the trials, if any.

    `endings` are those of the attack as it was typed.
    """
    thrown = "attack_heads", "defence_heads", "damage_heads", "armour_heads"
    turns = attack.but(**dict.fromkeys(thrown)), Attack(who=attack.target, target=attack.who)
    world, budget = odds.engaged(world, attack), Budget(WORK * 2 / 3)
    with suppress(TooLarge):
        if not endings.trials:
            ask = partial(odds.every_ending, world, budget=budget, settled=_SETTLED_THROWS)
            forth, back = (endings if turn == attack else ask([odds.Case(turn)]) for turn in turns)
            return _exactly(world, attack, forth, back, budget), None
    return _simulated(world, turns)


def _exactly(
    world: kit.World, attack: Attack, forth: Survey, back: Survey, budget: Budget
) -> Finish:
    def wounds(facts: Facts) -> list[tuple[Scale, Severity]]:
        return [(fact.scale, fact.severity) for fact in facts if isinstance(fact, WoundTaken)]

    dealt, taken = forth.chances(wounds), back.chances(wounds)
    if not dealt and not taken:
        raise Stalemate
    deals, takes = (sum(each.values(), Fraction(0)) for each in (dealt, taken))
    finish = odds.race(
        odds.Exchange(first=deals * (1 - takes), second=takes * (1 - deals), both=deals * takes),
        _endurance(world, attack.who, taken, budget),
        _endurance(world, attack.target, dealt, budget),
    )
    # They take turns, so where each would drop the other, the first has already done it.
    return Finish(finish.first + finish.neither, finish.second, Fraction(0), finish.exchanges)


def _endurance(world: kit.World, who: str, harm: Harm, budget: Budget) -> Endurance:
    """How many wounds someone takes to drop, when each is drawn from `harm`."""
    if not harm:
        return []
    scale, target, world = next(iter(harm))[0], world.get(Fighter, who), world.fork()
    tally = target.tally(scale, world)
    shares = {severity: chance / sum(harm.values()) for (_, severity), chance in harm.items()}
    if tally.lights_per_serious * tally.serious_to_end > _MOST_EXACT_BLOWS:
        shares = {severity: float(share) for severity, share in shares.items()}

    @cache
    def after(held: _Held, severity: Severity) -> _Held | None:
        kinds: list[Severity] = ["light"] * held.light
        kinds += ["serious"] * held.serious
        wounds = (Wound(id=str(n), scale=scale, severity=kind) for n, kind in enumerate(kinds))
        world.put(target.but(wounds=tuple(wounds), cares=()))
        facts, cost = odds.trial(world, Hit(target=who, severity=severity, scale=scale))
        budget.spend(cost + len(kinds) / 4)
        kit.evolve(world, facts)
        now = world.get(Fighter, who).tally(scale, world)
        return None if _drops(facts) else _Held(now.light, now.serious)

    endurance: list[kit.Chance] = []
    standing: dict[_Held, kit.Chance] = {_Held(tally.light, tally.serious): Fraction(1)}
    while standing:
        budget.spend(len(standing) / 4)
        following: dict[_Held | None, kit.Chance] = {}
        for held, chance in standing.items():
            for severity, share in shares.items():
                state = after(held, severity)
                following[state] = following.get(state, 0) + chance * share
        endurance.append(following.get(None, Fraction(0)))
        standing = {held: chance for held, chance in following.items() if held}
    return endurance


def _simulated(world: kit.World, turns: tuple[Attack, Attack]) -> tuple[Finish, int]:
    """Whole fights, for as long as the budget lasts."""
    budget, numbers = Budget(WORK / 2), count()
    wins: Counter[int] = Counter()
    exchanges = 0
    with suppress(TooLarge):
        while True:
            fight = world.fork()
            for turn in count():
                facts, cost = odds.trial(fight, turns[turn % 2], next(numbers))
                budget.spend(cost)
                if _drops(facts):
                    break
                kit.evolve(fight, facts)
            wins[turn % 2] += 1
            exchanges += turn // 2 + 1
    if (fights := wins.total()) < _FEWEST_FIGHTS:
        raise TooLarge
    return Finish(wins[0] / fights, wins[1] / fights, 0.0, exchanges / fights), fights


def _drops(facts: Facts) -> bool:
    return any(isinstance(fact, kit.Died | KnockedOut) for fact in facts)
