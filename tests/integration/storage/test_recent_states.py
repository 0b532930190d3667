"""A campaign that remembers its last few states rules exactly as one that reads them afresh."""

import pytest
from sqlalchemy import event

from scarbook.app import Campaign, Refusal
from scarbook.app.chopwood import Add, Hit
from scarbook.app.commands import Kill, Rename
from scarbook.app.storage.state_cache import MOST_ENTITIES


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.scarbook", "Marsh", seed=1, gm="GM") as campaign:
        campaign.rule(Add(name="Mara"))
        yield campaign


def wounds_after_a_hit(campaign, who="mara", part="arms"):
    return campaign.rule(Hit(target=who, part=part, no_save=True)).facts[1].total


def test_a_ruling_does_not_read_back_what_the_last_one_knew(campaign):
    wounds_after_a_hit(campaign, "mar")
    statements = []
    engine = campaign._storage.database.engine
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert wounds_after_a_hit(campaign, "mar", "legs") == 2
    assert statements
    assert [each for each in statements if "SELECT" in each and "FROM events" not in each] == []


def test_a_ruling_after_an_undo_starts_from_the_earlier_state(campaign):
    assert wounds_after_a_hit(campaign) == 1
    campaign.undo()
    assert wounds_after_a_hit(campaign) == 1
    assert campaign.verify().ok


def test_another_gms_ruling_is_seen(campaign):
    with Campaign.open(campaign.location) as other:
        wounds_after_a_hit(other)
    assert wounds_after_a_hit(campaign, part="legs") == 2


def test_a_ruling_that_was_rolled_back_is_not_taken_for_the_one_in_its_place(campaign):
    with pytest.raises(KeyboardInterrupt), campaign._storage.database.transaction(write=True):
        campaign.rule(Kill(who="mara"))
        raise KeyboardInterrupt
    with Campaign.open(campaign.location) as other:
        other.rule(Add(name="Jo"))
    assert wounds_after_a_hit(campaign) == 1


def test_a_name_that_was_free_or_taken_can_change_hands(campaign):
    campaign.rule(Rename(who="mara", name="Jo"))
    with pytest.raises(Refusal, match="No one is called"):
        wounds_after_a_hit(campaign, "mara")
    campaign.rule(Add(name="Mara"))
    assert [wounds_after_a_hit(campaign, who) for who in ("jo", "mara")] == [1, 1]


def test_a_crowd_too_large_to_remember_is_read_from_the_tables(campaign):
    campaign.rule(Add(name="Rat", count=MOST_ENTITIES))
    assert [wounds_after_a_hit(campaign, "rat7", part) for part in ("arms", "legs")] == [1, 2]
    assert campaign.verify().ok
