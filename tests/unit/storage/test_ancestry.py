import pytest

from scarbook.domain.history.revisions import Head, RulingRevised, Undone
from scarbook.store.errors import Damaged
from scarbook.store.log.ancestry import stretches


def move(to):
    return Undone(gm="GM", branch="main", head=Head(revision=to), was=Head(), step=0)


def revised(parent):
    return RulingRevised.model_construct(parent=parent)


def test_an_empty_campaign_descends_from_nothing():
    assert stretches(0, [(4, move(to=0))]) == []


def test_rulings_with_no_move_between_them_are_one_stretch():
    assert stretches(30, []) == [range(2, 31)]


def test_an_undone_ruling_is_passed_over():
    assert stretches(20, [(15, move(to=5))]) == [range(2, 6), range(16, 21)]


def test_what_came_after_a_revision_has_no_bearing_on_it():
    assert stretches(10, [(15, move(to=5))]) == [range(2, 11)]


def test_revised_rulings_lead_back_to_before_the_amended_one():
    turns = [(20, revised(parent=5)), (24, revised(parent=20)), (28, move(to=24))]
    assert stretches(29, turns) == [range(2, 6), range(20, 21), range(24, 25), range(29, 30)]


@pytest.mark.parametrize("target", [-1, 15, 16])
def test_a_move_that_does_not_point_back_is_damage_and_no_endless_loop(target):
    with pytest.raises(Damaged, match="event 15"):
        stretches(20, [(15, move(to=target))])
