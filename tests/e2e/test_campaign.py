"""A campaign over several game sessions: the ledgers, the fights, undo and replay."""

import pytest

from scarbook.domain.decider import draft
from support.gm import Gm, contains, scarbook


@pytest.fixture
def gm(gm):
    gm("session start", "add Mara --pc --die d8", "add Axe --die d8")
    gm('wear mara "Vest: 2 in 6 for torso (2 hits remain)"')
    return gm


def sides(gm):
    return [[m["name"] for m in side["members"]] for side in gm.json("status")["fight"]["sides"]]


def test_the_ledger_follows_a_wound_from_the_blow_to_the_scar(gm):
    gm("fight Docks mara vs axe", "duel mara head 1, axe legs 5", "end", "session start", "rest 9")
    wound = {"part": "legs", "dealer": "Axe", "fight": "Docks", "session": 1, "ruling": 6}
    fresh = {"drawback": "Limps, and can't run", "age_days": 9, "healed": False, "scar": None}
    assert contains(gm.json("injuries mara")["injuries"], [wound | fresh])
    gm('heal mara legs --scar "A white seam"')
    scarred = {"healed": True, "healed_ruling": 10, "treatment": "healed", "scar": "A white seam"}
    assert contains(gm.json("injuries mara")["injuries"], [wound | scarred])


def test_the_ledger_keeps_the_wound_that_a_revival_removes(gm):
    gm("hit axe head no-save", "hit axe head no-save", "revive axe")
    treatments = [each["treatment"] for each in gm.json("injuries axe")["injuries"]]
    assert treatments == [None, "revived"]


def test_a_pieces_history_follows_it_from_hand_to_hand(gm):
    gm("hit mara torso save 1", "give mara vest axe", "repair axe vest")
    (vest,) = gm.json("armor")["armour"]
    assert [(e["ruling"], e["who"], e["change"], e["hits_left"]) for e in vest["history"]] == [
        (4, "Mara", "put on", 2),
        (5, "Mara", "stopped a hit", 1),
        (6, "Axe", "changed hands", None),
        (7, "Axe", "repaired", 2),
    ]


def test_why_gives_only_the_rulings_behind_one_part(gm):
    gm("duel mara head 1, axe arms 5", "hit mara legs", "duel mara head 2, axe arms 7")
    assert [each["ruling"] for each in gm.json("why mara arm")["rulings"]] == [5, 7]
    assert "Axe rolls 7" in gm("why mara arms")
    assert [each["ruling"] for each in gm.json("why mara vest")["rulings"]] == [4]


def test_each_event_is_a_row_with_its_ruling_time_and_session(gm):
    printed = gm.json("hit mara torso save 6 instinct 1")
    with gm.open() as campaign, campaign.sitting.storage.reading() as work:
        rows = [row for row in work.log.rows() if row.ruling == 5]
    assert [row.topic for row in rows[1:]] == [event["type"] for event in printed["events"]]
    assert [row.topic for row in rows] == [
        "history.ruling_made",
        "chopwood.hit_landed",
        "chopwood.save_rolled",
        "chopwood.instinct_rolled",
        "chopwood.instinct_spent",
    ]
    assert {(row.session, row.recorded_at) for row in rows} == {(1, printed["made_at"])}


def test_undo_takes_back_a_whole_ruling_says_so_and_never_reuses_its_number(gm):
    before = gm.json("status --all")
    gm("duel mara head 4 instinct 1, axe torso 4 save 2")
    assert "Vest stops it" in gm("undo")
    assert gm.json("status --all") == before
    assert gm.json("rest 1")["ruling"] == 6
    assert "nothing to redo" in gm.refused("redo")


def test_undo_goes_back_to_nothing_and_redo_brings_the_same_dice(gm):
    gm("duel mara arms, axe arms")
    log = gm.json("log")
    assert "Only 5 steps" in gm.refused("undo --steps 6")
    gm("undo --steps 5")
    assert gm.json("status --all")["combatants"] == []
    gm("redo --steps 5")
    assert gm.json("log") == log


def test_undoing_another_gms_ruling_needs_yes(gm, monkeypatch):
    monkeypatch.setenv("SCARBOOK_GM", "Second GM")
    gm("rest 1")
    assert "--yes" in gm.refused("undo --steps 2")
    assert len(gm.json("undo --steps 2 --yes")["undone"]) == 2


def test_replay_and_rebuild_never_consult_the_rules(gm, monkeypatch):
    gm("fight Docks mara vs axe", "duel mara arms 5, axe head 1", "duel mara arms 5, axe head 1")
    gm("end", "hit mara legs")
    monkeypatch.delattr(draft.Draft, "emit")
    gm("rebuild")
    replay = gm.json("replay docks --step")
    assert [each["ruling"] for each in replay["rulings"]] == [5, 6, 7, 8]
    arms = [c["parts"]["arms"] for s in replay["steps"] for c in s["combatants"] if not c["pc"]]
    assert arms == [0, 1, 2]


def test_the_log_is_narrowed_by_combatant_fight_and_session(gm):
    gm("duel mara arms 5, axe head 1", "end", "session start", "hit axe legs")

    def numbers(options):
        return [each["ruling"] for each in gm.json(f"log {options}")["rulings"]]

    assert numbers("--who axe") == [3, 5, 8]
    assert numbers("--fight 1") == [5, 6]
    assert numbers("--session 2") == [7, 8]
    assert numbers("--who axe --session 1") == [3, 5]


def test_an_attack_opens_a_fight_and_a_hit_only_joins_one(gm):
    gm("add Jo --pc", "add Boot --met", "hit jo arms")
    assert gm.json("status")["fight"] is None
    gm("duel axe arms, mara arms", "hit jo legs", "hit boot legs")
    assert sides(gm) == [["Mara", "Jo"], ["Axe", "Boot"]]


def test_those_whom_a_round_draws_in_join_in_the_rosters_order(gm):
    gm("add Thug --count 3", "round thug1-3 mara legs, mara thug2 arms")
    assert sides(gm) == [["Mara"], ["Thug 1", "Thug 2", "Thug 3"]]


def test_a_new_fight_pauses_the_open_one_until_it_is_resumed(gm):
    gm("add Jo --pc", "fight Docks mara vs axe", "fight Roof jo vs axe", "end")
    assert [each["state"] for each in gm.json("fights")["fights"]] == ["paused", "ended"]
    gm("resume docks", "join jo --with axe")
    assert sides(gm) == [["Mara"], ["Axe", "Jo"]]
    with gm.open() as campaign, campaign.read() as reader:
        assert [fight.name for fight in reader.fights(last=1)] == ["Docks"]
    assert "has ended" in gm.refused("resume roof")


def test_a_count_carries_on_from_the_last_number(gm):
    gm("add Thug --count 3", "kill thug3", "add Thug --count 1")
    names = [each["name"] for each in gm.json("status --all")["combatants"]]
    assert names[2:] == ["Thug 1", "Thug 2", "Thug 3", "Thug 4"]


def test_a_copy_is_unhurt_with_whole_gear_and_a_template_never_fights(gm):
    gm("hit mara torso save 1", "hit mara torso save 1", "hit mara arms")
    gm("add Guard --template --like mara", "add Twin --like guard")
    assert contains(
        gm.who("twin"), {"die": 8, "wounds": 0, "pc": False, "armour": [{"hits": 2, "max_hits": 2}]}
    )
    assert "template" in gm.refused("duel guard head, axe head")


def test_every_ruling_has_words(tmp_path):
    gm = Gm(tmp_path / "demo.scarbook")
    gm("demo")
    assert all(each["lines"] for each in gm.json("log")["rulings"])


def test_the_demo_shows_the_same_campaign_the_second_time(tmp_path):
    first, second = scarbook("demo"), scarbook("demo")
    assert (first.status, first.out) == (0, second.out)
    gm = Gm(tmp_path / "demo" / "chopwood.scarbook")
    topics = {e["type"] for each in gm.json("log")["rulings"] for e in each["events"]}
    shown = ("armour_destroyed", "armour_repaired", "instinct_restored", "part_destroyed")
    assert {f"chopwood.{topic}" for topic in shown} <= topics
    assert len(gm.json("sessions")["sessions"]) == 3
    assert "undo" in [entry["action"] for entry in gm.json("audit")["audit"]]
    assert gm.who("jo")["parts"]["legs"] == 2
