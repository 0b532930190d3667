"""What players are told is true, and holds none of the GM's preparation."""

import pytest

from support.gm import DATA, Gm
from support.recaps import chapter, fights, story


def case(gm, name):
    """What the players are told by the last line of a script."""
    *lines, last = (DATA / f"cases/truth/{name}.txt").read_text("utf-8").splitlines()
    gm(*(line for line in lines if not line.startswith("#")))
    return gm(last)


@pytest.fixture
def underworld(tmp_path):
    return Gm.new(tmp_path / "under.scarbook", "underworld")


def test_a_correction_says_who_is_alive_after_all(gm):
    assert "Brother Anselm is alive after all." in case(gm, "correction")


def test_an_outcome_is_neutral_while_someone_hidden_may_stand(gm):
    told = case(gm, "false-outcome")
    assert "It ends with Mara still standing. Thug is dead." in told
    assert "holds the field" not in told


def test_a_change_of_sides_is_told_where_it_happens(gm):
    told = case(gm, "sides")
    assert "Mara and Tansy against Cultist" in told
    assert "Tansy changes sides, to fight beside Cultist." in told


def test_preparation_and_secret_names_stay_out_of_the_recap(gm):
    told = case(gm, "secrets").lower()
    assert "stranger is watching" in told
    assert "beggar ambush" in told
    assert not [e for e in ("hara", "wererat", "crone", "cult spy", "murder") if e in told]


def test_a_hidden_fighters_turn_does_not_show(underworld):
    during = case(underworld, "hidden-turn")
    underworld("undo")
    assert during.partition("\n")[2] == underworld("status --players").partition("\n")[2]


def test_an_npc_enters_the_players_recap_with_their_first_deed(gm):
    gm("session start", "add Mara --pc", "add Crone", "tag crone cursed", "note Dusk.")
    assert "Crone" not in gm("recap --players")
    gm("duel mara head 1, crone legs 4")
    assert "Crone cripples Mara's legs" in gm("recap --players")


@pytest.mark.parametrize(
    ("name", "written", "read"),
    [
        ("O'Hara --alias Stranger", "o’hara and OHARA wait", "Stranger and Stranger wait"),
        ("Søren --alias Pilgrim", "Then Soren came", "Then Pilgrim came"),
        ('"Mary-Ann Lee" --hidden', "We saw mary ann  lee.", "We saw someone."),
        ("Spy --hidden", "They fear the spy, a cult spy.", "They fear someone, a cult figure."),
        ("Wererat --count 2 --alias Beggar", "Two wererats beg", "Two Beggars beg"),
        ("Spy --hidden", "A spyglass", "A spyglass"),
    ],
)
def test_a_whole_secret_name_is_masked_however_it_is_written(gm, name, written, read):
    gm(f"add {name}", f'note "{written}"')
    assert story(chapter(gm, "--players")) == read


def test_the_gm_is_told_at_once_how_a_secret_name_will_read(gm):
    gm('add "Lord Vex" --hidden')
    assert "players will read: Someone laughs" in gm.attempt("note Vex laughs").err
    assert "players will read: Someone" in gm.attempt('session start "Vex"').err
    assert not gm.attempt("note Vex laughs --secret").err
    assert "players will read: Someone laughs" in gm.attempt("note Lord Vex laughs").err


def test_the_gm_is_told_when_players_miss_a_hidden_fighters_deeds(gm):
    gm("add Mara --pc", "add Thug", "add Sniper --hidden", "fight Lane mara vs thug sniper")
    first, second = (gm.attempt(f"round sniper mara {part} 4").err for part in ("legs", "arms"))
    assert "Sniper is hidden" in first
    assert "Sniper is hidden" not in second
    assert "Sniper is hidden" in gm.attempt("end").err


def test_players_learn_no_branch_name_and_no_reason_for_a_secret(gm):
    gm("add Mara --pc", "note The butler did it.")
    gm('amend --yes --reason "It gives the butler away" 2 note "He did." --secret')
    gm("branch butler-wins")
    for command in ("recap", "status", "log"):
        assert "butler" not in gm(f"{command} --players") + gm(f"{command} --players --json")


def test_a_fight_among_the_hidden_is_no_fight_to_the_players(gm):
    gm("add Mole --hidden", "add Spy --hidden", "fight Murder mole vs spy", "kill spy", "end")
    assert gm.json("fights --players")["fights"] == []
    assert fights(chapter(gm, "--players")) == []
    assert len(fights(chapter(gm))) == 1


@pytest.mark.parametrize(
    "command", ["recap", "recap --short", "recap --format html", "recap --format discord"]
)
def test_what_holds_secrets_says_so_at_the_top(gm, command):
    gm("session start", "note Dusk.")
    assert "GM's copy" in gm(f"{command} --secrets").replace("&#39;", "'").partition("Dusk")[0]
    assert "copy" not in gm(command)
