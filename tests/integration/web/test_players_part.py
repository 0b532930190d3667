"""Dice that are called for from players, and what players ask a GM to allow."""

import re

import pytest

from scarbook.app import Refusal
from scarbook.app.underworld import DeclareGoal
from support.console import opened as opened
from support.gm import Gm
from support.web import words


@pytest.fixture
def gm(location):
    gm = Gm.new(location, "underworld")
    gm("add Ash --pc --attack 4 --defence 3", "add Bo --pc", "add Cy --pc", "add Ghoul --met")
    return gm


def calls(opened, player):
    return re.findall(r'id="call-(\w+)" aria-label="([^"]*)', opened.page(player).text)


def call_for(opened, line, **more):
    return opened.tap(line=line, dice={}, by_hand="players", **more)


def test_only_its_own_player_is_asked_for_a_die_and_only_they_can_give_it(opened):
    call_for(opened, "attack ghoul ash")
    [(id, label)] = calls(opened, "Ash")
    assert (label, calls(opened, "Bo")) == ("Ash&#39;s defence", [])
    assert "no longer wanted" in opened.tap("Bo", throw={"id": id, "result": 1})["error"]
    assert "can't show 4" in opened.tap("Ash", throw={"id": id, "result": 4})["error"]
    assert opened.tap(throw={"id": id, "result": 1})["code"] == "forbidden"


def test_a_rolled_die_stands_through_a_cancel_and_other_rulings_until_it_is_used(gm, opened):
    call_for(opened, "attack ghoul ash")
    [(id, _)] = calls(opened, "Ash")
    opened.tap("Ash", throw={"id": id})
    rolled = int(re.search(r"You rolled (\d)", words(opened.page("Ash")))[1])
    assert "it stands" in opened.tap("Ash", throw={"id": id, "result": 3})["error"]
    opened.tap()
    gm("note One.", "note Two.")
    rolls = gm.json("attack ghoul ash")["rolls"]
    assert (rolls[1]["result"], rolls[1]["source"], rolls[1]["by_player"]) == (
        rolled,
        "rolled",
        True,
    )
    assert calls(opened, "Ash") == []
    gm("undo")
    assert f"You rolled {rolled}" in words(opened.page("Ash"))


def test_a_throw_is_not_used_for_a_pool_of_another_size(gm, opened):
    call_for(opened, "attack ghoul ash")
    opened.tap("Ash", throw={"id": calls(opened, "Ash")[0][0], "result": 3})
    assert gm.json("attack ghoul ash coins _ 2")["rolls"][1]["source"] == "rolled"


def test_a_call_is_withdrawn_with_its_sheet_and_a_held_ruling_is_not_stored(gm, opened):
    held = call_for(opened, "attack ghoul ash heads 0 0", hold=True)
    assert "not stored yet" in held["question"]
    assert opened.tap(line="undo", hold=True)["code"] == "usage"
    assert opened.tap("Ash", line="roll d6", hold=True)["code"] == "forbidden"
    assert gm.json("status")["ruling"] == 4
    call_for(opened, "attack ghoul ash")
    opened.tap()
    assert calls(opened, "Ash") == []


@pytest.mark.parametrize(
    "line", ["roll d6 --secret --who ash", "injure ash Hex --secret --heals d6"]
)
def test_a_secret_roll_asks_nothing_of_a_phone(opened, line):
    before = opened.page("Ash").text
    assert "question" in call_for(opened, line)
    assert opened.page("Ash").text == before


def test_a_whatif_asks_nothing_of_a_phone(opened):
    opened.verb("whatif")
    assert "question" in call_for(opened, "attack ghoul ash", whatif=True)
    assert calls(opened, "Ash") == []


def asks(opened, player, line):
    return opened.do(line, player=player).json()


def test_a_challenge_waits_for_its_answer_and_then_is_one_ruling(gm, opened):
    [first] = asks(opened, "Ash", "challenge ash bo capture --advantage Net")["requests"]
    assert first["awaits"] == "Bo"
    assert [each["text"] for each in asks(opened, "Bo", "requests")["requests"]] == [
        "Ash challenges Bo."
    ]
    assert asks(opened, "Cy", "requests") == gm.json("requests --players") == {"requests": []}
    unanswered = gm.json("requests")["requests"][0]["id"]
    asks(opened, "Bo", "challenge bo ash kill")
    assert "No request" in gm.refused(f"allow {unanswered}")
    made = gm.json("allow")
    assert made["typed"] == "challenge ash bo capture --advantage Net --their-goal kill"
    assert all(each["tokens"] for each in gm.json("status")["fight"]["sides"])
    gm("undo")
    assert (gm.json("status")["fight"], gm.json("requests")) == (None, {"requests": []})


@pytest.mark.parametrize(
    "line",
    [
        "challenge bo ash kill",
        "challenge ash bo kill --their-goal subdue",
        "allow",
        "advantage ash Luck --keep",
    ],
)
def test_a_player_speaks_for_no_one_else_and_allows_nothing(opened, line):
    assert asks(opened, "Ash", line)["code"] == "forbidden"


def test_a_request_is_declined_taken_back_or_lapses_with_its_fight(gm, opened):
    gm("fight Yard ash vs ghoul --abstract")
    for name in ("Net", "Rope", "Luck"):
        mine = asks(opened, "Ash", f"advantage ash {name}")["requests"]
    assert "Say which" in gm.refused("allow")
    assert "No request is waiting" in asks(opened, "Bo", f"decline {mine[0]['id']}")["error"]
    asks(opened, "Ash", f"decline {mine[0]['id']}")
    assert "Declined: Ash asks for the advantage “Rope”." in gm(f"decline {mine[1]['id']}")
    assert gm.json("requests")["requests"] == mine[2:]
    gm("end")
    assert gm("requests") == "No request is waiting.\n"


def test_a_player_can_not_flood_the_gm_or_rule_without_one(gm, opened):
    gm("fight Yard ash vs ghoul --abstract")
    answers = [asks(opened, "Ash", f"advantage ash Trick{n}") for n in range(9)]
    assert "You have asked for 8 things" in answers[-1]["error"]
    with pytest.raises(Refusal, match="Only a GM"):
        opened.campaign.acting_as(player="ash").rule(DeclareGoal(who="ash", goal="kill"))
