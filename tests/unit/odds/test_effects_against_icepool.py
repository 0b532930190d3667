"""Odds count effects as a model does that shares no code with Scarbook."""

import pytest
from icepool import Die, d

from support.icepool_models import Body, chance, duel_step
from support.odds import odds_of, table_of
from support.table import Table

MARA = Body("Mara", 8)
JO = Body("Jo", 6, armour=((3, ("head", "torso"), 2),))
COIN = d(2) - 1


@pytest.mark.parametrize(
    ("lines", "plus", "through"),
    [
        (["injure mara Curse --minus 2"], -2, False),
        (["tag mara blessed --plus 3", "injure jo Gout --minus 1"], 4, False),
        (["arm mara Sledge: through, plus 1", "tag mara tired --minus 3"], -2, True),
    ],
)
def test_a_duel_and_a_duel_to_the_death(lines, plus, through):
    table = table_of(MARA, JO)
    table.given(*lines)
    found = odds_of(table, "duel mara head, jo torso")
    assert found.win == (d(8) + plus > d(6)).probability(True)
    assert found.tie == (d(8) + plus == d(6)).probability(True)
    step = duel_step(MARA, JO, (["head"], ["torso"]), plus, through)
    end = Die([(MARA.fresh, JO.fresh)]).map(step, star=False, repeat="inf")
    assert found.to_the_finish[0].wins["Mara"] == chance(end, lambda e: e[0][0] and not e[1][0])
    assert "Counted in every roll: Mara (" in found.notes[0]


def test_a_round_in_which_a_drawback_decides_who_strikes_first():
    table = table_of(MARA, JO)
    table.given("hit mara legs", "drawback mara legs Limp --minus 2")
    mine, theirs = odds_of(table, "round mara jo arms, jo mara arms").attacks
    assert mine.outcomes["cancelled"] == (d(8) - 2 < d(6)).probability(True)
    assert theirs.outcomes["cancelled"] == (d(8) - 2 > d(6)).probability(True)


@pytest.mark.parametrize(("rule", "wounds"), [("count", 2), ("ignored", 0)])
def test_hits_to_kill_a_veteran(rule, wounds):
    table = table_of(MARA)
    table.given(f"rule prosthetic-wounds {rule}", "hit mara legs", "hit mara legs")
    table.given("prosthetic mara legs A peg", "rule death-instinct off")
    arms = next(e for e in odds_of(table, "hit mara ?").aims[0].parts if e.part == "arms")
    assert arms.hits_to_kill == 4 - wounds


@pytest.mark.parametrize(("attack", "defence"), [(-1, 0), (2, -1), (-5, 1), (0, -4)])
def test_an_attack_and_a_check_with_coins(attack, defence):
    table = Table("underworld")
    table.given("add Ash --pc --attack 3", "add Ghoul --defence 2")
    for who, by in (("ash", attack), ("ghoul", defence)):
        table.when(f"tag {who} touched --{'plus' if by > 0 else 'minus'} {abs(by)}")
    mine, theirs = max(3 + attack, 0) @ COIN, max(2 + defence, 0) @ COIN
    outcomes = odds_of(table, "attack ash ghoul").outcomes
    assert outcomes["The attack fails"] == (mine <= theirs).probability(True)
    passes = odds_of(table, "check ash 2 --guild").outcomes.get("Passes", 0)
    assert passes == (mine >= 2).probability(True)
