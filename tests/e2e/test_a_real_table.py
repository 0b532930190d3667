"""What a GM reads and types at a table with poison, prisoners and more than one fight."""

import csv
import io
import shutil

import pytest

from scarbook.app import Refusal
from scarbook.cli import do
from scarbook.grammar.words import join_words, split_line
from support.gm import DATA, Gm, contains
from support.golden import GOLDEN
from support.web import Served, words


def case(name, system="chopwood"):
    gm = Gm.new("case.scarbook", system)
    return gm, gm.attempt(f'run "{DATA / "cases" / "play" / name}.txt"')


def test_a_repeated_round_names_who_has_no_attack():
    assert case("benched-in-silence")[1].out.endswith("Mara has no attack: their target is dead.\n")


def test_names_are_taken_as_people_type_them():
    gm, result = case("names")
    assert result.status == 0
    everyone = gm.json("status")["combatants"]
    assert [each["name"] for each in everyone if each["wounds"]] == ["Cave Goblin 2", "Søren"]
    assert [each["name"] for each in everyone[-2:]] == ["Kip “Lucky” Dunn", 'Zed "Two Knives" Marr']
    assert "Cave Goblin 1 to 3 are tagged" in gm("tag goblin1-3 wet")
    assert "A hit to ???'s legs" in gm("hit ??? legs", "log --last 1 --players")


def test_a_range_leaves_out_the_dead_and_the_fled():
    gm, result = case("range-with-dead-or-fled")
    assert result.status == 0
    assert "Left out: Imp 2 (fled)." in result.out
    assert result.out.endswith("Left out: Rat 2 (dead).\n")
    assert "Imp 2 (fled)" in gm("status")


def test_a_latecomer_is_said_to_have_no_place():
    printed = case("turn-order", "underworld")[1].out
    assert printed.count("Eve has no place in the order yet") == 2
    assert printed.endswith("Order: Ana, then Bel, then Rat 1, then Eve.\n")


def test_wounds_to_both_arms_cancel_an_attack():
    gm, result = case("two-arms")
    assert "Bron's attack is cancelled by the wounds to the left arm and right arm." in result.out
    gm("add Bram --like bron")
    odds = gm.json("odds round ogre1 bram left 8, ogre2 bram right, bram ogre1 legs 4")
    assert odds["attacks"][2]["outcomes"]["cancelled"] == "1/2"


def test_the_unconscious_do_not_throw():
    gm, result = case("unconscious-wins", "underworld")
    assert result.err.startswith("Line 9: No one on Cy's side is there and conscious")
    assert gm.who("king")["alive"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("“Kip “Lucky” Dunn” x", ["Kip “Lucky” Dunn", "x"]),
        ('"“Lucky” Dunn" ""', ["“Lucky” Dunn", ""]),
        ('"Zed "Two Knives" Marr"', ['Zed "Two Knives" Marr']),
        ('"Old Tom” “Big Ned"', ["Old Tom", "Big Ned"]),
        ('"a " b "c"', ["a ", "b", "c"]),
    ],
)
def test_quotes_inside_quotes_are_text(line, expected):
    assert split_line(line) == expected


@pytest.mark.parametrize("word", ['a "b" c', '"', "5” nail", "“x”", "", 'say "', "„a“ b"])
def test_a_word_is_logged_so_that_it_reads_back(word):
    assert split_line(join_words(["note", word, word])) == ["note", word, word]


def test_two_groups_with_one_alias_are_numbered_on_and_found_by_it(gm):
    gm("add Thief --count 2 --alias Pilgrim --met", "add Spy --count 2 --alias Pilgrim --met")
    seen = [each["name"] for each in gm.json("status --players")["combatants"]]
    assert seen == [f"Pilgrim {n}" for n in (1, 2, 3, 4)]
    assert "Thief 2's legs" in gm("hit pilgrim2 legs")
    assert "Thief 2, Spy 1 and Spy 2 are tagged" in gm("tag pilgrim2-4 wet")


@pytest.mark.parametrize("line", ["rest 1.5", "rest 2.5 weeks", "undo --steps 1.5"])
def test_a_wrong_number_is_refused_in_plain_words(gm, line):
    message = gm.refused(line, status=2)
    assert "whole number" in message
    assert "quotes" not in message
    assert "Input" not in message


@pytest.fixture
def evening(gm):
    gm("add Mara --pc --die d8", "add Jo --pc", "add Thug --count 3")
    gm("fight Docks mara vs thug1", "fight Roof jo vs thug2 --alongside")
    return gm


def test_with_several_open_each_ruling_names_its_fight(evening):
    assert evening("duel mara legs 4, thug1 legs 1").startswith("#6  [Docks] Mara rolls 4")
    status = evening.json("status")
    assert status["fight"]["name"] == "Docks"
    assert [each["name"] for each in status["fights"]] == ["Docks", "Roof"]
    with evening.open() as campaign:
        assert campaign.acting_as(gm="Ann").status().fight.name == "Roof"
        assert campaign.acting_as(player="mara").status().fight.name == "Docks"
    assert "[" not in evening("end", "duel jo legs 4, thug2 legs 1")


def test_odds_and_replays_follow_the_right_fight(evening):
    evening("round mara thug1 legs", "round jo thug2 legs")
    assert evening.json("odds round")["attacks"][0]["who"] == "Jo"
    again = evening.json("odds round --again thug1 mara --fight docks")
    assert [each["who"] for each in again["attacks"]] == ["Mara", "Thug 1"]
    assert [each["ruling"] for each in evening.json("replay")["rulings"]] == [5, 7]


def test_a_screen_can_show_any_open_fight(evening):
    evening("hit thug1 legs", "hit thug2 arms", "tag mara poisoned", "tag mara marked --secret")
    with Served(evening) as served:
        docks, roof = (words(served.get(path)) for path in ("/?fight=f4.1", "/"))
        assert served.get("/?fight=docks").status_code == 404
    assert all(each in docks for each in ("Thug 1's legs", "poisoned", "Roof"))
    assert not any(each in docks for each in ("Thug 2", "marked"))
    assert "Thug 2's arms" in roof
    assert "Mara" not in roof


def test_a_tag_shows_beside_its_owners_rolls_and_in_status_and_the_recap(evening):
    evening("tag mara poisoned --rounds 2", "detail mara class Thief")
    assert "Mara (poisoned) rolls 4" in evening("duel mara legs 4, thug1 legs 1")
    assert "* poisoned (1 round left)\n  - class: Thief" in evening("status mara")
    assert contains(
        evening.who("mara"), {"tags": [{"text": "poisoned"}], "details": {"class": "Thief"}}
    )
    assert 'Mara is no longer "poisoned".' in evening("duel mara arms 4, thug1 legs 1")
    recap = evening("recap")
    assert recap.index("Mara is poisoned.") < recap.index("arms")


def test_loose_dice_count_in_stats_and_the_export(evening):
    assert evening.json("roll 2d6+1 4 5 --who mara")["total"] == 10
    evening("roll d20 7", "roll d4 --secret")
    rolls = {each["name"]: each["rolls"] for each in evening.json("stats")["combatants"]}
    assert rolls == {"Mara": 2, "The GM": 2}
    rows = csv.DictReader(io.StringIO(evening("export rolls --players")))
    assert [(row["thrown"], row["result"]) for row in rows] == [
        ("d6", "4"),
        ("d6", "5"),
        ("d20", "7"),
    ]


def test_a_player_rolls_for_their_own_character_and_in_the_open(evening):
    with evening.open() as campaign:
        mara = campaign.acting_as(player="mara")
        assert do(mara, "roll d20 11").lines == ("#6  Mara rolls d20: 11.",)
        for line in ("roll d20 --who jo", "roll d20 --secret"):
            with pytest.raises(Refusal) as refused:
                do(mara, line)
            assert refused.value.code == "forbidden"


def test_with_physical_dice_each_blow_is_shown_once_it_is_settled(gm):
    gm("add Mara --pc", "add Thug --count 2")
    typed = ["round thug1 mara legs, thug2 mara head, mara thug1 torso", "2", "4", "3", "5", "6"]
    asked = gm.attempt("play --dice physical", stdin="\n".join(typed)).err.splitlines()
    assert [line.strip() for line in asked[5:]] == [
        "(not stored yet) Thug 1 rolls 4, Thug 2 rolls 3, Mara rolls 2.",
        "(not stored yet) Thug 1 hits Mara's legs. Crippled.",
        "Mara's Death Instinct, 2 or under? (d6, against Thug 2)",
        "(not stored yet) Thug 2 hits Mara's head. Death Instinct 5 fails. Crippled.",
        "Thug 1's Death Instinct, 2 or under? (d6, against Mara)",
    ]


def test_a_repeated_round_follows_an_amendment_and_the_preview_says_why(evening):
    evening("round mara thug1 legs 4", "round --again thug1 mara legs 1")
    preview = evening("amend --yes 6 round mara thug1 arms 4")
    assert "Why: It repeats the round before it" in preview
    assert evening.who("thug1")["parts"]["arms"] == 2


def test_an_amendment_keeps_each_ruling_at_its_own_table(gm):
    gm("add Mara --pc", "add Jo --pc", "add Thug --count 4")
    with gm.open() as campaign:
        ann, ben = (campaign.acting_as(gm=name) for name in ("Ann", "Ben"))
        for who, line in [(ann, "fight Docks mara vs thug1"), (ben, "fight Roof jo vs thug2")]:
            do(who, line)
        do(ann, "join thug3")
        do(ann, "end")
        do(ben, "amend --yes 6 join thug4")
        do(ben, "insert --yes 6 join thug3")
    assert "Mara against Thug 1, Thug 3 and Thug 4." in gm("fights")
    # Without its fight, Ann's `end` must not fall on the only one that is left.
    conflicts = {
        each["typed"]: each["reason"] for each in gm.json("strike --yes --mend 4")["conflicts"]
    }
    assert conflicts["end"] == "Its fight is not open at that point."


def test_striking_the_duel_that_opened_a_fight_strands_nothing(gm):
    gm("add Mara --pc", "add Thug", "duel mara legs, thug legs", "duel mara arms, thug arms", "end")
    assert gm.json("strike --yes 3")["conflicts"] == []


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_rulings_of_the_first_release_are_decided_as_they_were(system):
    gm = Gm(shutil.copy(GOLDEN / f"{system}-1.scarbook", "."))
    before = [(each["lines"], each["fight"]) for each in gm.json("log")["rulings"]]
    assert gm.json("insert --yes 1 note In the beginning")["rules_changed"] == []
    assert [(each["lines"], each["fight"]) for each in gm.json("log")["rulings"]][1:] == before


def test_a_two_table_campaign_of_the_first_release_keeps_its_outcomes():
    """Its second GM paused the first one's fight, and Bron struck with two crippled arms."""
    gm = Gm("old.scarbook")
    gm(f'import log "{DATA / "released-two-gms.jsonl"}"')
    before = gm.json("fights"), gm.json("status --all")["combatants"]
    assert [each["state"] for each in before[0]["fights"]] == ["paused", "open"]
    preview = gm.json("insert --yes 2 note Earlier")
    assert (preview["conflicts"], preview["present"], preview["rules_changed"]) == ([], [], [5])
    assert (gm.json("fights"), gm.json("status --all")["combatants"]) == before
    with gm.open() as campaign:
        do(campaign.acting_as(gm="Ben"), "fight Third bron vs ogre4")
    assert [each["state"] for each in gm.json("fights")["fights"]] == ["paused", "paused", "open"]
