"""What a recap says, in both games."""

import re
from functools import partial

import pytest
from sqlalchemy import Engine, event

from scarbook.app.recaps.write import chronicle, recap
from support.gm import Gm
from support.recaps import carried, chapter, demo, fights, played_at_random, sitting, story, tally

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
    cast(*["duel mara arms 4, thug1 legs 1"] * 2, *["duel mara head 4, thug1 legs 1"] * 2, "end")
    (fight,) = fights(chapter(cast))
    assert (fight["heading"], fight["sides"]) == ("Pier", "Mara against Thug 1")
    assert fight["turning_point"] == {"text": "Mara destroys Thug 1's arms.", "rulings": [9]}
    assert fight["outcome"] == {"text": "Mara holds the field. Thug 1 is dead.", "rulings": [12]}
    assert story(chapter(cast)).endswith("Mara kills Thug 1 with a last wound to the head.")


def test_a_death_that_turns_a_fight_keeps_its_place_in_the_story(cast):
    cast("add Boss", "fight Pier mara vs boss thug1", *["duel mara head 4, boss legs 1"] * 2)
    cast("duel mara legs 4, thug1 legs 1", "yield thug1", "end")
    assert "Mara cripples Thug 1's legs and kills Boss." in story(chapter(cast))
    assert fights(chapter(cast))[0]["turning_point"]["text"] == "Boss falls to Mara."


def test_neither_a_scratch_nor_an_unfinished_fight_has_a_turning_point(cast):
    cast(*["duel mara head 4, thug1 legs 1"] * 2, "end")
    cast(*["duel mara arms 4, thug2 legs 1"] * 2, "duel mara legs 4, thug2 legs 1")
    assert [each["turning_point"] for each in fights(chapter(cast))] == [None, None]


def test_mooks_are_counted_and_a_long_name_is_given_once(gm):
    gm("rule death-instinct off", 'add "Brother Anselm" --pc', "add Thug --count 4")
    gm("session start", "fight Pier anselm vs thug1-4")
    for n in (1, 2, 3):
        gm(*[f"duel anselm head 4, thug{n} legs 1"] * 2)
    gm("yield thug4", "end")
    (fight,) = fights(chapter(gm))
    assert fight["sides"] == "Anselm against four Thugs"
    assert story(chapter(gm)).count("Brother Anselm") == 1
    assert story(chapter(gm)).endswith("Anselm kills three Thugs. A Thug yields.")
    assert fight["outcome"]["text"] == (
        "Anselm holds the field. Three Thugs are dead; a Thug has yielded."
    )


def test_the_closest_call_is_the_blow_that_would_have_killed(cast):
    cast("hit jo head", 'wear jo "Helm: 3 in 6 for head (1 hit remains)"', "hit jo head save 1")
    cast('wear mara "Cap: 3 in 6 for head (2 hits remain)"', "hit mara head save 1")
    found = chapter(cast)
    assert tally(found, "Closest calls") == {
        "Jo": ["would have died of a blow to the head, but for the Helm"]
    }
    assert tally(found, "Armour lost") == {"Jo": ["Helm destroyed"]}


def test_a_wound_later_in_the_round_does_not_make_an_earlier_save_a_close_call(cast):
    cast('wear jo "Helm: 3 in 6 for head (2 hits remain)"')
    cast("round thug1 jo head 4 save 1, thug2 jo head 2 save 6")
    assert tally(chapter(cast), "Closest calls") == {}
    assert carried(chapter(cast))["Jo"] == (
        "Jo has 1 wound: head crippled. Another to the head is fatal."
    )


def test_closest_calls_are_those_of_the_living_party(cast):
    for who in ("jo", "mara", "thug1"):
        cast(f"hit {who} arms", f"hit {who} legs", f"hit {who} torso")
    cast("kill mara")
    assert tally(chapter(cast), "Closest calls") == {"Jo": ["came within one wound of death"]}


def test_only_wounds_that_outlast_the_session_are_carried_on(cast):
    cast("hit jo arms", "hit jo legs", "hit jo legs", "heal jo arms")
    assert story(chapter(cast)).endswith("Healed: Jo's arms.")
    assert carried(chapter(cast))["Jo"] == "Jo has 2 wounds: legs destroyed."


def test_many_unhurt_share_one_sentence(gm):
    gm("add Guard --pc --count 35", "session start", "note Dusk.")
    assert gm("recap --secrets").count("unhurt") == 1


def test_what_was_undone_is_left_out(cast):
    cast("note A dragon lands.", "hit jo legs", "undo --steps 2")
    assert not re.search("dragon|legs", cast("recap --secrets"))


def test_notes_and_narration_stand_where_they_were_made(cast):
    cast("note Fog rolls in.", 'hit jo legs --note "A plank gives."', "rest 2")
    assert story(chapter(cast)).endswith(
        "Fog rolls in. A blow cripples Jo's legs. A plank gives. Two days pass."
    )


def test_an_old_recap_carries_on_what_was_true_then_under_todays_names(cast):
    cast("hit jo arms", "hit jo legs", "hit jo torso", "session start", "session start")
    cast("heal jo arms", "rename jo Joanna", "kill joanna")
    for session in "12":
        state = carried(chapter(cast, session))["Joanna"]
        assert state == (
            "Joanna has 3 wounds: torso, arms and legs crippled. Any further wound is fatal."
        )
    assert "Joanna" not in carried(chapter(cast, "3"))


def test_a_fight_that_spans_sessions_is_told_as_it_stood_in_each(cast):
    cast("fight Pier mara vs thug1-2", "kill thug2", "duel mara head 4, thug1 legs 1")
    cast("session start", "duel mara head 4, thug1 legs 1", "end")
    first, second = chapter(cast, "1"), chapter(cast, "2")
    assert fights(first)[0]["outcome"]["text"] == "The fight is not over. A Thug is dead."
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
    session, since = cast.json("recap --secrets")["chapters"]
    assert carried(session)["Jo"] == "Jo is unhurt."
    assert (since["heading"], list(carried(since))) == ("Since session 1", ["Jo"])
    assert story(since) == "A blow cripples Jo's legs. A letter comes."
    cast("session start")
    assert "letter" not in cast("recap 1 --secrets")
    assert chapter(cast)["scenes"][0]["heading"] == "Before the session"
    assert cast("recap --all --secrets").count("A letter comes.") == 1


@pytest.mark.parametrize("options", ["", "--all", "--format html", "--format discord"])
def test_a_campaign_without_sessions_has_a_recap(gm, options):
    assert "Nothing to tell yet." in gm(f"recap {options} --secrets")
    gm(*CAST, "kill thug1")
    assert "Thug 1 dies" in gm(f"recap {options} --secrets")


def test_a_recap_that_cannot_be_made_is_refused(cast):
    assert "The latest is session 1" in cast.refused("recap 2")
    assert "no session" in cast.refused(f"recap {10**30}")
    assert "SESSION or --all" in cast.refused("recap 1 --all", status=2)
    assert "discord" in cast.refused("recap --format pdf", status=2)


@pytest.mark.parametrize("format", ["md", "html", "discord"])
def test_the_head_hash_in_a_recap_is_one_that_verify_takes(cast, format):
    (command,) = re.findall(
        r"scarbook (verify --head \w+)", cast(f"recap --format {format} --secrets")
    )
    assert command.endswith(cast.head())
    cast("rest 1", command)


def test_a_correction_is_listed_where_it_was_made_and_where_it_applies(cast):
    cast("hit jo legs", "session start", 'amend --yes --reason "Wrong limb" 6 hit jo arms')
    (there,), (here,) = chapter(cast, "1")["corrections"], chapter(cast, "2")["corrections"]
    meaning = "Jo's wound to the legs never happened. Jo took a wound to the arms instead."
    assert there == f"{meaning} (#6: Wrong limb)"
    assert here == f"{meaning} (#6 of session 1: Wrong limb)"
    assert story(chapter(cast, "1")).endswith("A blow cripples Jo's arms.")
    assert cast("recap --all --secrets").count("never happened") == 1
    cast("undo")
    assert "never happened" not in cast("recap --all --secrets")


def test_a_correction_never_repeats_a_note_that_was_taken_back(cast):
    cast("note The butler did it.", 'amend --yes 6 note "The butler did it." --secret')
    shown = cast("recap --players --json")
    assert "corrections were made to #6" in shown
    assert "butler" not in shown


def test_one_dealers_blows_are_one_sentence_and_misses_are_left_out(underworld):
    underworld("arm ash Knife 2", "attack ash rat1 heads 0 0", "attack ash rat1 heads 0 1")
    underworld(
        "attack ash rat1 heads 1 0 damage 3 0", "attack ash rat2 unarmed heads 2 0 damage 3 0"
    )
    found = chapter(underworld)
    assert story(found) == "Ash joins the party. Ash knocks out a Rat and kills another."
    assert fights(found)[0]["outcome"]["text"] == (
        "Ash holds the field. A Rat is dead; another is unconscious."
    )


def test_light_wounds_that_became_serious_are_carried_on_as_that(underworld):
    underworld(*["hit ash light"] * 3, "hit ash light --non-lethal")
    underworld("heal ash light --non-lethal")
    assert carried(chapter(underworld))["Ash"] == "Ash has 1 Serious wound."


def test_a_bidding_war_keeps_its_narration_and_the_rules_own_outcome(underworld):
    underworld("fight Sewer ash vs rat1-2 --abstract", "goal ash kill", "goal rat1 capture")
    underworld("advantage ash Torch", "throw HHT TTT")
    underworld('flip ash torch own goal --note "I light the gas."', "settle --apply --spare rat2")
    found = chapter(underworld)
    assert story(found).endswith(
        "Ash calls on Torch. I light the gas. A Rat is spared. Ash kills a Rat."
    )
    (fight,) = fights(found)
    assert fight["outcome"]["text"] == "Victory for Ash, whose goal was to kill. A Rat is dead."
    assert fight["turning_point"]["text"].startswith("Ash calls on Torch")


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_a_chronicle_cites_every_death_and_note_and_only_rulings_that_stand(tmp_path, system):
    gm = demo(tmp_path, system)
    rulings = gm.json("log")["rulings"]
    chapters = gm.json("recap --all --secrets")["chapters"]
    scenes = [scene for each in chapters for scene in each["scenes"]]
    lines = [line for scene in scenes for each in scene["passages"] for line in each["lines"]]
    lines += filter(None, (scene["turning_point"] for scene in scenes))
    cited = {number for line in lines for number in line["rulings"]}
    grave = {
        ruling["ruling"]
        for ruling in rulings
        if any(e["type"].endswith((".died", "note_written")) for e in ruling["events"])
    }
    assert len(grave) > 3
    assert grave <= cited <= {ruling["ruling"] for ruling in rulings}


@pytest.mark.slow
@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_any_play_can_be_told_to_the_gm_and_to_the_players(tmp_path, system):
    gm = played_at_random(tmp_path, system, 7)
    unseen = re.search(r"leaves out (.+?)(,| and |\.)", gm("recap --all --secrets"))[1]
    told = gm("recap --all").partition("verify --head")[0]
    assert unseen not in told
    first = gm.json("status --all --players")["combatants"][0]["name"]
    assert first in told
    gm(f'edit "{first}" --hidden')
    assert gm("recap --all").partition("verify --head")[0] == told
    assert not re.search(r"\?|None|\{", told)


def test_a_fact_with_no_recap_of_its_own_is_told_in_the_words_of_the_log(cast):
    cast('wear mara "Cap: 1 in 6 for head (1 hit remains)"', "give mara cap thug1")
    assert "Cap passes from Mara to Thug 1." in story(chapter(cast))


@pytest.mark.parametrize("format", ["md", "discord"])
@pytest.mark.parametrize("options", ["--secrets", "--all --secrets", ""])
def test_a_short_recap_fits_one_message_however_much_there_is_to_escape(gm, format, options):
    gm("session start " + "*_" * 39 + "x")
    with sitting(gm) as (_, type_in):
        for n in range(12):
            hero, foe = f"{'*@🐀' * 20}h{n}x", f"{'_<`' * 20}f{n}x"
            type_in(f"add {hero} --pc", f"add {foe}", f"fight {'|~' * 30}{n} {hero} vs {foe}")
            type_in(f"hit {hero} legs", f"kill {foe}", "end", f"note {'[*]' * 60}")
    text = gm(f"recap --short --format {format} {options}")
    assert "h11x" in text
    assert len(text.encode("utf-16-le")) // 2 <= 2000


def test_a_short_recap_has_the_outcomes_and_what_is_carried_on(cast):
    cast("fight Pier mara vs thug1", "duel mara head 1, thug1 legs 4", "kill thug1", "end")
    text = cast("recap --short --players")
    assert "Pier: Mara against Thug 1. It ends with Mara still standing. Thug 1 is dead." in text
    assert "has 1 wound: legs crippled." in text


def _work(gm, write):
    """How many steps SQLite takes for one recap."""
    steps = []

    def count(connection):
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)

    event.listen(Engine, "engine_connect", count)
    try:
        with gm.open() as campaign, campaign.read() as reader:
            steps.clear()
            write(reader)
            return len(steps)
    finally:
        event.remove(Engine, "engine_connect", count)


@pytest.mark.slow
def test_a_sessions_recap_reads_no_more_of_a_long_campaign_than_of_a_short_one(gm):
    def play(sessions):
        with sitting(gm) as (_, type_in):
            for n in sessions:
                type_in("session start", f"add Rat{n}", f"duel mara head 4, rat{n} legs 1")
                type_in(f"kill rat{n}", "hit mara arms", "heal mara arms", "end")

    gm(*CAST)
    play(range(1, 4))
    short = [_work(gm, partial(recap, session=n)) for n in (2, 3)]
    play(range(4, 41))
    assert min(short) > 100
    assert [_work(gm, partial(recap, session=n)) for n in (2, 40)] == pytest.approx(short, rel=0.03)


@pytest.mark.slow
def test_a_chronicle_takes_work_in_step_with_a_fight_that_is_never_ended(gm):
    def play(sessions):
        with sitting(gm) as (_, type_in):
            for n in sessions:
                type_in("session start", f"add Rat{n}x", f"duel mara head 4, rat{n}x legs 1")
                type_in(f"kill rat{n}x")
        return _work(gm, chronicle), len(gm("recap --all --secrets"))

    gm(*CAST)
    (work, size), (more_work, more_size) = play(range(15)), play(range(15, 60))
    assert more_work < 4.5 * work
    assert more_size < 4.5 * size
