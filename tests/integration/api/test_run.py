"""The one door: questions and answers, doing a request once, staleness and what-ifs."""

import pytest

from scarbook.app import (
    Answers,
    Campaign,
    Confirm,
    DieWanted,
    Preview,
    Refusal,
    Repeated,
    Seen,
    as_json,
)
from scarbook.cli import do


@pytest.fixture
def campaign():
    with Campaign.create("run.scarbook", "Run", seed=1) as campaign:
        for line in ("add Mara --pc", "add Thug", "hit mara legs"):
            do(campaign, line)
        yield campaign


def run(campaign, line, **how):
    return campaign.run(campaign.request(line), **how)


def head(campaign):
    return campaign.query(lambda reader: reader.head)


def cursor(campaign):
    return campaign.query(lambda reader: reader.cursor)


def test_a_missing_die_is_a_question_and_nothing_is_stored_until_all_are_in(campaign):
    before, dice, line = head(campaign), {}, "duel mara arms, thug arms"
    for face in (1, 4):
        wanted = run(campaign, line, answers=Answers(dice, physical=True))
        assert isinstance(wanted, DieWanted)
        assert head(campaign) == before
        dice[wanted.key] = face
    made = run(campaign, line, answers=Answers(dice, physical=True))
    assert {each.who: each.result for each in made.rolls} == {"Mara": 1, "Thug": 4}
    assert {each.source for each in made.rolls} == {"typed"}


def test_a_correction_is_stored_only_as_it_was_last_shown(campaign):
    shown = run(campaign, "amend 3 hit mara arms")
    assert isinstance(shown, Preview)
    do(campaign, "hit mara arms")
    again = run(campaign, "amend 3 hit mara arms", answers=Answers(confirmed=shown.mark))
    assert isinstance(again, Preview)
    assert run(campaign, "amend 3 hit mara arms", answers=Answers(confirmed=again.mark)).stored
    assert campaign.status("mara").combatants[0].parts == {
        "head": 0,
        "torso": 0,
        "arms": 2,
        "legs": 0,
    }


def test_undoing_anothers_ruling_is_a_question(campaign):
    other = campaign.acting_as(gm="Kim")
    question = run(other, "undo")
    assert (type(question), question.refusal.code) == (Confirm, "anothers_ruling")
    (step,) = run(other, "undo", answers=Answers(confirmed=question.mark))["undone"]
    assert step.ruling.ruling == 3


@pytest.mark.parametrize("line", ["rest 1", "undo", "strike --yes 3", "branch other", "whatif"])
def test_a_request_with_a_key_is_done_once_and_answers_the_same(campaign, line):
    first = run(campaign, line, once="k")
    after = head(campaign)
    second = run(campaign, line, once="k")
    assert isinstance(second, Repeated)
    assert (as_json(second), head(campaign)) == (as_json(first), after)
    with pytest.raises(Refusal, match="another line"):
        run(campaign, "status" if line != "whatif" else "discard", once="k")


def test_a_key_is_its_senders_own(campaign):
    for gm in (campaign, campaign.acting_as(gm="Kim")):
        run(gm, "rest 1", once="k")
    assert campaign.status().day == 2


@pytest.mark.parametrize("line", ["rest 1", "undo", "strike --yes 3"])
def test_a_request_from_an_old_view_is_refused(campaign, line):
    seen = Seen(cursor=cursor(campaign))
    do(campaign, "note Meanwhile")
    before = head(campaign)
    with pytest.raises(Refusal) as refused:
        run(campaign, line, seen=seen)
    assert (refused.value.code, head(campaign)) == ("stale", before)
    run(campaign, line, seen=Seen(cursor=cursor(campaign)))
    assert head(campaign) != before


def test_a_secret_does_not_outdate_what_a_player_has_seen(campaign):
    mara, seen = campaign.acting_as(player="mara"), Seen(cursor=cursor(campaign))
    do(campaign, "note --secret Meanwhile")
    assert run(mara, "roll d6", seen=seen).ruling == 5
    with pytest.raises(Refusal, match="just changed"):
        run(mara, "roll d6", seen=seen)


def test_a_whatif_belongs_to_the_handle_that_opened_it(campaign):
    other = campaign.acting_as(gm="Kim")
    do(campaign, "whatif")
    assert do(campaign, "rest 3").lines[-1].strip() == "(In the what-if.)"
    assert (campaign.status().day, other.status().day) == (3, 0)
    with pytest.raises(Refusal, match="just changed"):
        run(campaign, "rest 1", seen=Seen(whatif=False))
    do(campaign, "keep")
    assert (campaign.status().day, other.status().day) == (3, 3)
    for line in ("whatif", "rest 4", "discard"):
        do(campaign, line)
    assert campaign.status().day == 3


def test_each_page_of_one_gm_acts_in_its_own_fight_and_pauses_no_other(campaign):
    for line in ("add Rat --count 6", "fight A rat1 vs rat2"):
        do(campaign, line)
    run(campaign, "fight B rat3 vs rat4", seen=Seen(fight=""))
    a, _ = (each.id for each in campaign.status().fights)
    run(campaign, "fight C rat5 vs rat6", seen=Seen(fight=a))
    states = campaign.query(lambda reader: {e.name: e.state for e in reader.fights()})
    assert states == {"A": "paused", "B": "open", "C": "open"}
    b = next(each.id for each in campaign.status().fights if each.name == "B")
    run(campaign, "end", seen=Seen(fight=b))
    assert [each.name for each in campaign.status().fights] == ["C"]


def test_a_second_whatif_is_refused_and_the_first_keeps_its_play(campaign):
    do(campaign, "whatif")
    do(campaign, "rest 4")
    with pytest.raises(Refusal, match="in a what-if already"):
        do(campaign, "whatif")
    assert campaign.status().day == 4


def test_a_whatif_of_the_past_does_not_replace_one_that_was_left_open(campaign):
    left = campaign.whatif()
    do(left.campaign, "rest 4")
    left.close()
    with pytest.raises(Refusal, match="was left open"):
        do(campaign, "whatif --at 1")
    assert do(campaign, "whatif").data["resumed"]
    assert campaign.status().day == 4


def test_a_whatif_at_no_ruling_leaves_no_copy_behind(campaign):
    with pytest.raises(Refusal, match="There is no ruling #999"):
        do(campaign, "whatif --at 999")
    assert not do(campaign, "whatif").data["resumed"]
