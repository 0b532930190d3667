"""A campaign that stays open rules on the state as it is, whatever has happened meanwhile."""

import pytest

from scarbook.app import Campaign, Refusal
from scarbook.app.chopwood import Add, Hit
from scarbook.app.commands import Kill, Rename


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "c.scarbook", "Marsh", seed=1, gm="GM") as campaign:
        campaign.rule(Add(name="Mara"))
        yield campaign


def wounds_after_a_hit(campaign, who="mara", part="arms"):
    return campaign.rule(Hit(target=who, part=part, no_save=True)).facts[1].total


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
    with (
        pytest.raises(KeyboardInterrupt),
        campaign.sitting.storage.database.transaction(write=True),
    ):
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
