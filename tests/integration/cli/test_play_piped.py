import json

import pytest

from scarbook.app.requests.undo import Redo
from support.games import terminal_catalogue
from support.gm import scarbook


def play(gm, *lines, options=""):
    result = gm.attempt(f"play {options}", stdin="\n".join(lines) + "\n")
    assert result.status == 0
    return result


def test_no_error_ends_the_prompt(gm):
    bad = ["frobnicate", 'add "Mara', "kill nobody", "add", "run missing.txt", "dice loaded"]
    result = play(gm, *bad, "play", "serve", "demo", "add Jo")

    assert [line.split(":")[0] for line in result.err.splitlines()] == [
        f"Line {number}" for number in range(1, 10)
    ]
    assert "#1  Jo is added" in result.out


def test_a_fault_in_scarbook_itself_does_not_end_the_prompt(gm, monkeypatch):
    monkeypatch.setattr(Redo, "handle", lambda *_: 1 / 0)
    result = play(gm, "redo", "add Jo")

    assert "Scarbook failed: ZeroDivisionError" in result.err
    assert "Jo is added" in result.out


@pytest.mark.parametrize("word", ["quit", "exit", "Q"])
def test_nothing_after_quit_is_run(gm, word):
    play(gm, "add Mara", word, "add Jo")
    assert [who["name"] for who in gm.json("status")["combatants"]] == ["Mara"]


def test_answers_about_dice_are_the_following_lines(gm):
    gm("add Mara", "add Jo")
    result = play(
        gm, "dice physical", "d mara legs, jo arms", "five", "4", "", "dice auto", "d mara a, jo a"
    )

    assert '"five" is not a number from 1 to 4.' in result.err
    first, second = (each["rolls"] for each in gm.json("log --last 2")["rulings"])
    assert {roll["who"]: roll["source"] for roll in first} == {"Mara": "typed", "Jo": "rolled"}
    assert {roll["source"] for roll in second} == {"rolled"}


def test_going_back_asks_again_for_the_last_die_alone(gm):
    gm("add Mara", "add Jo", "add Vic")
    answers = ["b", "1", "2", "b", "3", "4"]
    round_ = "r mara jo legs, jo vic legs, vic mara legs"
    result = play(gm, round_, *answers, options="--dice physical")

    asked = [line.split("'")[0].strip() for line in result.err.splitlines() if "?" in line]
    assert asked == ["Mara", "Mara", "Jo", "Vic", "Jo", "Vic"]
    assert "Vic rolls 4, Jo rolls 3, Mara rolls 1." in result.out


def test_going_back_never_runs_a_scripts_earlier_lines_twice(gm, tmp_path):
    (tmp_path / "s.txt").write_text("add Thug --count 2\n" + "duel thug1 legs, thug2 arms\n" * 2)
    result = play(gm, "run s.txt", "1", "b", "2", "4", "3", options="--dice physical")

    assert "no answer to go back to" in result.err
    assert "#3  Thug 1 rolls 4, Thug 2 rolls 3." in result.out
    assert len(gm.json("status")["combatants"]) == 2


def test_input_that_ends_at_a_question_stores_nothing(gm):
    gm("add Mara", "add Jo")
    head = gm.head()
    result = play(gm, "duel mara legs, jo arms", "3", options="--dice physical")

    assert "Abandoned. Nothing was stored." in result.err
    assert gm.head() == head


def test_an_amendment_asks_only_for_the_die_that_it_newly_needs(gm):
    gm("add Mara", "hit mara arms")
    forgotten = 'insert --yes 2 wear mara "Bracers: 2 in 6 for arms (2 hits)"'
    result = play(gm, forgotten, "1", options="--dice physical")

    assert result.err == "  #2: Mara's arms save, 2 or under? (d6)\n"
    assert gm.who("mara")["parts"]["arms"] == 0


def test_under_json_each_command_prints_one_line(gm):
    lines = play(gm, "add Mara", "add Mara", "dice", options="--json").out.splitlines()
    made, refused, dice = map(json.loads, lines)
    assert (made["ruling"], refused["line"], dice) == (1, 2, {"dice": "auto"})


def test_help_lists_this_games_commands_and_explains_one_by_its_alias(gm):
    listing = play(gm, "help").out
    assert "duel" in listing
    assert "\n  d  duel\n" in listing
    assert "initiative" not in listing
    assert "the opponent's part aimed at" in play(gm, "? d").out


def test_a_script_can_be_run_from_the_prompt(gm, tmp_path):
    (tmp_path / "ambush.txt").write_text("add Thug --count 2\n")
    assert "Thug 2 is added" in play(gm, "run ambush.txt").out


def test_there_is_no_prompt_without_a_campaign():
    result = scarbook("play", stdin="add Mara\n")
    assert result.status == 1
    assert "There is no campaign" in result.err


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_each_alias_means_a_command_and_hides_none(system):
    catalogue = terminal_catalogue(system)
    aliases = [verb.alias.split()[0] for verb in catalogue.verbs.values() if verb.alias]
    assert sorted([*aliases, "?"]) == sorted(catalogue.aliases)
    assert {"s", "u", "f", "n", "l", "h"} < set(aliases)
    assert not set(catalogue.verbs) & set(aliases)
