"""What a recap says of amendments, renames and returns from death is true, and in its place."""

import pytest

from support.gm import Gm
from support.recaps import chapter, story, tally


@pytest.fixture
def gm(gm):
    gm("rule death-instinct off", "session start", "add Mara --pc")
    return gm


def told(gm, session=""):
    return chapter(gm, f"{session} --players".strip())["corrections"]


@pytest.mark.parametrize("struck", [4, 5])
def test_a_part_that_loses_one_of_two_wounds_was_crippled_and_not_destroyed(gm, struck):
    gm("hit mara legs", "hit mara legs", "session start")
    gm(f'strike --yes --reason "Counted twice" {struck}')
    assert told(gm) == [
        f"Mara's legs were crippled, not destroyed. (#{struck} of session 1: Counted twice)"
    ]


def test_a_part_is_not_called_crippled_once_both_its_wounds_are_struck(gm):
    gm('add Wyrm --ally --parts "maw*, tail"', "hit wyrm tail", "hit wyrm tail", "strike --yes 6")
    assert told(gm) == ["Wyrm's tail was crippled, not destroyed. (#6)"]
    gm("strike --yes 5")
    assert told(gm) == [f"Wyrm's wound to the tail never happened. (#{n})" for n in (6, 5)]


def test_a_cure_that_is_struck_leaves_a_part_destroyed(gm):
    gm("hit mara legs", "heal mara legs", "hit mara legs", "strike --yes 5")
    assert told(gm) == ["Mara's legs were destroyed, not crippled. (#5)"]


def test_one_of_two_like_wounds_is_not_said_never_to_have_happened(tmp_path):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    gm("add Ash --pc", "hit ash light", "hit ash light", "strike --yes 2")
    assert told(gm) == ["Ash took one fewer Light wound. (#2)"]


def test_each_amendment_of_one_ruling_has_its_own_reason_and_session(gm):
    gm("hit mara legs", "session start", "amend --yes --reason First 4 hit mara arms")
    gm("session start", "amend --yes --reason Second 4 hit mara head")
    first = "Mara's wound to the legs never happened. (#4{}: First)"
    second = (
        "Mara's wound to the arms never happened. Mara took a wound to the head instead. "
        "(#4{}: Second)"
    )
    assert told(gm, 1) == [first.format(""), second.format("")]
    assert told(gm, 2) == [first.format(" of session 1")]
    assert told(gm, 3) == [second.format(" of session 1")]


def test_an_amendment_that_a_later_one_took_back_claims_nothing(gm):
    gm("kill mara", "amend --yes --reason First 4 hit mara arms")
    gm("amend --yes --reason Second 4 kill mara")
    assert told(gm) == ["#4 was corrected: First", "Mara is dead after all. (#4: Second)"]


def test_a_hidden_killer_is_someone_unseen(gm):
    gm("add Thug --met", "add Lurker --hidden", "hit mara head", "duel mara legs 1, thug head 4")
    gm("amend --yes 7 duel mara legs 1, lurker head 4")
    assert told(gm) == ["Mara was killed by someone unseen instead. (#7)"]
    sheet = gm("export sheets mara")
    assert "killed by someone unseen" in sheet
    assert "Someone" not in sheet


def test_a_rename_gives_both_names_in_full(gm):
    gm("rename mara Mara", 'rename mara "Mara the Unbowed"', "hit mara legs")
    assert story(chapter(gm)).endswith(
        "Mara the Unbowed joins the party. Mara is now called Mara the Unbowed. "
        "A blow cripples Mara's legs."
    )
    assert "Mara is now called Mara the Unbowed." in gm("recap --short")


def test_a_return_from_death_is_no_death(gm):
    gm("kill mara", "session start", "revive mara")
    assert tally(chapter(gm), "Deaths") == {}
    assert tally(chapter(gm), "Back from the dead") == {"Mara": ["brought back to life"]}
