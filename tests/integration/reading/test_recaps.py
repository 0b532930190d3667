"""What a recap says, in both games."""

import random
import re
from importlib import import_module

import pytest
from sqlalchemy import Engine, event

from scarbook.app import as_json
from scarbook.app.games import load_projections
from scarbook.app.recaps.write import recap
from scarbook.projections.words.recap_wording import RecapWording
from support.gm import Gm
from support.recaps import carried, chapter, demo, fights, sitting, story, tally

CAST = ("rule death-instinct off", "add Mara --pc", "add Jo --pc", "add Thug --count 2")


@pytest.fixture
def cast(gm):
    gm("session start Docks --date 2026-03-06", *CAST)
    return gm


@pytest.fixture
def underworld(tmp_path):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    gm("session start", "add Ash --pc --attack 3", "add Rat --count 2 --attack 3")
    return gm


def test_a_fight_has_its_sides_turning_point_and_outcome(cast):
    cast("fight Pier mara vs thug1", "duel mara head 1, thug1 legs 4")
    cast("duel mara arms 4, thug1 legs 1", "duel mara head 4, thug1 legs 1")
    cast("duel mara head 4, thug1 legs 1", "end")
    (fight,) = fights(chapter(cast))
    assert (fight["heading"], fight["sides"]) == ("Pier", "Mara against Thug 1")
    assert fight["turning_point"] == {"text": "Mara cripples Thug 1's head.", "rulings": [9]}
    assert fight["outcome"] == {"text": "Mara holds the field. Thug 1 is dead.", "rulings": [11]}
    assert tally(chapter(cast), "Deaths") == {"Thug 1": ["killed by Mara"]}


def test_a_round_says_what_each_blow_prevented(cast):
    cast("round mara thug1 arms 4, thug1 jo head 2, jo thug2 legs 3, thug2 mara legs 1")
    assert story(chapter(cast)).endswith(
        "Mara cripples Thug 1's arms, which cuts short an attack on Jo. "
        "A blow from Jo leaves Thug 2's legs crippled. Thug 2 cripples Mara's legs."
    )


def test_the_closest_call_is_the_blow_that_would_have_killed(cast):
    cast("hit jo head", 'wear jo "Helm: 3 in 6 for head (1 hit remains)"', "hit jo head save 1")
    cast('wear mara "Cap: 3 in 6 for head (2 hits remain)"', "hit mara head save 1")
    found = chapter(cast)
    assert tally(found, "Closest calls") == {
        "Jo": ["would have died of a hit to the head, but for Helm"]
    }
    assert tally(found, "Armour lost and mended") == {"Jo": ["Helm destroyed"]}
    assert carried(found)["Mara"] == "Mara is unhurt. Cap has 1 of 2 hits left."


def test_a_wound_later_in_the_round_does_not_make_an_earlier_save_a_close_call(cast):
    cast('wear jo "Helm: 3 in 6 for head (2 hits remain)"')
    cast("round thug1 jo head 4 save 1, thug2 jo head 2 save 6")
    assert tally(chapter(cast), "Closest calls") == {
        "Jo": ["took a wound to the head, where a second is fatal"]
    }


def test_an_instinct_is_listed_as_spent_and_restored(cast):
    cast("rule death-instinct all", "duel jo head 1 instinct 6, thug1 head 4 instinct 1", "end")
    assert tally(chapter(cast), "Death Instinct") == {"Jo": ["spent", "restored"]}


def test_only_wounds_that_outlast_the_session_are_lasting(cast):
    cast(
        "hit jo arms", "hit jo legs", "hit jo legs", "heal jo arms", "hit thug1 arms", "kill thug1"
    )
    assert tally(chapter(cast), "Lasting injuries") == {"Jo": ["legs destroyed"]}


def test_what_was_undone_is_left_out(cast):
    cast("note A dragon lands.", "hit jo legs", "undo --steps 2")
    assert not re.search("dragon|legs", cast("recap"))


def test_notes_and_narration_stand_where_they_were_made(cast):
    cast("note Fog rolls in.", 'hit jo legs --note "A plank gives."', "rest 2")
    assert story(chapter(cast)).endswith(
        "Fog rolls in. A hit cripples Jo's legs. A plank gives. Two days pass."
    )


def test_an_old_recap_carries_on_what_was_true_then_under_todays_names(cast):
    cast("hit jo arms", "hit jo legs", "hit jo torso", "session start", "session start")
    cast("heal jo arms", "rename jo Joanna", "kill joanna")
    for session in "12":
        state = carried(chapter(cast, session))["Joanna"]
        assert state.startswith("Joanna has 3 wounds. Any further wound is fatal.")
    assert "Joanna" not in carried(chapter(cast, "3"))


def test_a_fight_that_spans_sessions_is_told_as_it_stood_in_each(cast):
    cast("fight Pier mara vs thug1-2", "kill thug2", "duel mara head 4, thug1 legs 1")
    cast("session start", "duel mara head 4, thug1 legs 1", "end")
    first, second = chapter(cast, "1"), chapter(cast, "2")
    assert fights(first)[0]["outcome"]["text"] == "The fight is not over. Thug 2 is dead."
    assert first["unfinished"] == ["A fight is still under way: Pier."]
    (rest,) = fights(second)
    assert (rest["heading"], rest["sides"]) == ("Pier, continued", "Mara against Thug 1")
    assert second["unfinished"] == []


def test_two_fights_of_one_name_stay_apart_and_a_paused_one_carries_on(cast):
    cast("fight Pier mara vs thug1", "fight Pier jo vs thug2", "flee thug2", "end")
    found = chapter(cast)
    assert [each["outcome"]["text"] for each in fights(found)] == [
        "The fight is broken off.",
        "Jo holds the field. Thug 2 has fled.",
    ]
    assert found["unfinished"] == ["A fight is left unfinished: Pier."]


def test_what_is_ruled_between_sessions_is_told_exactly_once(cast):
    cast("session end", "hit jo legs", "note A letter comes.")
    session, since = cast.json("recap")["chapters"]
    assert carried(session)["Jo"] == "Jo is unhurt."
    assert (since["heading"], list(carried(since))) == ("Since session 1", ["Jo"])
    assert story(since) == "A hit cripples Jo's legs. A letter comes."
    cast("session start")
    assert "letter" not in cast("recap 1")
    assert chapter(cast)["scenes"][0]["heading"] == "Before the session"
    assert cast("recap --all").count("A letter comes.") == 1


@pytest.mark.parametrize("options", ["", "--all", "--format html", "--format discord"])
def test_a_campaign_without_sessions_has_a_recap(gm, options):
    assert "Nothing to tell yet." in gm(f"recap {options}")
    gm(*CAST, "kill thug1")
    assert "Thug 1 dies" in gm(f"recap {options}")


def test_a_recap_that_cannot_be_made_is_refused(cast):
    assert "The latest is session 1" in cast.refused("recap 2")
    assert "no session" in cast.refused(f"recap {10**30}")
    assert "SESSION or --all" in cast.refused("recap 1 --all", status=2)
    assert "discord" in cast.refused("recap --format pdf", status=2)


@pytest.mark.parametrize("format", ["md", "html", "discord"])
def test_the_head_hash_in_a_recap_is_one_that_verify_takes(cast, format):
    (command,) = re.findall(r"scarbook (verify --head \w+)", cast(f"recap --format {format}"))
    assert command.endswith(cast.head())
    cast("rest 1", command)


def test_a_correction_is_listed_where_it_was_made_and_where_it_applies(cast):
    cast("hit jo legs", "session start", 'amend --yes --reason "Wrong limb" 6 hit jo arms')
    (there,), (here,) = chapter(cast, "1")["corrections"], chapter(cast, "2")["corrections"]
    assert there.startswith(
        "#6 was amended in session 2 (Wrong limb). It read: “A hit to Jo's legs"
    )
    assert here.startswith("#6 of session 1 was amended (Wrong limb).")
    assert story(chapter(cast, "1")).endswith("A hit cripples Jo's arms.")
    assert cast("recap --all").count("was amended") == 1
    cast("undo")
    assert "amended" not in cast("recap --all")


def test_a_correction_never_repeats_a_note_that_was_taken_back(cast):
    cast("note The butler did it.", 'amend --yes 6 note "The butler did it." --secret')
    shown = cast("recap --players --json")
    assert "#6 was amended" in shown
    assert "butler" not in shown


def test_an_attack_in_underworld_is_one_sentence(underworld):
    underworld("arm ash Knife 2", "attack ash rat1 heads 0 0", "attack ash rat1 heads 0 1")
    underworld(
        "attack ash rat1 heads 1 0 damage 3 0", "attack ash rat2 unarmed heads 2 0 damage 3 0"
    )
    found = chapter(underworld)
    assert story(found).endswith(
        "Ash misses twice. Ash kills Rat 1 with the Knife, at a single blow. "
        "Rat 2 joins the fight. Ash knocks Rat 2 out unarmed, at a single blow."
    )
    assert fights(found)[0]["outcome"]["text"] == (
        "Ash holds the field. Rat 1 is dead; Rat 2 is unconscious."
    )


def test_light_wounds_that_became_serious_are_listed_as_that(underworld):
    underworld(*["hit ash light"] * 3, "hit ash light --non-lethal")
    underworld("heal ash light --non-lethal")
    assert tally(chapter(underworld), "Lasting injuries") == {
        "Ash": ["a Serious wound, made of Light ones"]
    }


def test_a_bidding_war_keeps_its_narration_and_the_rules_own_outcome(underworld):
    underworld("fight Sewer ash vs rat1-2 --abstract", "goal ash kill", "goal rat1 capture")
    underworld("advantage ash Torch", "throw HHT TTT")
    underworld('flip ash torch own goal --note "I light the gas."', "settle --apply --spare rat2")
    found = chapter(underworld)
    assert story(found).endswith(
        "Ash calls on Torch, and turns their own goal token to heads: all three are heads. "
        "I light the gas. The bidding ends. Rat 2 is spared. Rat 1 is killed by Ash."
    )
    (fight,) = fights(found)
    assert fight["outcome"]["text"] == "Victory for Ash, whose goal was to kill."
    assert fight["turning_point"]["text"].startswith("Ash calls on Torch")


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_a_chronicle_cites_every_wound_death_and_note_and_only_rulings_that_stand(tmp_path, system):
    gm = demo(tmp_path, system)
    rulings = gm.json("log")["rulings"]
    chapters = gm.json("recap --all")["chapters"]
    passages = [p for each in chapters for scene in each["scenes"] for p in scene["passages"]]
    cited = {number for p in passages for line in p["lines"] for number in line["rulings"]}
    grave = {
        ruling["ruling"]
        for ruling in rulings
        if any(
            e["type"].endswith(("wound_taken", ".died", "note_written")) for e in ruling["events"]
        )
    }
    assert len(grave) > 10
    assert grave <= cited <= {ruling["ruling"] for ruling in rulings}


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_any_play_can_be_told_to_the_gm_and_to_the_players(tmp_path, system):
    play, rng = import_module(f"support.{system}_play"), random.Random(7)
    gm = Gm.new(tmp_path / "any.scarbook", system)
    with sitting(gm) as (campaign, type_in):
        type_in(*play.SETUP)
        for _ in range(150):
            type_in(play.random_line(rng, as_json(campaign.status(all=True))))
    hidden, *others = (each["name"] for each in gm.json("status --all")["combatants"])
    gm(f'edit "{hidden}" --hidden')
    assert hidden in gm("recap --all")
    told = gm("recap --all --players")
    assert hidden not in told
    assert others[0] in told
    assert not re.search(r"\?|None|\{", told)


def test_a_game_without_recap_wording_is_told_in_the_words_of_its_log(cast, monkeypatch):
    monkeypatch.setattr(load_projections("chopwood"), "recap_wording", RecapWording)
    cast("duel mara head 4, thug1 legs 1")
    assert "Mara hits Thug 1's head. Crippled." in story(chapter(cast))


def _work(gm, session):
    """How many steps SQLite takes for one recap."""
    steps = []

    def count(connection):
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)

    event.listen(Engine, "engine_connect", count)
    try:
        with gm.open() as campaign, campaign.read() as reader:
            steps.clear()
            recap(reader, session)
            return len(steps)
    finally:
        event.remove(Engine, "engine_connect", count)


def test_a_sessions_recap_reads_no_more_of_a_long_campaign_than_of_a_short_one(gm):
    def play(sessions):
        with sitting(gm) as (_, type_in):
            for n in sessions:
                type_in("session start", f"add Rat{n}", f"duel mara head 4, rat{n} legs 1")
                type_in(f"kill rat{n}", "hit mara arms", "heal mara arms", "end")

    gm(*CAST)
    play(range(1, 4))
    short = _work(gm, 2), _work(gm, 3)
    play(range(4, 41))
    assert min(short) > 100
    assert (_work(gm, 2), _work(gm, 40)) == pytest.approx(short, rel=0.03)
