"""Following a campaign by cursor."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from scarbook.app import Refusal
from scarbook.app.reading import changes
from support.gm import Gm


@pytest.fixture
def gm(location):
    gm = Gm.new(location)
    gm("add Mara --pc")
    return gm


@pytest.fixture
def campaign(gm):
    with gm.open() as campaign:
        yield campaign


def now(campaign):
    with campaign.read() as reader:
        return reader.cursor


def told(found):
    return [(each.action, each.number, each.lines[0]) for each in found]


def test_everything_is_given_once_and_in_order(gm, campaign):
    gm("rest 1", "undo", "redo", "amend --yes 2 rest 2", "undo", "branch idea", "switch main")
    gm("insert --yes 2 rest 3", "strike --yes 2")
    found = campaign.changes()
    assert told(found)[1:] == [
        ("ruling", 2, "1 day passes."),
        ("undo", 2, "#2 was undone."),
        ("redo", 2, "#2 was redone."),
        ("amend", 2, "#2 was amended."),
        ("undo", 2, "The correction of #2 was undone."),
        ("branch", None, "Play goes on in the branch idea."),
        ("switch", None, "Play goes on in the branch main."),
        ("insert", 3, "#3 was inserted."),
        ("strike", 2, "#2 was struck."),
    ]
    assert found[4].amendment.after.lines == ("2 days pass.",)
    for place, change in enumerate(found):
        assert campaign.changes(after=change.cursor) == found[place + 1 :]


def test_a_long_past_comes_in_batches(gm, campaign, monkeypatch):
    monkeypatch.setattr(changes, "MOST_AT_ONCE", 2)
    gm("rest 1", "rest 1")
    first = campaign.changes()
    assert [each.number for each in (*first, *campaign.changes(after=first[-1].cursor))] == [
        1,
        2,
        3,
    ]


def test_it_waits_for_news_and_a_player_is_not_woken_by_a_secret(gm, campaign):
    cursor, mara = now(campaign), campaign.acting_as(player="mara")
    assert campaign.changes(after=cursor, timeout=0.1) == []
    with ThreadPoolExecutor() as pool:
        waiting = [
            pool.submit(each.changes, after=cursor, timeout=120) for each in (campaign, mara)
        ]
        gm("note --secret The well is poisoned.")
        assert [each.number for each in waiting[0].result()] == [2]
        gm("add Spy --hidden", "hit spy arms", "amend --yes 4 hit spy legs", "undo --steps 4")
        time.sleep(0.2)
        gm("rest 1")
        assert told(waiting[1].result()) == [("ruling", 5, "1 day passes.")]


def test_a_player_is_told_of_an_undo_but_not_what_no_longer_stands(gm, campaign):
    cursor, mara = now(campaign), campaign.acting_as(player="mara")
    gm(
        "add Xerxes --hidden",
        "note Xerxes watches.",
        "add Jo --met",
        "hit jo arms",
        "undo --steps 4",
    )
    found = mara.changes(after=cursor)
    assert told(found) == [("undo", number, f"#{number} was undone.") for number in (5, 4, 3)]
    assert "Xerxes" not in repr(found)


def test_a_cursor_from_beyond_the_end_is_refused(campaign):
    with pytest.raises(Refusal, match="restored from a backup") as refused:
        campaign.changes(after=now(campaign) + 1)
    assert refused.value.code == "stale"
