"""Scarbook's own dice are fair. The seeds are fixed, and the bounds are 1 in 10,000."""

from collections import Counter
from math import comb, sqrt

import pytest

from scarbook.domain.decider.commands import decide
from scarbook.domain.decider.dice import Die, Pool, RulingDice, fair_face
from scarbook.games.chopwood.rules.hits import HitLanded
from support.table import Table

DEVIATIONS = 3.9


def fits(counts, chances):
    """Pearson's test, with Wilson and Hilferty's bound for chi-squared."""
    total, freedom = counts.total(), len(chances) - 1
    statistic = sum((counts[k] - total * p) ** 2 / (total * p) for k, p in chances.items())
    bound = freedom * (1 - 2 / (9 * freedom) + DEVIATIONS * sqrt(2 / (9 * freedom))) ** 3
    return set(counts) <= set(chances) and statistic < bound


def even(outcomes):
    return dict.fromkeys(outcomes, 1 / len(outcomes))


def test_a_d4_beats_a_d20_outright_in_about_3_duels_of_40():
    table = Table()
    table.given("add Peasant --die d4", "add Knight --die d20", "fight Lists peasant vs knight")
    duel, peasant = table.command("duel peasant arms, knight arms"), table["peasant"].id
    duels, hitters = 12_000, Counter()
    for ruling in range(duels):
        facts = decide(table.world, duel, ruling, RulingDice(table.seed, ruling)).facts
        hitters[tuple(f.attacker == peasant for f in facts if isinstance(f, HitLanded))] += 1
    assert hitters[(True,)] / duels == pytest.approx(0.075, abs=0.01)
    assert fits(hitters, {(True,): 3 / 40, (True, False): 1 / 20, (False,): 35 / 40})


@pytest.mark.parametrize("sides", [2, 4, 6, 8, 10, 12, 20])
def test_every_face_is_as_likely_over_rulings_and_over_campaigns(sides):
    die, faces = Die("fight", "c1.1", "", sides, ""), even(range(1, sides + 1))
    assert fits(Counter(fair_face(7, ruling, die) for ruling in range(20_000)), faces)
    assert fits(Counter(fair_face(seed, 1, die) for seed in range(20_000)), faces)


def test_a_die_tells_nothing_of_another_or_of_the_next_ruling():
    fight, save = Die("fight", "c1.1", "", 6, ""), Die("save", "c1.1", "c2.1", 6, "")
    pairs = even([(one, other) for one in range(1, 7) for other in range(1, 7)])
    rulings = range(0, 30_000, 2)
    assert fits(Counter((fair_face(7, n, fight), fair_face(7, n, save)) for n in rulings), pairs)
    assert fits(
        Counter((fair_face(7, n, fight), fair_face(7, n + 1, fight)) for n in rulings), pairs
    )


def test_a_pool_of_coins_is_binomial():
    pool = Pool("attack", "c1.1", "", 5, "")
    heads = Counter(RulingDice(7, ruling).throw(pool).value for ruling in range(8_000))
    assert fits(heads, {count: comb(5, count) / 32 for count in range(6)})


def test_a_loaded_die_would_be_caught():
    d8 = Die("fight", "c1.1", "", 8, "")
    folded = Counter(fair_face(7, ruling, d8) % 6 + 1 for ruling in range(2_000))
    assert not fits(folded, even(range(1, 7)))
