"""Ranking the Fight Dice and merging paths change no chance: brute force gives the same."""

import pytest

from scarbook.domain.decider.dice import Roll
from scarbook.domain.odds.enumeration import Budget, Case, TooLarge
from scarbook.domain.odds.survey import every_ending
from scarbook.domain.shared.fight_facts import FightJoined, FightStarted
from scarbook.games.chopwood.rules.odds.exchanges import survey_duel, survey_round
from scarbook.games.underworld.rules.odds import survey_attack
from support.table import Table


def consequences(survey):
    dropped = Roll | FightStarted | FightJoined
    return survey.chances(lambda facts: [tuple(f for f in facts if not isinstance(f, dropped))])


def brute_force(table, command):
    return every_ending(table.world, [Case(command)], Budget(10**7))


@pytest.fixture
def table():
    table = Table()
    table.given("add Mara --die d6", "add Thug --count 2", "hit thug1 head no-save")
    table.given('wear mara "Cloak: 1 in 6 for torso, arms (1 hit remains)"')
    table.given('wear mara "Vest: 2 in 6 for torso (2 hits remain)"')
    return table


@pytest.mark.parametrize(
    "line",
    [
        "duel mara head minus 1, thug1 torso through",
        "duel mara head 3, thug1 torso on vest instinct 4",
    ],
)
def test_a_duel_has_the_chances_that_every_face_gives(table, line):
    duel = table.command(line)
    quick, full = survey_duel(table.world, duel), brute_force(table, duel)
    assert len(quick.endings) * 3 < len(full.endings)
    assert consequences(quick) == consequences(full)


@pytest.mark.parametrize("rule", ["ordered", "opposed"])
def test_a_round_has_the_chances_that_every_face_gives(table, rule):
    table.given(f"rule big-fight {rule}")
    round = table.command("round mara thug1 head, thug1 mara arms plus 1, thug2 thug1 arms")
    quick = survey_round(table.world, round.attacks)
    assert quick.trials is None
    assert consequences(quick) == consequences(brute_force(table, round))


@pytest.mark.parametrize("typed", ["", "heads 3 _", "damage 2 _", "coins 2 0"])
def test_an_attack_has_the_chances_that_every_throw_gives(typed):
    table = Table("underworld")
    table.given("add Ash --attack 4", "add Ghoul --defence 3", 'wear ghoul "Hide: 2 coins"')
    attack = table.command(f"attack ash ghoul {typed}")
    quick = survey_attack(table.world, attack)
    assert consequences(quick) == consequences(brute_force(table, attack))


def test_a_search_never_overspends_its_budget(table):
    duel, budget = table.command("duel mara head, thug1 torso"), Budget(500)
    with pytest.raises(TooLarge):
        every_ending(table.world, [Case(duel)], budget)
    assert 0 < budget.spent <= 500
