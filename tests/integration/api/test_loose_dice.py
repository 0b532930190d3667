"""A d66 and a die's 0 when they are asked for, told and corrected."""

import shutil

from scarbook.app.commands import RollDice
from scarbook.app.requests.corrections import ChangeDie
from support.gm import Gm, scarbook
from support.golden import GOLDEN


def test_a_d66_is_told_as_one_number_and_recorded_as_two_dice(gm):
    ruling = gm.json("roll d66+1 35")
    assert (ruling["lines"], ruling["total"]) == (["The GM rolls d66+1: 35 + 1 = 36."], 36)
    assert [(each["thrown"], each["result"]) for each in ruling["rolls"]] == [("d6", 3), ("d6", 5)]


def test_a_0_that_is_asked_for_is_the_highest_face(gm):
    with gm.open() as campaign:
        ruling = campaign.rule(RollDice.of("d10"), ask=lambda die: 0)
    assert ruling.lines == ("The GM rolls d10: 10.",)
    script = "dice physical\nroll d%\n00\nroll d66\n4\n2\n"
    said = scarbook("-c", gm.location, "play", stdin=script).out
    assert "d100: 100." in said
    assert "d66: 42." in said


def test_one_die_of_a_groups_roll_can_be_changed(gm):
    gm("add Mara --pc", "add Jo --pc", "roll d66 35 --who party")
    with gm.open() as campaign:
        campaign.run(ChangeDie(3, 3, 1, yes=True))
    ruling = gm.json("log")["rulings"][-1]
    assert ruling["lines"] == ["Mara rolls d66: 35.", "Jo rolls d66: 31."]
    assert "total" not in ruling


def test_a_stored_die_of_66_sides_stays_one_through_an_amendment(tmp_path):
    gm = Gm(shutil.copy(GOLDEN / "chopwood-7.scarbook", tmp_path))
    gm("insert --yes 1 note In the beginning")
    assert "The GM rolls d66: 8." in gm("log")
