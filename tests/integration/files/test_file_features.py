"""What a game file can do beyond its steps' arithmetic, on the example that a newcomer wrote."""

from pathlib import Path

import pytest

from support.gm import Gm

MAUSRITTER = Path(__file__).parents[3] / "examples" / "mausritter.toml"


@pytest.fixture
def gm(location):
    gm = Gm.new(location, str(MAUSRITTER))
    gm("add Pip --pc --hp 4 --armour 1", "add Hazel --pc --hp 4", "add Rat --met --armour 1")
    return gm


def test_a_condition_that_stacks_comes_and_goes_one_at_a_time(gm):
    assert "Pip is hungry ×3." in gm("mark pip hungry", "mark pip hungry", "mark pip hungry")
    assert "Pip is less hungry (×2)." in gm("unmark pip hungry")
    assert "hungry ×2" in gm("status pip").lower()
    assert "Pip is no longer hungry." in gm("heal pip")
    gm("mark pip encumbered")
    assert "already" in gm.refused("mark pip encumbered")


def test_a_weeks_rest_runs_the_files_steps_for_the_party_alone(gm):
    gm("damage pip 3", "damage hazel 2", "damage rat 2", "mark pip hungry", "mark pip hungry")
    gm("rest 6 days")
    assert gm.who("pip")["pools"]["hp"]["now"] == 2
    gm("rest 1 week")
    assert [gm.who(e)["pools"]["hp"]["now"] for e in ("pip", "hazel", "rat")] == [4, 4, 2]
    assert gm.who("pip")["conditions"] == []
    assert "Pip takes a full rest" in gm("recap")


def test_a_recap_names_an_action_that_asks_for_it(gm):
    gm("long-rest party", "short-rest pip")
    assert "Pip and Hazel take a long rest." in gm("recap")
    assert "short rest" not in gm("recap")


def test_players_are_told_what_their_own_armour_stopped_and_not_a_foes(gm):
    gm("damage pip 2", "damage rat 2")
    assert "Rat is spared 1 by armour." in gm("log")
    assert gm("log --players").count("spared") == 1
    assert "Pip is spared 1 by armour." in gm("log --players")


def test_initiative_names_the_dice_behind_a_total(gm):
    gm("fight Nest pip vs rat")
    assert "Pip (2, rolling 4)" in gm("initiative pip roll 4")


@pytest.mark.parametrize("cell", ["5/6", "5 / 6", "5 of 6"])
def test_a_roster_gives_what_a_pool_holds_and_its_maximum(gm, tmp_path, cell):
    (roster := tmp_path / "mice.csv").write_text(f"name,pc,hp,str\nBramble,yes,{cell},8/8\n")
    gm(f"import roster {roster}")
    pools = gm.who("bramble")["pools"]
    assert [(pools[e]["now"], pools[e]["max"]) for e in ("hp", "str")] == [(5, 6), (8, 8)]


@pytest.mark.parametrize(
    ("column", "cause"), [("hp", "can't be 7 of 6"), ("level", "Only a pool can be 7 of 6")]
)
def test_a_pair_that_does_not_fit_is_refused(gm, tmp_path, column, cause):
    (roster := tmp_path / "mice.csv").write_text(f"name,{column}\nBramble,7/6\n")
    assert cause in gm.refused(f"import roster {roster}")


def test_a_wounded_foe_in_a_roster_stays_off_stage(gm, tmp_path):
    (roster := tmp_path / "foes.csv").write_text("name,hp\nWeasel,2/6\n")
    gm(f"import roster {roster}")
    assert "Weasel" not in gm("status --players") + gm("log --players") + gm("recap")


def test_fix_takes_dice_for_an_amount(gm):
    ruling = gm.json("damage hazel 1")["ruling"]
    gm(f"fix --yes {ruling} hazel 2d1")
    assert gm.who("hazel")["pools"]["hp"]["now"] == 2


def test_the_odds_of_an_action_say_what_may_become_of_each(gm):
    odds = gm.json("odds damage hazel 6")
    assert odds["question"] == "Damage: Hazel."
    assert odds["combatants"][0]["outcomes"] == {
        "HP: exposed, STR: hurt, injured, incapacitated": "13/20",
        "HP: exposed, STR: hurt": "7/20",
    }
