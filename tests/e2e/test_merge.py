"""Joining copies and branches, and trying things in private."""

import io
import os
import shutil
from pathlib import Path

import pytest

from scarbook.app import Campaign, Refusal
from scarbook.cli import do
from support.gm import DATA, Gm
from support.golden import GOLDEN
from support.merging import tick_steadily
from support.scratch import bodies


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    tick_steadily(monkeypatch)


def copy_of(gm, name="theirs.scarbook"):
    gm(f"backup {name}")
    return Gm(name)


@pytest.fixture
def ours(location):
    gm = Gm.new(location)
    gm("add Mara --pc --die d8", "add Jo --pc", "add Rat --count 2 --met")
    gm("hit mara legs", "hit jo legs")
    return gm


@pytest.fixture
def theirs(ours):
    return copy_of(ours)


MERGE = "merge --yes theirs.scarbook"
NOTHING = "There is nothing new to merge.\n"


def typed(gm, after=3):
    return [each["typed"] for each in gm.json("log")["rulings"]][after:]


def test_new_rulings_follow_ours_with_their_dice_gm_and_time(ours, theirs, monkeypatch):
    ours("add Wolf", "duel mara head, wolf head")
    monkeypatch.setenv("SCARBOOK_GM", "Ben")
    theirs("add Ogre --die d20 --met", 'wear ogre "Hide: 3 in 6 for any part (4 hits)"')
    theirs("add Twin --like ogre", "duel twin arms, ogre arms", "drop twin hide", "roll 5d100")
    monkeypatch.setenv("SCARBOOK_GM", "GM")
    before, file = typed(ours, 0), Path(theirs.location).read_bytes()
    assert ours.json(MERGE)["new_dice"] == []
    assert Path(theirs.location).read_bytes() == file
    here, there = (gm.json("log --last 6")["rulings"] for gm in (ours, theirs))
    assert [each["ruling"] for each in here] == [8, 9, 10, 11, 12, 13]
    for key in ("gm", "made_at", "rolls", "typed"):
        assert [each[key] for each in here] == [each[key] for each in there]
    assert ours(MERGE) == NOTHING
    assert "Merged theirs.scarbook. Brought #8," in ours("audit 9")
    assert "Ogre" in ours("recap --players")
    assert "Undid the merge" in ours("undo")
    assert typed(ours, 0) == before
    ours(MERGE)
    assert ours.json("verify")["ok"]
    assert len(typed(ours, 0)) == 13


def test_thrown_coins_keep_their_faces_also_through_a_later_amendment():
    ours = Gm.new("ours.scarbook", "underworld")
    theirs = copy_of(ours)
    ours("rest 1", "rest 1")
    theirs("add Ash --attack 40", "add King --defence 40", "attack ash king", "initiative")
    ours(MERGE, "insert --yes 1 note Earlier")
    here, there = (gm.json("log --last 2")["rulings"] for gm in (ours, theirs))
    assert [each["rolls"] for each in here] == [each["rolls"] for each in there]


def test_their_amendments_insertions_and_undos_come_too(ours, theirs):
    ours("hit rat1 legs")
    theirs("undo", "amend --yes 4 hit mara arms")
    theirs('insert --yes 4 wear mara "Vest: 6 in 6 for arms (2 hits)"')
    ours(MERGE)
    assert typed(ours) == [*typed(theirs), "hit rat1 legs"]
    assert [ours.who(name)["wounds"] for name in ("mara", "jo", "rat1")] == [0, 0, 1]
    theirs("undo --steps 2")
    ours(MERGE)
    assert typed(ours) == ["hit mara legs", "hit rat1 legs"]


def test_if_both_amended_one_ruling_the_mend_keeps_the_later_and_the_copies_converge(gm):
    gm("add Mara", "add Jo", "add Rat", "hit mara legs")
    theirs = copy_of(gm)
    gm("amend --yes 4 hit mara arms")
    theirs("amend --yes 4 hit jo arms")
    assert "Both sides have changed it" in gm.refused(MERGE)
    assert "Mend: the later change stands." in gm(f"{MERGE} --mend")
    assert (typed(gm), gm(MERGE)) == (["hit jo arms"], NOTHING)
    assert theirs(f'merge --yes "{gm.location}"') == NOTHING


def test_what_lapsed_is_not_offered_again_and_a_later_amendment_is(ours, theirs):
    ours("kill rat1")
    theirs("hit rat1-2 arms", "improve rat1", "hit jo arms")
    preview = ours.json(f"{MERGE} --mend")
    assert {each["ruling"]: each["mend"] for each in preview["conflicts"]} == {
        7: "trim",
        8: "lapse",
    }
    assert ours(MERGE) == NOTHING
    theirs("amend --yes 8 hit jo torso no-save")
    ours(MERGE)
    assert ours.who("jo")["parts"] == {"head": 0, "torso": 1, "arms": 0, "legs": 1}
    assert ours.json("rest 1")["ruling"] == 10


def test_a_carried_ruling_stays_in_its_own_fight(ours, theirs):
    ours("fight Docks mara vs rat1", "duel jo arms 1, rat1 arms 4")
    theirs("add Wolf --count 2", "duel wolf1 legs, wolf2 legs", "end")
    theirs("fight Roof mara vs rat2", "duel mara arms 8, rat2 arms 1")
    ours(MERGE)
    fights = ours.json("fights")["fights"]
    assert [(each["name"], each["state"]) for each in fights] == [
        *[("Docks", "paused"), ("Fight 2", "ended"), ("Roof", "open")]
    ]
    assert [len(each["sides"][0]["members"]) for each in fights] == [2, 1, 1]


def test_a_session_started_on_both_sides_on_one_date_is_one(ours, theirs):
    for gm, who in ((ours, "rat1"), (theirs, "rat2")):
        gm("session start --date 2026-05-01", f"hit {who} legs", "session end")
    theirs("session start --date 2026-05-08", "hit rat2 arms")
    ours(MERGE)
    assert [each["date"] for each in ours.json("sessions")["sessions"]] == [
        "2026-05-01",
        "2026-05-08",
    ]
    assert [each["session"] for each in ours.json("injuries rat2")["injuries"]] == [1, 2]
    assert ours(MERGE) == NOTHING


def test_a_third_copy_gets_each_ruling_once_by_any_road(gm):
    gm("add Mara")
    ben, cal = copy_of(gm, "ben.scarbook"), copy_of(gm, "cal.scarbook")
    ben("add Rat", "hit rat legs")
    cal("note Rain", "merge --yes ben.scarbook", "hit rat arms")
    gm("merge --yes ben.scarbook", "merge --yes cal.scarbook")
    assert typed(gm, 1) == ["add Rat", "hit rat legs", "note Rain", "hit rat arms"]


def test_a_branch_is_merged_from_where_it_parted(ours):
    ours("branch dream --at 4", "hit rat1 legs", "switch main", "hit rat2 legs")
    with ours.open() as campaign:
        cursor = campaign.changes()[-1].cursor
        do(campaign, "merge --yes dream")
        (change,) = campaign.acting_as(player="mara").changes(after=cursor)
    assert (change.action, change.lines[1]) == ("merge", "A hit to Rat 1's legs. Crippled.")
    assert typed(ours) == ["hit mara legs", "hit jo legs", "hit rat2 legs", "hit rat1 legs"]
    assert ours("merge --yes dream") == NOTHING


def test_a_copy_that_the_first_release_played_on_is_merged_and_left_as_it_was():
    lines = (DATA / "released-two-gms.jsonl").read_text("utf-8")
    with Campaign.import_log(io.BytesIO(lines.encode()), "theirs.scarbook") as theirs:
        theirs.branch("early", at=3)
        do(theirs, "fight Mine rat1 vs ogre3")
        theirs.commit(theirs.merge(branch="main", mend=True))
        fights = [(each.name, each.state) for each in theirs.query(lambda reader: reader.fights())]
    assert fights == [("Mine", "paused"), ("Yard", "paused"), ("Cellar", "open")]
    old = Path(shutil.copy(GOLDEN / "chopwood-1.scarbook", "old.scarbook"))
    ours = Gm(shutil.copy(old, "ours.scarbook"))
    ours("undo", "branch side --at 3")
    ours("merge --yes --mend old.scarbook")
    assert old.read_bytes() == (GOLDEN / "chopwood-1.scarbook").read_bytes()


def test_what_is_no_copy_is_refused(ours, theirs):
    Gm.new("other.scarbook", seed=2)
    Path("notes.txt").write_text("Not a campaign at all, though long enough to look at. " * 20)
    assert "another campaign" in ours.refused("merge --yes other.scarbook")
    assert "not a Scarbook campaign" in ours.refused("merge --yes notes.txt")
    assert "no file or branch" in ours.refused("merge --yes nowhere")
    assert "You are on main" in ours.refused("merge --yes main")
    with ours.open() as campaign:
        for name in ("theirs.scarbook", "nowhere"):
            with pytest.raises(Refusal) as refused:
                do(campaign, f"merge --yes {name}")
            assert refused.value.code == "forbidden"


def play(gm, *lines):
    return gm.attempt("play", stdin="\n".join(lines))


def left_behind():
    return list(Path(os.environ["XDG_DATA_HOME"]).glob("scarbook/what-ifs/*.scarbook*"))


def test_a_whatif_is_private_and_discard_leaves_no_trace(ours):
    before = ours.head()
    inside = ["kill mara", "amend --yes 5 hit jo arms", "branch deeper", "recap", "verify", "undo"]
    result = play(
        ours,
        "whatif",
        *inside,
        "backup what.scarbook",
        "restore --yes what.scarbook",
        "status --all mara",
        "discard",
        "status mara",
    )
    assert "Line" not in result.err
    assert "(In the what-if.)" in result.out
    assert result.out.count("Mara (PC, DEAD)") == result.out.count("Mara (PC):") == 1
    assert (ours.head(), left_behind()) == (before, [])


def test_keep_merges_it_in_after_what_others_ruled_meanwhile(ours):
    with ours.open() as campaign:
        whatif = campaign.whatif()
        do(whatif.campaign, "duel mara head, rat1 head")
        do(campaign.acting_as(gm="Ben"), "hit rat2 legs")
        with pytest.raises(Refusal, match="open elsewhere"):
            campaign.whatif()
        campaign.commit(whatif.keep())
        assert bodies(campaign, "Rat 1") == bodies(whatif.campaign, "Rat 1")
        whatif.discard()
    assert typed(ours)[-2:] == ["hit rat2 legs", "duel mara head, rat1 head"]


def test_a_whatif_in_the_past_knows_nothing_later_and_takes_nothing_away(ours):
    result = play(ours, "whatif --at 4", "status jo", "hit rat1 legs", "keep")
    assert "crippled" not in result.out.partition("#6")[0]
    assert typed(ours) == ["hit mara legs", "hit jo legs", "hit rat1 legs"]
    assert left_behind() == []


def test_one_that_is_left_open_is_offered_again_and_a_refused_keep_loses_nothing(ours):
    play(ours, "whatif", "hit rat1-2 legs")
    ours("kill rat1")
    result = play(ours, "whatif", "keep", "status rat1", "keep --mend")
    assert "A what-if was left open" in result.err
    assert "Line 2: That makes #7 impossible" in result.err
    assert "Rat 1 has 1 wound" in result.out
    assert ours.who("rat2")["wounds"] == 1
    assert "no what-if" in play(ours, "discard").err
    assert "`play`" in ours.refused("whatif")


def test_a_read_only_campaign_of_the_first_release_is_read_in_place(monkeypatch):
    path = Path(shutil.copy(GOLDEN / "chopwood-1.scarbook", "."))
    monkeypatch.setattr(
        "os.access", lambda file, *_: Path(file).name != path.name
    )  # Modes don't bind root.
    assert Gm(path).json("status")["combatants"]
    assert path.read_bytes() == (GOLDEN / "chopwood-1.scarbook").read_bytes()
