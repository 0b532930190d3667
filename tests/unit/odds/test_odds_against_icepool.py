"""Exact odds equal those of a model that shares no code with Scarbook."""

from fractions import Fraction
from itertools import permutations, product

import pytest
from icepool import Die, d

from scarbook.app.requests.odds import CompareDice
from support.icepool_models import Body, big_fight, chance, duel_step, levels, trading_step
from support.odds import odds_of, table_of
from support.table import Table

MARA = Body("Mara", 6, armour=((1, ("torso", "arms", "legs"), 2), (2, ("torso",), 1)))
THUG = Body("Thug")
JO = Body("Jo", 8, armour=((5, ("head", "torso"), 3),))
RAT = Body("Rat", parts=("body*",))
WYRM = Body(
    "Wyrm",
    20,
    parts=("maw*", "wings", "tail"),
    armour=((4, ("maw", "wings"), 2), (3, ("maw", "tail"), 2)),
    limit=2,
)


@pytest.mark.parametrize(("one", "other"), list(product((4, 6, 8, 10, 12, 20), repeat=2)))
def test_one_fight_die_against_another(one, other):
    found = CompareDice(one, other).odds()
    assert found.win == (d(one) > d(other)).probability(True)
    assert found.tie == (d(one) == d(other)).probability(True)
    assert found.hit == (d(one) >= d(other)).probability(True)


@pytest.mark.parametrize(
    ("one", "other", "plans", "plus", "through"),
    [
        (MARA, RAT, (["body"], ["torso"]), 0, False),
        (THUG, JO, (["arms", "legs"], ["head"]), 2, False),
        (THUG, MARA, (["arms", "legs"], ["head"]), -1, True),
        (RAT._replace(die=20), WYRM, (["maw"], ["body"]), 0, True),
    ],
)
def test_a_duel_to_the_death(one, other, plans, plus, through):
    words = f"{'minus' if plus < 0 else 'plus'} {abs(plus)}" + " through" * through
    line = f"duel {one.name} {plans[0][0]} {words}, {other.name} {plans[1][0]}"
    found = odds_of(table_of(one, other), line).to_the_finish[0]
    start, step = Die([(one.fresh, other.fresh)]), duel_step(one, other, plans, plus, through)
    alive = start.map(step, star=False, repeat="inf").map(lambda a, b: (a[0], b[0]), star=True)
    assert found.exact
    assert found.wins == {
        one.name: alive.probability((True, False)),
        other.name: alive.probability((False, True)),
    }
    assert found.both_drop == alive.probability((False, False)) > 0
    assert found.exchanges == start.mean_time_to_absorb(step, star=False)


def test_the_chance_of_dying_in_a_duel_takes_the_fighters_as_they_stand():
    table = table_of(MARA, THUG)
    table.given("hit mara torso no-save", "hit mara torso save 2", "hit thug head instinct 1")
    table.given("hit thug head")
    states = (True, (0, 1, 0, 0), (2, 0), True), (True, (1, 0, 0, 0), (), False)
    after = duel_step(MARA, THUG, (["head"], ["torso"]))(states)
    mara, thug = odds_of(table, "duel mara head, thug torso").combatants
    assert mara.dies == chance(after, lambda both: not both[0][0]) > 0
    assert thug.dies == chance(after, lambda both: not both[1][0]) > 0


@pytest.mark.parametrize("through", [False, True])
@pytest.mark.parametrize("body", [MARA, JO, WYRM], ids=lambda body: body.name)
def test_no_order_of_parts_kills_sooner_than_the_best_aim(body, through):
    advice = odds_of(table_of(body), f"hit {body.name} ?" + " through" * through).aims[0]
    for part in advice.parts:
        first = body.hit(body.fresh, part.part, through)
        assert part.wounds == chance(first, lambda state: any(state[1]))
        assert part.hits_to_kill == body.hits_to_kill([part.part, *part.then], through)
    quickest = min(body.hits_to_kill(plan, through) for plan in permutations(body.names))
    assert advice.parts[0].hits_to_kill == quickest
    assert advice.best[0] == advice.parts[0].part


def round_line(bodies, attacks):
    return "round " + ", ".join(f"{bodies[a].name} {bodies[t].name} {p}" for a, t, p in attacks)


def fates(body, index, states):
    def fate(everyone):
        alive, wounds, *_ = everyone[index]
        return ("unhurt", "1 wound", "2 wounds", "3 wounds")[sum(wounds)] if alive else "dies"

    found = states.map(fate, star=False)
    return {outcome: found.probability(outcome) for outcome in found}


@pytest.mark.parametrize("rule", ["ordered", "opposed"])
@pytest.mark.parametrize(
    "attacks",
    [
        [(0, 1, "arms"), (1, 0, "torso"), (2, 0, "arms")],
        [(0, 2, "body"), (1, 2, "body"), (2, 1, "arms")],
    ],
)
def test_a_small_round(attacks, rule):
    bodies = MARA, THUG, RAT
    table = table_of(*bodies)
    table.given(f"rule big-fight {rule}")
    found, states = (
        odds_of(table, round_line(bodies, attacks)),
        big_fight(bodies, attacks, opposed=rule == "opposed"),
    )
    assert found.exact
    for index, fate in enumerate(found.combatants):
        assert fate.outcomes == fates(bodies[index], index, states)


@pytest.mark.parametrize(
    ("body", "destroyed", "limb"),
    [
        (THUG._replace(limit=5), "arms", "legs"),
        (Body("Imp", parts=("head*", "arms")), "arms", "head"),
        (WYRM._replace(die=4), None, "wings"),
    ],
)
def test_a_round_against_someone_with_no_arms(body, destroyed, limb):
    bodies, attacks = (MARA, body), [(0, 1, limb), (1, 0, "legs")]
    table = table_of(*bodies)
    table.given(*[f"hit {body.name} {destroyed}"] * 2 * bool(destroyed))
    hurt = True, tuple(2 * (part == destroyed) for part in body.names), *body.fresh[2:]
    states = big_fight(bodies, attacks, states=[MARA.fresh, hurt])
    found = odds_of(table, round_line(bodies, attacks))
    assert found.exact
    assert found.attacks[1].outcomes["cancelled"] > 0
    assert found.combatants[0].outcomes == fates(MARA, 0, states)


def test_a_simulated_round_is_within_its_stated_error():
    bodies = MARA._replace(die=4), THUG, RAT, THUG._replace(name="Bravo")
    attacks = [(0, 2, "body"), (1, 0, "torso"), (2, 0, "torso"), (3, 2, "body")]
    found = odds_of(table_of(*bodies), round_line(bodies, attacks))
    states = big_fight(bodies, attacks)
    assert not found.exact
    assert 0 < found.error < 0.04
    for index, fate in enumerate(found.combatants):
        truth = {outcome: float(p) for outcome, p in fates(bodies[index], index, states).items()}
        assert fate.outcomes == pytest.approx(truth, abs=found.error)


def test_a_simulated_aim_is_within_its_stated_error():
    layers = tuple((1, ("body",), 4) for _ in range(6))
    golem = Body("Golem", parts=("body*",), armour=layers)
    advice = odds_of(table_of(golem), "hit golem body through").aims[0]
    part = advice.parts[0]

    # The layers are alike, so the model need not tell them apart.
    truth = golem.hits_to_kill(["body"], True, lambda s: (*s[:2], tuple(sorted(s[2])), s[3]))
    assert not advice.exact
    assert abs(part.hits_to_kill - truth) < part.hits_to_kill_error < 0.5


def underworld(ash, ghoul):
    table = Table("underworld")
    for name, (attack, defence, weapon, armour) in {"Ash": ash, "Ghoul": ghoul}.items():
        table.given(f"add {name} --attack {attack} --defence {defence}", f"arm {name} Axe {weapon}")
        table.given(*[f'wear {name} "Hide: {armour} coins"'] * bool(armour))
    return (
        table,
        levels(ash[0], ghoul[1], ash[2], ghoul[3]),
        levels(ghoul[0], ash[1], ghoul[2], ash[3]),
    )


PAIRS = [((4, 3, 2, 0), (3, 2, 1, 1)), ((1, 1, 1, 3), (7, 6, 4, 2)), ((2, 0, 1, 0), (0, 2, 1, 0))]


@pytest.mark.parametrize(("ash", "ghoul"), PAIRS)
def test_an_attack(ash, ghoul):
    table, forth, _ = underworld(ash, ghoul)
    found = odds_of(table, "attack ash ghoul")
    names = {-1: "The attack fails", 1: "A Light wound", 2: "A Serious wound", 3: "Out at one blow"}
    for level, outcome in names.items():
        assert found.outcomes.get(outcome, 0) == forth.probability(level)
    assert sum(found.outcomes.values()) == 1
    assert found.combatants[0].dies == forth.probability(3)


@pytest.mark.parametrize(("lights", "to_drop"), [(3, 2), (2, 3)])
@pytest.mark.parametrize(("ash", "ghoul"), PAIRS)
def test_trading_attacks_until_one_drops(ash, ghoul, lights, to_drop):
    table, forth, back = underworld(ash, ghoul)
    table.given(f"rule lights-per-serious {lights}", f"rule serious-to-drop {to_drop}")
    table.given("hit ash light", "hit ghoul serious", "hit ghoul light --non-lethal")
    found = odds_of(table, "attack ash ghoul").to_the_finish[0]
    start, step = Die([((0, 1), (1, 0))]), trading_step(forth, back, lights, to_drop)
    wins = chance(start.map(step, star=False, repeat="inf"), lambda both: both[1][0] == to_drop)
    assert found.wins == {"Ash": wins, "Ghoul": 1 - wins}
    assert found.both_drop == 0
    assert found.exchanges == start.mean_time_to_absorb(step, star=False)


def test_huge_pools_are_simulated_within_their_stated_error():
    table, forth, back = underworld((40, 38, 1, 2), (36, 40, 1, 2))
    found = odds_of(table, "attack ash ghoul")
    finish = found.to_the_finish[0]
    end = Die([((0, 0), (0, 0))]).map(trading_step(forth, back), star=False, repeat="inf")
    assert not found.exact
    assert not finish.exact
    assert abs(Fraction(found.combatants[0].dies) - forth.probability(3)) < found.error
    assert abs(finish.wins["Ash"] - chance(end, lambda both: both[1][0] == 2)) < finish.error
