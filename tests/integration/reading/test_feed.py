"""A feed that takes over what an earlier one told says what a new one would."""

import shutil

import pytest

from scarbook.app.reading.feed import Feed
from support.gm import Gm


def told(campaign, earlier=None):
    with campaign.read(players=True) as reader:
        feed = Feed(reader, earlier)
        return {each.ruling: each for each in feed.latest(50)}, feed.told


@pytest.fixture
def played(gm):
    gm("add Mara --pc --die d20", "add Vex --ally", "add Orlo", "add Thug --count 4")
    gm("add Spy --hidden", "add Guard --hidden", "note The Guard Captain greets Orlo.")
    gm("fight Docks mara vs vex thug1-4 spy", "hit spy legs", "duel mara legs 1, vex legs 2")
    gm("hit thug1 head", "round mara thug1 head 20, thug2-4 vex legs 1")
    gm("roll d6 --who orlo", "add Rat --hidden", "fight Cellar guard vs rat --alongside")
    gm("hit thug2 arms")
    return gm


def test_a_ruling_is_not_told_again_after_more_play(played):
    with played.open() as campaign:
        before, earlier = told(campaign)
        played("hit vex arms", "roll d6", "undo")
        after, _ = told(campaign, earlier)
    assert len(after) == len(before) + 1
    assert all(after[number] is before[number] for number in before)


@pytest.mark.parametrize(
    "change",
    [
        "rename vex Vexa",
        "edit vex --alias Monk",
        "edit vex --hidden",
        "edit vex --pc",
        "edit thug1 --ally",
        "reveal spy",
        "edit orlo --hidden",
        'add "Guard Captain"',
        "edit orlo --template",
        "end --fight cellar",
        "amend --yes 8 fight Pier mara vs vex thug1-4 spy",
    ],
)
def test_earlier_rulings_follow_a_change_to_what_players_may_know(played, change):
    with played.open() as campaign:
        before, earlier = told(campaign)
        played(change)
        fresh, _ = told(campaign)
        assert told(campaign, earlier)[0] == fresh
    assert {number: each for number, each in fresh.items() if number <= max(before)} != before


def test_a_fight_among_the_hidden_comes_into_the_feed_when_someone_known_joins_it(played):
    played("end --fight docks")
    with played.open() as campaign:
        before, earlier = told(campaign)
        played("join orlo --with rat")
        after, _ = told(campaign, earlier)
        assert after == told(campaign)[0]
    assert len(after) > len(before) + 1


def test_nothing_is_taken_over_from_a_file_that_has_been_replaced(played):
    other = Gm(shutil.copy(played.location, "other.scarbook"))
    played("note It rains.")
    other("note It snows.")
    with played.open() as campaign:
        _, earlier = told(campaign)
        shutil.copy(other.location, played.location)
        rulings, _ = told(campaign, earlier)
    assert "snows" in rulings[max(rulings)].lines[0]
