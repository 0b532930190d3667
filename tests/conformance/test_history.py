"""Undo and corrections, which need nothing of a game but its typed dice."""

import pytest


@pytest.fixture
def play(play, game):
    """Ruling #4 wounds the thug. However a test leaves the campaign, it is sound."""
    play(game.wound.format("mara", "thug"))
    yield play
    cast = play.cast
    assert play.json("verify")["ok"]
    play("rebuild")
    assert play.cast == cast


def test_undo_takes_a_wound_back_and_redo_restores_it(play):
    hurt = play.who("thug")
    play("undo")
    assert play.who("thug") != hurt
    assert play.wounds("thug") == []
    play("redo")
    assert play.who("thug") == hurt
    assert len(play.wounds("thug")) == 1


@pytest.mark.parametrize(
    "correction", ["amend --yes 4 {miss}", "strike --yes 4", "fix --yes 4 {fix}"]
)
def test_a_correction_takes_a_wound_out_of_the_past_and_one_undo_puts_it_back(
    play, game, correction
):
    play("add Jo --pc", game.wound.format("thug", "jo"))
    before = play.cast
    play(correction.format(miss=game.miss.format("mara", "thug"), fix=game.fix))
    assert (len(play.wounds("jo")), play.wounds("thug")) == (1, [])
    assert "#4" in play("audit 4")
    play("undo")
    assert play.cast == before


def test_an_amended_add_keeps_what_happened_to_them(play, game):
    play(f"amend --yes 2 add Brute --{game.stat} {game.values[1]}")
    assert len(play.wounds("brute")) == 1


def test_an_attack_on_someone_who_died_earlier_is_a_conflict_that_a_mend_settles(play, game):
    play("add Rat", game.wound.format("mara", "rat"))
    assert "Thug" in play.refused("insert --yes 4 kill thug").cause
    play("insert --yes --mend 4 kill thug")
    assert (play.who("thug")["alive"], play.wounds("thug")) == (False, [])
    assert len(play.wounds("rat")) == 1


def test_two_copies_that_merge_each_other_end_the_same(play, begin, game, tmp_path):
    play.campaign.backup(tmp_path / "laptop.scarbook")
    laptop = begin(tmp_path / "laptop.scarbook")
    play(game.wound.format("thug", "mara"))
    laptop(f"add Ogre --{game.stat} {game.values[0]}", f"edit ogre --{game.stat} {game.values[1]}")
    for one, other in ((play, laptop), (laptop, play)):
        one.campaign.commit(one.campaign.merge(other.campaign.location))
    here, there = ([each | {"id": None} for each in copy.cast] for copy in (play, laptop))
    assert here == there
    assert game.shown_as.format(game.values[1]) in " ".join(play.who("ogre")["traits"])
    assert len(laptop.wounds("mara")) == 1
