"""Amend, insert and strike, as a GM meets them."""

import pytest

from scarbook.app import Refusal
from scarbook.app.commands import Note
from scarbook.games.chopwood.rules import instinct
from support.gm import Gm

VEST = 'wear mara "Vest: 6 in 6 for torso (1 hit remains)"'


@pytest.fixture
def gm(location):
    gm = Gm.new(location)
    gm("add Mara --pc --die d8", "add Axe --die d8", "add Jo --pc --die d8", "add Boot --die d8")
    return gm


def standing(gm):
    return [ruling["ruling"] for ruling in gm.json("log")["rulings"]]


def rolls(gm, who):
    return [r for each in gm.json("log")["rulings"] for r in each["rolls"] if r["who"] in who]


def test_an_amended_ruling_keeps_its_number_its_dice_and_its_note(gm):
    gm('duel mara arms 6, axe head 2 --note "A feint"')
    gm("amend --yes 5 duel mara legs, axe head")
    (ruling,) = gm.json("log --last 1")["rulings"]
    assert (ruling["ruling"], ruling["amended"], ruling["note"]) == (5, True, "A feint")
    assert [(r["result"], r["source"]) for r in ruling["rolls"]] == [(6, "typed"), (2, "typed")]
    assert gm.who("axe")["parts"] == {"head": 0, "torso": 0, "arms": 0, "legs": 1}


def test_a_typed_die_that_was_not_needed_is_there_for_an_amendment(gm):
    gm("hit mara arms save 2")
    gm('insert --yes 5 wear mara "Sleeves: 2 in 6 for arms (1 hit remains)"')
    assert rolls(gm, ["Mara"]) == [
        {
            "who": "Mara",
            "purpose": "save",
            "thrown": "d6",
            "result": 2,
            "source": "typed",
            "by_player": False,
        }
    ]
    assert standing(gm) == [1, 2, 3, 4, 6, 5]


def test_such_a_die_outlives_the_command_that_it_was_typed_in(gm):
    gm("duel mara head 1 instinct 2, axe legs 5", "amend --yes 5 duel mara arms 1, axe legs")
    gm("amend --yes 5 duel mara head 8, axe legs")
    assert rolls(gm, ["Axe"])[-1] == {
        "who": "Axe",
        "purpose": "Death Instinct",
        "thrown": "d6",
        "result": 2,
        "source": "typed",
        "by_player": False,
    }


def test_the_preview_puts_a_return_from_death_first_and_lists_new_dice(gm):
    gm("hit mara torso instinct 6", "hit mara torso instinct 6")
    preview = gm.json(f"insert --dry-run 5 {VEST}")
    assert preview["present"][0] == {
        "matter": "life",
        "who": "Mara",
        "before": "dead",
        "after": "alive",
    }
    assert [each["ruling"] for each in preview["changed"]] == [7, 5, 6]
    assert [(die["ruling"], die["source"]) for die in preview["new_dice"]] == [(5, "rolled")]
    assert not gm.who("mara")["alive"]


def test_the_preview_names_only_the_wounds_that_differ(gm):
    gm("hit mara arms", "hit mara legs")
    (change,) = gm.json("strike --dry-run 6")["present"]
    assert change["before"] == "legs crippled (Limps, and can't run)"
    assert change["after"] == "no such wound"


def test_what_is_stored_is_what_was_previewed_however_often(gm):
    gm("hit mara torso instinct 6")
    wear = 'wear mara "Vest: 3 in 6 for torso (1 hit remains)"'
    previews = [gm.json(f"insert --dry-run 5 {wear}") for _ in range(3)]
    stored = gm.json(f"insert --yes 5 {wear}")
    assert previews == [stored | {"stored": False}] * 3
    assert rolls(gm, ["Mara"])[0]["result"] == stored["new_dice"][0]["result"]


def test_without_a_terminal_an_amendment_needs_yes(gm):
    gm("hit mara arms")
    assert "--yes" in gm.refused("strike 5")


def test_a_conflict_is_refused_with_its_ruling_its_reason_and_the_ways_on(gm):
    gm("hit axe arms", "duel axe legs 5, mara head 1")
    message = gm.refused("amend --yes 5 kill axe")
    for expected in ("#6", "Axe is dead", "--drop-conflicts", "--branch", "present"):
        assert expected in message


def test_a_repair_of_what_is_now_whole_is_a_conflict(gm):
    gm('wear mara "Vest: 6 in 6 for torso (2 hits remain)"', "hit mara torso", "repair mara vest")
    assert "Vest is whole" in gm.refused("strike --yes 6")


def test_striking_someones_arrival_names_them_in_each_conflict(gm):
    gm("hit boot arms")
    assert "Boot is not in the campaign" in gm.refused("strike --yes 4")


def test_dropped_conflicts_are_listed_and_one_undo_takes_everything_back(gm):
    gm("hit axe arms", "duel axe legs 5, mara head 1", "heal mara legs", "hit jo arms")
    before = gm.json("status --all")
    done = gm.json("amend --yes --drop-conflicts 5 kill axe")
    assert [each["ruling"] for each in done["conflicts"]] == [6, 7]
    assert standing(gm) == [1, 2, 3, 4, 5, 8]
    assert "amendment of #5" in gm("undo")
    assert gm.json("status --all") == before
    gm("redo")
    assert standing(gm) == [1, 2, 3, 4, 5, 8]


def test_an_amendment_on_a_new_branch_leaves_the_old_one_alone(gm):
    gm("hit axe arms", "duel axe legs 5, mara head 1")
    before = gm.json("status --all")
    assert "#6" in gm("amend --yes --branch what-if 5 kill axe")
    assert not gm.who("axe")["alive"]
    assert [(d["who"], d["matter"]) for d in gm.json("diff main what-if")["differences"]] == [
        ("Axe", "life"),
        ("Axe", "roster"),  # With no duel, the party never met Axe.
        ("Axe", "wounds"),
        ("Mara", "wounds"),
        ("The open fight", "table"),
    ]
    gm("switch main")
    assert gm.json("status --all") == before


def test_an_amendment_leaves_every_bystanders_dice_alone(gm):
    gm("rule wound-limit 12", 'wear boot "Mail: 3 in 6 for any part (4 hits remain)"')
    gm('wear jo "Mail: 3 in 6 for any part (4 hits remain)"')
    for part in ("legs", "head", "torso"):
        gm(f"round axe mara {part}, mara axe {part}, jo boot {part}, boot jo {part}")
    before, own = rolls(gm, ["Jo", "Boot"]), rolls(gm, ["Mara"])
    gm('insert --yes 8 wear mara "Mail: 3 in 6 for any part (4 hits remain)"')
    assert rolls(gm, ["Jo", "Boot"]) == before
    assert len(rolls(gm, ["Mara"])) > len(own)


def test_a_change_to_the_rules_alters_no_ruling_that_an_amendment_leaves_alone(gm, monkeypatch):
    gm("hit jo arms", "hit mara head instinct 3")
    monkeypatch.setattr(instinct, "CHANCE", 3)
    assert gm.json("strike --yes 5")["rules_changed"] == [6]
    gm("rebuild")
    assert gm.who("mara")["parts"]["head"] == 1


def test_a_preview_cannot_be_stored_once_anything_else_has_been(gm):
    with gm.open() as campaign:
        amendment = campaign.strike(4)
        campaign.rule(Note(text="Meanwhile"))
        with pytest.raises(Refusal, match="changed since the preview"):
            campaign.commit(amendment)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("amend --yes 99 rest 1", 1, "no ruling #99"),
        ("amend --yes 1 hit jo arms", 1, "before #1"),
        ("amend --yes 4 status", 2, "makes no ruling"),
        ("amend --yes 4 undo", 2, "makes no ruling"),
        ("amend --yes 4 session", 2, "ession"),
        ("amend --yes --branch Main 4 rest 1", 1, "There is a branch"),
        ("strike --yes four", 2, "whole number"),
        ("switch nowhere", 1, "no branch"),
        ("status --at 99", 1, "no ruling #99"),
    ],
)
def test_a_bad_correction_is_refused(gm, line, status, message):
    assert message in gm.refused(line, status)


def test_a_branch_from_the_past_has_that_past_and_its_own_future(gm):
    gm("hit mara arms", "hit mara legs", "branch other --at 5", "hit mara head no-save")
    assert gm.who("mara")["parts"] == {"head": 1, "torso": 0, "arms": 1, "legs": 0}
    assert standing(gm) == [1, 2, 3, 4, 5, 7]
    assert "doesn't stand" in gm.refused("status --at 6")
    assert [(b["name"], b["current"], b["ruling"]) for b in gm.json("branches")["branches"]] == [
        ("main", False, 6),
        ("other", True, 7),
    ]


def test_the_past_is_shown_as_it_was(gm):
    gm("hit mara arms", "rename mara Marra", "heal marra arms")
    (then,) = gm.json("status mara --at 5")["combatants"]
    assert (then["name"], then["parts"]["arms"]) == ("Mara", 1)


def test_the_audit_keeps_what_was_undone_and_flags_a_roll_made_again(gm):
    gm("duel mara arms 1, axe arms 5", "undo", "duel mara arms 8, axe arms 5")
    entries = gm.json("audit")["audit"][5:]
    assert [(e["action"], e["fate"], e["gm"]) for e in entries] == [
        ("ruling", "undone", "GM"),
        ("undo", None, "GM"),
        ("ruling", "stands", "GM"),
    ]
    assert "Mara's Fight Die was 1 (typed) in #5, and is 8 (typed) here" in entries[2]["rerolls"]


def test_a_redone_roll_is_not_flagged_as_made_again(gm):
    gm("duel mara arms 1, axe arms 5", "undo", "redo", "duel mara arms 8, axe legs 5")
    assert not any(entry["rerolls"] for entry in gm.json("audit")["audit"])


def test_the_audit_of_one_ruling_has_each_revision_and_the_reason(gm):
    gm("hit mara arms", 'amend --yes --reason "Misheard" 5 hit mara legs', "rest 1")
    entries = gm.json("audit 5")["audit"]
    assert [(e["action"], e["fate"], e["reason"]) for e in entries] == [
        ("ruling", "amended", None),
        ("revision", "stands", None),
        ("amend", None, "Misheard"),
    ]


def test_the_audit_tells_another_branch_from_an_undo(gm):
    gm("hit mara arms", "amend --yes --branch b 5 hit mara legs", "rest 1", "switch main")
    fates = [e["fate"] for e in gm.json("audit")["audit"][5:] if e["ruling"]]
    assert fates == ["stands", "on another branch", "on another branch"]


def test_the_audit_names_someone_whose_arrival_was_undone(gm):
    gm("add Ghost", "hit ghost arms", "undo --steps 2")
    assert "Ghost's arms" in gm("audit 6")
