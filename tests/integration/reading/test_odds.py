"""Asking for odds at the command line."""

import json
from fractions import Fraction

import pytest

from scarbook.app import Campaign, Refusal, underworld
from scarbook.domain.odds.survey import SEED
from support.gm import Gm, scarbook

PARTY = (
    "add Mara --die d6 --pc",
    "add Thug --count 8",
    'wear mara "Vest: 2 in 6 for torso (2 hits remain)"',
)
D4_D20 = {"win": "3/40", "tie": "1/20", "hit": "1/8"}


@pytest.fixture
def gm(gm):
    gm(*PARTY)
    return gm


@pytest.fixture
def conductor(tmp_path):
    conductor = Gm.new(tmp_path / "below.scarbook", "underworld")
    conductor("add Ash --attack 2", "add Ghoul", "arm ash Knife 1")
    return conductor


@pytest.mark.parametrize("line", ["--json d4 d20", "d4 d20 --json", "D4 vs 1d20 --json"])
def test_two_dice_need_no_campaign(line):
    assert json.loads(scarbook("odds", *line.split()).out) == D4_D20


def test_two_dice_are_compared_in_any_game(conductor):
    assert conductor.json("odds d4 d20") == D4_D20
    assert "7.5%  3/40" in conductor("odds d4 d20")


@pytest.mark.parametrize(
    ("line", "status", "because"),
    [
        ("odds", 2, "COMMAND"),
        ("odds d4", 2, "not two dice"),
        ("odds d4 d7", 1, "not a Fight Die"),
        ("odds status", 2, "makes no ruling"),
        ("odds rest 3", 1, "has no odds"),
        ("odds attack mara thug1", 1, "command of UnderWorld"),
        ("odds duel mara", 2, "two attacks"),
        ("odds duel mara, mara", 1, "attack themselves"),
        ("odds duel mara, tug", 1, "No one is called"),
        ("odds duel mara head 7, thug1 head", 1, "a d6 has no 7"),
        ("odds duel mara tail, thug1 head", 1, "no part called"),
        ("odds round", 1, "No fight is open"),
        ("odds round mara thug1 head, mara thug2 head", 1, "attacks twice"),
    ],
)
def test_a_bad_question_is_refused(gm, line, status, because):
    assert because in gm.refused(line, status)


def test_the_dead_have_no_odds(gm):
    gm("kill thug1")
    assert "Thug 1 is dead" in gm.refused("odds duel mara, thug1")


def test_json_may_stand_anywhere_and_lasts_for_one_command(gm):
    first = gm("odds --json duel mara head, thug1 torso")
    assert gm("odds duel --json mara head, thug1 torso") == first
    assert gm("odds duel mara head, thug1 torso --json") == first
    assert json.loads(first)["win"] == "7/12"
    script = gm.attempt("run -", stdin="odds d4 d20 --json\nodds d4 d20\n").out
    assert script.splitlines()[1] == "d4 against d20"


def test_odds_store_nothing_and_leave_the_next_dice_alone(gm, tmp_path):
    twin = Gm.new(tmp_path / "twin.scarbook")
    twin(*PARTY)
    before = gm.head()
    gm("odds duel mara, thug1")
    assert gm.head() == before
    assert gm("duel mara head, thug1 torso") == twin("duel mara head, thug1 torso")


def test_a_simulation_says_so_and_owes_nothing_to_the_campaigns_seed(gm, tmp_path):
    other = Gm.new(tmp_path / "other.scarbook", seed=987654321)
    other(*PARTY)
    question = "odds round mara thug1 arms, thug1-8 mara torso"
    answer = gm(question)
    assert answer == other(question)
    assert "simulated" in answer
    assert "19 times in 20" in answer
    with pytest.raises(Refusal, match="seed is too large"):
        Campaign.create(tmp_path / "third.scarbook", "Third", seed=SEED)


def test_typed_dice_stay_fixed_but_not_in_a_duel_to_the_death(gm):
    found = gm.json("odds duel mara head 2, thug1 torso save 3")
    assert (found["win"], found["tie"]) == ("1/4", "1/4")
    assert found["combatants"][0]["outcomes"] == {
        "not hit": "1/4",
        "saved by Death Instinct": "1/4",
        "torso crippled": "1/2",
    }
    assert found["to_the_finish"] == gm.json("odds duel mara head, thug1 torso")["to_the_finish"]


@pytest.mark.parametrize(
    "pair", ["mara, thug1", "mara thug1", "mara ?, thug1 ?", "mara 3, thug1 --note Why"]
)
def test_a_part_that_is_left_out_is_the_best_one(gm, pair):
    gm("hit thug1 torso no-save")
    found = gm.json(f"odds duel {pair}")
    assert [aim["best"] for aim in found["aims"]] == [["torso"], ["head"]]
    assert found["question"].endswith("aims at the torso, and Thug 1 (d4) at the head.")
    assert len(found["to_the_finish"]) == 1


def test_a_name_of_two_words_may_stand_alone(gm):
    gm('add "Old Tom"')
    assert gm('odds hit "Old Tom"').startswith("A hit to Old Tom's head")
    assert "Old Tom wins" in gm('odds duel "Old Tom", mara')
    assert "Old Tom wins" in gm('odds duel mara "Old Tom"')


def test_a_poor_aim_is_shown_beside_the_best(gm):
    declared, best = gm.json("odds duel mara arms, thug1 head")["to_the_finish"]
    assert declared["assuming"] == "Mara aims at the arms, then the legs; Thug 1 at the head"
    assert best["assuming"] == "Mara aims at the head; Thug 1 at the head"
    assert Fraction(best["wins"]["Mara"]) > Fraction(declared["wins"]["Mara"])


def test_a_destroyed_part_is_no_aim_and_a_fourth_wound_kills_anywhere(gm):
    gm("hit thug1 arms", "hit thug1 arms", "hit thug1 head no-save")
    (aim,) = gm.json("odds hit thug1")["aims"]
    assert {each["part"]: each["kills"] for each in aim["parts"]} == {
        "legs": "1",
        "head": "2/3",
        "torso": "2/3",
    }
    assert aim["best"] == ["legs"]
    assert "has lost their arms" in gm.refused("odds hit thug1 arms")


def test_the_house_rules_count(gm):
    gm("rule death-instinct pcs", "rule wound-limit 1")
    aims = gm.json("odds duel mara, thug1")["aims"]
    assert [aim["parts"][0]["hits_to_kill"] for aim in aims] == ["2", "2"]
    assert [aim["best"] for aim in aims] == [["head", "torso", "arms", "legs"], ["arms", "legs"]]


def test_a_bare_round_is_what_is_still_possible_of_the_last(gm):
    gm("round mara thug1 legs 6, thug1 mara legs 1, thug2 mara arms 1", "kill thug2")
    found = gm.json("odds round")
    assert [each["who"] for each in found["attacks"]] == ["Mara", "Thug 1"]
    typed = gm.json("odds round mara thug1 legs, thug1 mara legs")
    assert found["combatants"] == typed["combatants"]
    assert found["combatants"][0]["outcomes"] == {"1 wound": "1"}


def test_a_round_tells_how_each_attack_ends(gm):
    mara, thug = gm.json("odds round mara thug1 arms, thug1 mara torso")["attacks"]
    assert mara["outcomes"]["wounds"] == "1"
    assert thug["outcomes"] == {
        "wounds": "5/27",
        "stopped": "25/108",
        "cancelled": "7/12",
        "outrolled": "0",
        "wasted": "0",
    }


def test_one_whom_no_hit_can_kill_still_has_odds(gm):
    gm("hit thug1 arms", "hit thug1 arms", 'edit thug1 --parts "arms*, legs" --wound-limit 9')
    found = gm.json("odds duel mara, thug1")
    assert found["win"] == "7/12"
    assert found["to_the_finish"] == []
    assert "Thug 1" in found["notes"][0]


def test_armour_of_99_hits_gets_an_answer_that_can_be_printed(gm):
    gm("rule max-armour-hits 99")
    gm(*(f'wear thug{n} "Wall: 6 in 6 for any body part (99 hits remain)"' for n in (1, 2)))
    found = gm.json("odds duel thug1, thug2")
    (finish,) = found["to_the_finish"]
    assert found["aims"][0]["parts"][0]["hits_to_kill"] == "914/9"
    assert (finish["exact"], finish["trials"]) == (False, None)
    assert finish["wins"]["Thug 1"] == pytest.approx((1 - finish["both_drop"]) / 2)


def test_an_attack_shows_each_outcome_and_who_wins_in_the_end(conductor):
    found = conductor.json("odds attack ash ghoul")
    assert found["outcomes"]["The attack fails"] == "1/2"
    assert found["combatants"][0]["dies"] == "1/64"
    assert "Until one drops" in conductor("odds attack ash ghoul")


def test_a_non_lethal_attack_knocks_out_and_never_kills(conductor):
    (ghoul,) = conductor.json("odds attack ash ghoul with unarmed")["combatants"]
    assert (ghoul["dies"], ghoul["outcomes"]["knocked out"]) == ("0", "1/64")


def test_the_unconscious_neither_defend_nor_answer(conductor):
    conductor("hit ghoul out --non-lethal")
    found = conductor.json("odds attack ash ghoul")
    assert (found["outcomes"]["The attack fails"], found["to_the_finish"]) == ("1/4", [])
    assert "unconscious" in conductor.refused("odds attack ghoul ash")


def test_two_who_cannot_wound_each_other_never_finish(conductor):
    conductor("edit ash --attack 0", "edit ghoul --attack 0")
    assert "Neither can wound the other" in conductor("odds attack ash ghoul")


def test_typed_heads_that_only_some_throws_allow_are_noted(conductor):
    assert "are not counted" in conductor("odds attack ash ghoul damage 3 _")
    assert "can't show 3 heads" in conductor.refused("odds attack ash ghoul heads 1 0 damage 3 _")


def test_a_check_has_odds(conductor):
    found = conductor.json("odds check ash 2 --guild --trait")
    assert found["outcomes"] == {"Passes": "11/16", "Fails": "5/16"}


def test_a_side_wins_its_goal_unaided_in_1_throw_of_8(conductor):
    conductor("fight Tunnel ash vs ghoul --abstract", "goal ash kill", "goal ghoul capture")
    outcomes = conductor.json("odds throw")["outcomes"]
    achieved = outcomes["Ash's side wins its goal"], outcomes["Both win their goals"]
    assert sum(map(Fraction, achieved)) == Fraction(1, 8)


def test_the_api_refuses_the_other_games_command(gm, conductor):
    attack = underworld.Attack(who="ash", target="ghoul")
    with conductor.open() as campaign:
        assert campaign.odds(attack).outcomes["The attack fails"] == Fraction(1, 2)
    with gm.open() as campaign, pytest.raises(Refusal, match="no odds in this game"):
        campaign.odds(attack)
