"""`stats` and `export rolls`."""

import csv
import io
import re
from pathlib import Path

import pytest

from scarbook.app.games import BUILT_IN
from scarbook.domain.decider.dice import Roll
from support.games import MESSAGES
from support.gm import Gm

COUNTS = "hits_dealt", "hits_taken", "hits_stopped", "kills"


@pytest.fixture
def gm(gm):
    gm("session start", "add Mara --die d6 --pc", "add Thug --die d8", "add Jo --pc")
    gm('wear mara "Vest: 2 in 6 for torso (2 hits remain)"', "fight Docks mara vs thug")
    gm("duel mara head 6 instinct 5, thug torso 1", "duel mara head 2, thug torso 7 save 1")
    return gm


def counts(gm, options=""):
    everyone = gm.json(f"stats {options}")["combatants"]
    return {each["name"]: tuple(each[count] for count in COUNTS) for each in everyone}


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_hits_are_counted_for_all_who_took_part(gm):
    assert counts(gm) == {"Mara": (1, 1, 1, 0), "Thug": (1, 1, 0, 0)}
    assert counts(gm, "jo") == {"Jo": (0, 0, 0, 0)}


def test_a_hit_goes_to_whoever_is_credited(gm):
    gm("duel mara legs 6 mishap, thug legs 1", "duel mara head 6 by jo no-save, thug legs 1")
    assert counts(gm) == {"Mara": (1, 1, 1, 0), "Thug": (1, 3, 0, 0), "Jo": (1, 0, 0, 1)}
    assert counts(gm, "jo") == {"Jo": (1, 0, 0, 1)}
    assert "Thug (dead)" in gm("stats")


def test_a_high_fight_die_and_a_low_save_are_both_lucky(gm):
    (mara,) = gm.json("stats mara")["combatants"]
    assert [tuple(each.values()) for each in mara["by_purpose"]] == [
        ("Fight Die", "typed", 2, 4.0, 3.5, 0.41),
        ("save", "typed", 1, 1.0, 3.5, 1.46),
    ]
    assert (mara["rolls"], mara["typed"], mara["luck"]) == (3, 3, 1.18)
    assert "+1.2 lucky" in gm("stats mara")


def test_typed_and_rolled_dice_are_kept_apart_and_an_improved_die_expects_more(gm):
    gm("improve mara", "duel mara legs, thug legs 8")
    rolled = gm.json("stats mara")["combatants"][0]["by_purpose"][0]
    assert (rolled["source"], rolled["rolls"], rolled["expected"]) == ("rolled", 1, 4.5)


def test_only_the_rulings_that_stand_count(gm):
    before = gm("stats"), gm("export rolls")
    gm("duel mara legs 6, thug legs 6", "undo")
    assert (gm("stats"), gm("export rolls")) == before


def test_one_session_can_be_counted_alone(gm):
    gm("session end", "session start")
    assert gm("stats --session 2") == "No one has rolled or been hit yet.\n"
    gm("hit jo legs")
    assert counts(gm, "--session 2") == {"Jo": (0, 1, 0, 0)}
    assert "no session 3" in gm.refused("stats --session 3")


def test_players_learn_nothing_of_an_npcs_dice(gm, tmp_path):
    other = Gm.new(tmp_path / "other.scarbook")
    other("session start", "add Mara --die d6 --pc", "add Thug --die d20", "add Jo --pc")
    other('wear mara "Vest: 2 in 6 for torso (2 hits remain)"', "fight Docks mara vs thug")
    other("duel mara head 6 instinct 3, thug torso 4", "duel mara head 2, thug torso 19 save 1")

    def untimed(gm, line):
        return re.sub(r"[\d-]{10} [\d:]{8}", "", gm(line))

    for line in ("stats", "stats thug", "stats thug --json", "export rolls"):
        assert untimed(gm, line) != untimed(other, line)
        assert untimed(gm, f"{line} --players") == untimed(other, f"{line} --players")
    (thug,) = gm.json("stats thug --players")["combatants"]
    assert thug["luck"] is None
    assert {(r["mean"], r["expected"], r["luck"]) for r in thug["by_purpose"]} == {(None,) * 3}
    assert {r["result"] for r in rows(gm("export rolls --players")) if r["who"] == "Thug"} == {""}


def test_players_see_no_hidden_combatant_and_no_true_name(gm):
    gm("add Lurker --hidden", "duel lurker legs 4, mara legs 1", "edit thug --alias Stranger")
    assert counts(gm, "--players") == {"Mara": (1, 2, 1, 0), "Stranger": (1, 1, 0, 0)}
    gm("duel thug legs 4, mara legs 1")
    rollers = [row["who"] for row in rows(gm("export rolls --players")) if row["who"] != "Mara"]
    # The rolls from before the alias stay as players saw them.
    assert list(dict.fromkeys(rollers)) == ["Thug", "Stranger"]
    assert "Lurker" not in gm.refused("stats lurke --players")


def test_underworld_counts_hits_and_coins(tmp_path):
    gm = Gm.new(tmp_path / "below.scarbook", "underworld")
    gm("add Ash --attack 4 --pc", "add Ghoul", "arm ash Knife 2", 'wear ghoul "Hide: 1 coin"')
    gm("attack ash ghoul heads 0 1", "attack ash ghoul heads 4 0 damage 1 1")
    gm("attack ash ghoul heads 4 0 damage 0 0", "hit ash light")
    gm("attack ash ghoul heads 4 1 damage 5 0")
    assert counts(gm) == {"Ash": (3, 1, 0, 1), "Ghoul": (0, 3, 1, 0)}
    attack = gm.json("stats ash")["combatants"][0]["by_purpose"][0]
    assert tuple(attack.values()) == ("attack", "typed", 4, 3.0, 2.0, 2.0)
    assert gm.json("stats ghoul --players")["combatants"][0]["luck"] is None
    assert [(r["thrown"], r["result"]) for r in rows(gm("export rolls --players"))[:2]] == [
        ("4 coins", "0"),
        ("? coins", ""),
    ]


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_kind_of_roll_has_a_spread(tmp_path, system):
    Gm.new(tmp_path / "any.scarbook", system)("stats")
    kinds = [cls for topic, cls in MESSAGES.items() if topic.startswith(system)]
    rolls = [cls for cls in kinds if issubclass(cls, Roll)]
    assert rolls
    assert [cls for cls in rolls if cls.highest is Roll.highest] == []


def test_each_roll_is_a_row(gm):
    gm("end", "session end", "duel jo legs, thug legs 8")
    found = rows(gm("export rolls"))
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", row.pop("time")) for row in found)
    assert found[0] == {
        "ruling": "7",
        "session": "1",
        "fight": "Docks",
        "who": "Mara",
        "purpose": "Fight Die",
        "thrown": "d6",
        "result": "6",
        "source": "typed",
    }
    assert len(found) == 8
    assert (found[-1]["who"], found[-1]["session"], found[-1]["source"]) == ("Jo", "", "rolled")


def test_the_file_is_what_excel_expects(gm):
    gm("rename mara Zoë", "export rolls --out rolls.csv")
    data = Path("rolls.csv").read_bytes()
    assert data.startswith(
        b"\xef\xbb\xbfruling,session,fight,time,who,purpose,thrown,result,source"
    )
    assert data.count(b"\r\n") == data.count(b"\n") == 7
    assert "Zoë".encode() in data


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-A1", "'-A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝A1", "'＝A1"),
        ("Jo;=A1", "Jo;'=A1"),
        ("Jo, the Bold", "Jo, the Bold"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(gm, name, cell):
    gm(f'rename -- mara "{name}"')
    assert rows(gm("export rolls"))[0]["who"] == cell
