"""`group`, `note --to` and `pc-numbers`, as a GM types them."""

import pytest

from scarbook.cli import do


@pytest.fixture
def gm(gm):
    gm("add Mara --pc --die d8", "add Jo --pc --die d6", "add Tom --pc", "add Guard --met")
    gm("group Wardens mara jo guard")
    return gm


def reads(gm, player, line="log"):
    with gm.open() as campaign:
        return "\n".join(do(campaign.acting_as(player=player), line).lines)


def test_a_groups_name_works_wherever_party_does(gm):
    assert "Mara, Jo and Guard are tagged" in gm("tag wardens sworn")
    gm("fight Gate wardens vs tom")
    assert [len(each["members"]) for each in gm.json("status")["fight"]["sides"]] == [3, 1]
    assert [each["name"] for each in gm.json("status wardens")["combatants"]] == [
        "Mara",
        "Jo",
        "Guard",
    ]
    assert "only one name fits" in gm.refused("rename wardens Bob")


def test_a_group_is_given_new_members_dropped_and_brought_back_by_undo(gm):
    gm("group wardens tom")
    assert gm.json("groups") == {"groups": [{"name": "Wardens", "members": ["Tom"]}]}
    assert "The group Wardens is no more." in gm("group ward --drop")
    assert gm("groups") == "There are no groups.\n"
    gm("undo", "undo")
    assert gm("groups") == "Wardens: Mara, Jo, Guard\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("group party mara", "means something already"),
        ("group vs mara", "means something already"),
        ("group guard1-3 mara", "means something already"),
        ("group Mara jo", "Mara has that name"),
        ("group Thieves --drop", "There is no group"),
        ("note Hush --to guard", "has no player to read it"),
    ],
)
def test_what_can_not_be_meant_is_refused(gm, line, cause):
    assert cause in gm.refused(line)


def test_someone_who_has_the_very_name_comes_before_a_group(gm):
    gm("add Wardens")
    assert "Wardens is tagged" in gm("tag wardens odd")


def test_a_notes_readers_are_fixed_when_it_is_written(gm):
    assert "Note for Mara and Jo: The gate opens." in gm("note The gate opens. --to wardens")
    gm("group Wardens tom jo")
    assert "Note for Mara: The gate opens." in reads(gm, "mara")
    assert "gate" not in reads(gm, "tom") + gm("log --players") + gm("recap")
    assert "For Mara and Jo: The gate opens." in gm("recap --secrets")


def test_a_note_whose_readers_are_all_struck_out_does_not_become_everyones(gm):
    gm("note For two. --to mara --to tom", "note For one. --to tom", "strike --yes --mend 3")
    assert "Note for Mara: For two." in gm("log")
    assert "Secret note: For one." in gm("log")
    assert "For " not in gm("log --players")


def test_a_group_whose_members_are_struck_out_lapses_and_drops_no_other(gm):
    gm("group Wardens tom", "strike --yes --mend 3")
    assert gm("groups") == "Wardens: Mara, Jo, Guard\n"


def test_with_own_numbers_a_player_sees_another_as_an_npc_until_it_is_shared_again(gm):
    gm("duel mara arms 7, jo legs 2", "rule pc-numbers own")
    assert "Mara rolls 7, Jo rolls ?" in reads(gm, "mara")
    assert "Mara rolls ?, Jo rolls ?" in gm("log --players")
    gm("rule pc-numbers shared")
    assert "Mara rolls 7, Jo rolls 2" in reads(gm, "tom")
