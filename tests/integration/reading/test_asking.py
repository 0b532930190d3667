"""Fights by who and when, the state at a session, longer recaps, and records."""

import pytest

from support.gm import Gm


@pytest.fixture
def marsh(gm):
    gm("session start One --date 2026-01-01", "add Mara --pc --die d8", "add Jo --pc", "add Troll")
    gm("fight Bridge mara vs troll", "duel mara arms 1, troll torso 4 instinct 6", "end")
    gm("session end", 'wear mara "Plate: 5 in 6 for torso (3 hits remain)"', "rest 10")
    gm("session start Two --date 2026-01-08", "add Rat --count 2", "fight Cellar jo vs rat1-2")
    gm(*["duel jo head 4, rat1 legs 1"] * 2, "duel jo arms 1, rat2 legs 4 instinct 6", "end")
    gm("note Jo counts the tails.", "session start Three --date 2026-01-15", "rest 5")
    gm("note Mara sharpens her axe.", "fight Cave mara jo vs troll")
    gm("duel mara arms 1, troll torso 4 save 1", *["duel mara head 8, troll legs 1"] * 2, "end")
    return gm


def fights(gm, options=""):
    return [each["name"] for each in gm.json(f"fights {options}".strip())["fights"]]


def test_fights_are_found_by_all_who_were_in_them_and_by_session(marsh):
    assert fights(marsh, "--who mara --who troll") == ["Bridge", "Cave"]
    assert fights(marsh, "--who jo --who troll") == ["Cave"]
    assert fights(marsh, "--who party --session 1-2") == ["Bridge", "Cellar"]
    assert marsh("fights --who mara --who rat1").strip() == "No such fight."


def test_a_fight_is_listed_as_it_ended_whoever_has_died_since(marsh):
    bridge, cellar, cave = marsh.json("fights")["fights"]
    assert (cellar["session"], cellar["date"], cellar["day"]) == (2, "2026-01-08", 10)
    assert cellar["against"] == "Jo against two Rats"
    assert bridge["result"] == "It ends with Mara and Troll still standing."
    assert cave["result"] == "Mara and Jo hold the field. Troll is dead."


def test_a_bidding_war_is_listed_with_its_verdict(tmp_path):
    gm = Gm.new(tmp_path / "u.scarbook", "underworld")
    gm("add Ash --pc", "add King", "fight Court ash vs king --abstract")
    gm("goal ash capture", "goal king kill", "throw HHT TTT", "settle")
    (fight,) = gm.json("fights")["fights"]
    assert fight["result"] in gm("recap --secrets")
    assert "victory" in fight["result"]


def test_the_status_of_a_session_is_its_end(marsh):
    first, second = (marsh.json(f"status --session {n}") for n in (1, 2))
    assert (first["session"], first["ruling"], first["day"]) == (1, 8, 0)
    assert (second["session"], second["ruling"], second["day"]) == (2, 18, 10)
    assert [e["name"] for e in second["combatants"]] == ["Mara", "Jo", "Troll", "Rat 2"]
    assert "no session 4" in marsh.refused("status --session 4")
    assert "not both" in marsh.refused("status --session 1 --at 3", 2)


def test_players_get_a_session_as_of_the_last_ruling_that_they_saw(marsh):
    marsh("note A plot. --secret")
    assert marsh.json("status --session 3")["ruling"] == 27
    assert marsh.json("status --session 3 --players")["ruling"] == 26


def test_several_sessions_are_one_story_with_one_next_time(marsh):
    story = marsh("recap 1-2")
    assert story.startswith("# Test · Sessions 1 and 2")
    assert ("Bridge" in story, "Cellar" in story, "Cave" in story) == (True, True, False)
    assert story.count("Next time") == 1
    assert "**Jo** has 1 wound" in story.partition("Next time")[2]
    assert "Sessions 1–3" in marsh("recap 1-3 --short")
    assert "no session 9" in marsh.refused("recap 2-9")


def test_a_correction_is_told_once_in_the_sessions_that_it_was_made_in_or_to(marsh):
    marsh('amend --yes --reason "Longer" 10 rest 12', "session start", "session start")
    marsh('amend --yes --reason "Sharper" 21 note Mara hones her axe.')
    assert [marsh(f"recap {e}").count("Sharper") for e in ("1-2", "3-5", "4-5")] == [0, 1, 1]


def test_a_life_has_its_own_fights_and_notes_and_no_one_elses(marsh):
    life = marsh("recap --who mara")
    assert life.startswith("# Test · The life of Mara")
    assert all(each in life for each in ("Bridge", "Cave", "sharpens her axe"))
    assert not any(each in life for each in ("Cellar", "tails", "**Jo**"))
    assert life.count("Next time") == 1
    assert "Bridge" not in marsh("recap 2-3 --who mara")
    assert "nothing to tell" in marsh.refused("recap 2 --who troll")


def holders(gm, options=""):
    found = gm.json(f"stats --records {options}".strip())["records"]
    return {e["record"]: [(h["name"], h["count"]) for h in e["holders"]] for e in found}


def test_the_records(marsh):
    assert holders(marsh) == {
        "most_kills": [("Jo", 1), ("Mara", 1)],
        "most_wounds_survived": [("Mara", 1), ("Jo", 1)],
        "most_lives_saved": [("Mara's Plate", 1)],
        "longest_fight": [("Cellar", 3), ("Cave", 3), ("Bridge", 1)],
        "oldest_wound": [("Mara's torso", 15), ("Jo's legs", 5)],
    }
    assert holders(marsh, "--session 2")["most_kills"] == [("Jo", 1)]
    assert holders(marsh, "jo")["oldest_wound"] == [("Jo's legs", 5)]


def test_a_new_campaign_has_no_record_yet(gm):
    assert gm("stats --records").count("None yet.") == 5
