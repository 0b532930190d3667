"""Players who do their own part from their phones, and a referee who only says yes."""

import pytest
from playwright.sync_api import expect

from support.console import PHONE, TABLET
from support.console import opened as opened
from support.gm import Gm
from support.screens import browser as browser
from support.screens import screens as screens


@pytest.fixture
def gm(location):
    gm = Gm.new(location, "underworld")
    gm("add Ash --pc --attack 3", "add Bo --pc", "add Cy --pc", "add Ghoul --met --attack 3")
    return gm


def phones(screens, opened, *names):
    return [screens(opened.seat(each), PHONE, touch=True) for each in names]


def test_two_players_begin_a_bidding_war_and_the_referee_taps_once(gm, opened, screens):
    referee = screens(opened.link, TABLET)
    ash, bo, cy = phones(screens, opened, "Ash", "Bo", "Cy")
    ash.tap("Challenge someone")
    ash.fill("Send it", {"Against": "Bo", "Your goal": "Capture", "An advantage": "Net"})
    bo.sees("Ash challenges Bo.")
    assert "Net" not in bo.page.content()
    bo.look("challenged")
    expect(referee.button("Allow")).to_have_count(0)
    bo.tap("Answer")
    bo.fill("Send it", {"Your goal": "Knock out"})
    referee.sees("Bo's goal is “knockout”")
    referee.look()
    assert "challenges" not in cy.page.content()
    referee.tap("Allow")
    assert referee.taps == 1

    bo.tap(bo.page.get_by_role("button", name="Turn side 1's goal token"))
    bo.sees("You have no advantage left")
    bo.tap("Close")
    ash.tap(ash.page.get_by_role("button", name="Turn side 2's goal token"))
    ash.fill("Turn it", {"Net": True})
    ash.look()
    referee.look()
    referee.tap("Settle")
    referee.fill("Settle")
    assert gm.json("fights")["fights"][0]["state"] == "ended"


def test_a_player_asks_for_a_goal_and_throws_their_own_tokens(gm, opened, screens):
    gm("fight Yard ash vs ghoul --abstract", "goal ghoul kill")
    referee, (ash,) = screens(opened.link), phones(screens, opened, "Ash")
    referee.dice_by("The players")
    ash.tap("Side 1's advantage")
    ash.fill("Ask the GM", {"Advantage": "A tank"})
    referee.tap("Decline")
    ash.tap("Side 1's goal", "Capture")
    ash.sees("Waiting for the GM")
    referee.tap("Allow", "Throw tokens")
    for token, face in (("attack", "Heads"), ("defence", "Tails"), ("goal", "Heads")):
        call = ash.page.get_by_role("region", name=f"The {token} token")
        ash.tap(call.get_by_role("button", name=face))
    ash.look("tokens wanted")
    expect(referee.top.get_by_text("thrown already")).to_have_count(3)
    referee.tap("Resolve")
    side = gm.json("status")["fight"]["sides"][0]
    assert (side["goal"], side["tokens"], side["advantages"]) == ("capture", "HTH", [])


def test_players_throw_their_initiative_defence_and_damage_and_the_turn_moves_on(
    gm, opened, screens
):
    gm("edit ghoul --defence 0 --initiative 0", "fight Tunnel ash vs ghoul")
    referee, (ash,) = screens(opened.link), phones(screens, opened, "Ash")
    referee.dice_by("The players")

    def throws(what, heads):
        call = ash.page.get_by_role("region", name=f"Ash's {what}")
        ash.tap(call.locator(f"button[value='{heads}']"))
        expect(referee.top.get_by_role("group", name=f"Ash's {what}")).to_contain_text("already")

    referee.tap("Initiative")
    throws("initiative", 1)
    referee.tap("Resolve")
    ash.aim(None, "Ghoul")
    referee.aim("Ghoul", "Ash")
    referee.look()
    referee.tap("Ash attacks Ghoul")
    throws("attack", 2)
    throws("damage", 1)
    ash.look()
    referee.tap("Resolve", "Ghoul attacks Ash")
    ash.tap("Roll it for me")
    ash.sees("You rolled")
    referee.tap("Roll the rest")
    referee.sees("Round 2")
    rolls = [roll for each in gm.json("log")["rulings"] for roll in each["rolls"]]
    own = [(e["purpose"], e["source"], e["by_player"]) for e in rolls if e["who"] == "Ash"]
    assert own == [
        *((each, "typed", True) for each in ("initiative", "attack", "damage")),
        ("defence", "rolled", True),
    ]


def test_a_group_is_made_and_its_note_reaches_only_its_members(gm, opened, screens):
    referee, (ash, cy) = screens(opened.link), phones(screens, opened, "Ash", "Cy")
    before = opened.page("Cy").text
    referee.go("Party")
    referee.tap("New group")
    referee.fill("Save", {"Name": "Night Watch", "Ash": True, "Bo": True})
    referee.look()
    referee.go("Fight")
    referee.tap("Note")
    referee.fill("Keep the note", {"For the log": "Meet at the well.", "Night Watch": True})
    expect(ash.page.locator(".news")).to_contain_text("Note for Ash: Meet at the well.")
    ash.look()
    assert opened.page("Cy").text == before
    assert "well" not in cy.page.content()
