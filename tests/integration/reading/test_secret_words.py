"""A secret name is masked in all that players read, whole or by its telling words."""

import pytest


def note(gm, which=-1):
    lines = [e["lines"][0] for e in gm.json("log --players")["rulings"]]
    return [line.removeprefix("Note: ") for line in lines if line.startswith("Note")][which]


@pytest.mark.parametrize(
    ("added", "written", "read"),
    [
        ('"Lord Vexmoor" --alias Rider', "Vexmoor's mail", "Rider's mail"),
        ('"Lord Vexmoor" --alias Rider', "VEXMOOR! Véxmoor!", "Rider! Rider!"),
        ('"Lord Vexmoor" --alias Rider', "Two Vexmoors", "Two Riders"),
        ('"Lord Vexmoor" --alias Rider', "My Lord, the lord vexmoor", "My Lord, the Rider"),
        ('"Sir Aldric de Vex" --hidden', "We met Sir Aldric.", "We met someone."),
        ('"Aldric Vex Moor" --hidden', "We met Vex Moor, Aldric.", "We met someone, someone."),
        ('"Hag of the Weir" --hidden', "The camp by the weir", "The camp by the weir"),
        ('"Hag of the Weir" --hidden', "They fear the Hag", "They fear someone"),
        ('"Ox Baker" --hidden', "An Ox", "An Ox"),
        ('"Mara Vex" --hidden', "Mara sees Vex", "Mara sees someone"),
        ('"דוד המלך" --hidden', "We saw דוד", "We saw someone"),
        ("Ferryman", "Ask the Ferryman", "Ask the Ferryman"),
        ('"Lord Vex" --template --hidden', "Ask Vex", "Ask someone"),
    ],
)
def test_how_a_name_is_masked(gm, added, written, read):
    gm("add Mara --pc", f'note "{written}"', f"add {added}")
    assert note(gm) == read


def test_a_name_that_players_have_known_is_no_secret(gm):
    gm("add Mara --pc", 'add "Miller Brown" --met', "edit miller --hidden")
    gm('rename miller "Black Brown"', "note Miller Brown, or Black, is Brown.")
    assert note(gm) == "Miller Brown, or someone, is Brown."


def test_a_word_is_public_only_once_players_know_a_name_with_it(gm):
    gm("add Mara --pc", 'add "Lord Vex" --hidden', 'add "Vex Junior"', "note Ask Vex.")
    assert note(gm) == "Ask someone."
    gm("reveal junior")
    assert note(gm) == "Ask Vex."


def test_an_undone_secret_name_is_none(gm):
    gm("note Zarnak waits", "add Zarnak --hidden", "undo")
    assert note(gm) == "Zarnak waits"


@pytest.mark.parametrize(
    ("made", "correction"),
    [
        (["add Zarnak --hidden"], "strike --yes 1"),
        (["add Zarnak --hidden"], "amend --yes 1 add Zed --hidden"),
        (["add Zarnak", "edit zarnak --hidden"], "strike --yes --mend 1"),
        (["add Zarnak", "edit zarnak --hidden"], "strike --yes 2"),
        (["add Zed --hidden", "rename zed Zarnak"], "strike --yes 2"),
    ],
)
def test_a_struck_name_stays_masked_in_what_was_written_before(gm, made, correction):
    gm(*made, "session start Zarnak", "note Zarnak poisons the well", correction)
    gm('session start "To Zarnak"', "note Zarnak is a town")
    assert (note(gm, 0), note(gm, 1)) == ("Someone poisons the well", "Zarnak is a town")
    sessions = gm.json("sessions --players")["sessions"]
    assert [each["title"] for each in sessions] == ["Someone", "To Zarnak"]


def test_the_games_own_wording_is_never_masked(gm):
    gm("add Mara --pc", 'add "Short Tom" --hidden', "hit mara torso no-save")
    assert "Short of breath" in gm("status --players")


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("note Vex laughs", "Rider laughs"),
        ('session start "The Vex affair"', "The Rider affair"),
        ('wear vex "Vex Mail: 3 in 6 for torso (3 hits remain)"', "Rider Mail"),
        ("drawback mara arms Cut by Vex", "Cut by Rider"),
        ('heal mara --scar "Vex was here"', "Rider was here"),
        ('hit mara legs --note "Lord Vex grins"', "Rider grins"),
        ('amend --yes --reason "Vex missed" 3 hit mara legs', "Rider missed"),
        ("note Vex laughs --secret", None),
        ("detail mara fear Vex", None),
        ('tag vex cruel --note "Vex is off stage"', None),
    ],
)
def test_the_gm_is_told_how_it_will_read(gm, line, read):
    gm("add Mara --pc", 'add "Lord Vex" --alias Rider', "hit mara arms")
    told = f"That holds a secret name, so players will read: {read}\n" if read else ""
    assert gm.attempt(line).err == told


def test_the_campaign_keeps_a_name_that_shares_only_a_word_with_a_secret(gm):
    gm('add "Test Pilot" --hidden', "note Test it.")
    assert (gm.json("status --players")["campaign"], note(gm)) == ("Test", "Someone it.")
    gm("rename pilot Test")
    assert gm.json("status --players")["campaign"] == "Someone"


def test_the_gm_is_told_no_reading_of_what_someone_hidden_wears(gm):
    gm('add "Lord Vex" --hidden')
    assert not gm.attempt('wear vex "Vex Mail: 3 in 6 for torso (3 hits remain)"').err
