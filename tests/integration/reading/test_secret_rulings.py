"""Nothing of a secret ruling reaches players, not even a remark on it."""

import shutil

import pytest

from scarbook.app.commands import AddTag
from support.gm import Gm
from support.golden import GOLDEN


def seen(gm):
    return [each["ruling"] for each in gm.json("log --players")["rulings"]]


def tags_seen(gm):
    return [tag["text"] for tag in gm.json("status wren --players")["combatants"][0]["tags"]]


@pytest.mark.parametrize(
    "line",
    [
        "roll d20 13 --who wren --secret --note Lies",
        "roll d20 --who party --secret",
        "tag party cursed --secret",
        "tag wren doomed --days 5 --note Lies",
        "detail party fear Fire",
        "untag party doomed",
    ],
)
def test_players_get_no_ruling(gm, line):
    gm("add Wren --pc", "add Hob --pc", "tag wren tired", "retire hob", "tag wren doomed --secret")
    gm(line)
    assert seen(gm) == [1, 2, 3, 4]
    assert tags_seen(gm) == ["tired"]


def test_the_gm_is_still_reminded_of_a_secret_rollers_tags(gm):
    said = gm("add Wren --pc", "tag wren tired", "roll d20 13 --who wren --secret")
    assert "Wren (tired) secretly rolls d20: 13." in said


def test_a_secret_roll_that_the_last_release_stored_is_withheld_too(tmp_path):
    gm = Gm(shutil.copy(GOLDEN / "chopwood-7.scarbook", tmp_path))
    rulings = gm.json("log")["rulings"]
    (secret,) = (each["ruling"] for each in rulings if each["typed"].startswith("roll d20"))
    assert secret not in seen(gm)
    assert secret - 1 in seen(gm)


def test_a_program_too_must_ask_for_a_secret_tag_to_be_shown(gm):
    gm("add Wren --pc", "tag wren cursed --secret")
    with gm.open() as campaign:
        campaign.rule(AddTag(who="wren", text="cursed", days=5))
        assert tags_seen(gm) == []
        campaign.rule(AddTag(who="wren", text="cursed", secret=False))
    assert tags_seen(gm) == ["cursed"]


@pytest.mark.parametrize(
    ("first", "correction"),
    [("--secret", "strike --yes 2"), ("", "amend --yes 2 tag wren cursed --secret")],
)
def test_no_correction_of_the_first_tag_leaves_the_second_public(gm, first, correction):
    gm("add Wren --pc", f"tag wren cursed {first}", "tag wren cursed --days 5", correction)
    assert tags_seen(gm) == []


def test_a_hidden_fighters_advantage_is_spent_unseen_whoever_bids(tmp_path):
    gm = Gm.new(tmp_path / "yard.scarbook", "underworld")
    gm("add Ash --pc", "add King", "add Shade --hidden", "advantage shade Darkness --keep")
    gm("fight Yard ash vs king shade --abstract --goals capture kill", "throw HHH TTT")
    assert "Shade spends Darkness" in gm("flip king darkness theirs goal --note Snuffed")
    told = gm("log --players --json") + gm("status --players --json") + gm("recap --players")
    assert "HHT" in told
    assert [word for word in ("Darkness", "Shade", "Snuffed") if word in told] == []
