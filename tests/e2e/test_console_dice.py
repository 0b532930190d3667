"""Physical dice and Undo, in a real browser."""

import pytest
from playwright.sync_api import expect

from support.console import PHONE, Opened
from support.gm import Gm
from support.screens import browser as browser
from support.screens import screens as screens


@pytest.fixture
def opened(gm):
    gm("add Mara --pc --die d20", "add Thug --count 2 --die d20", "fight Docks mara vs thug1-2")
    with Opened(gm) as opened:
        opened.order("Mara", "Thug 1", "legs")
        opened.order("Thug1 Thug2", "Mara", "arms")
        yield opened


def faces(gm):
    rolls = {each["who"]: each["result"] for each in gm.json("log")["rulings"][-1]["rolls"]}
    return [rolls[name] for name in ("Mara", "Thug 1", "Thug 2")]


def asks(screen, label):
    expect(screen.page.locator("#question[open]:not([aria-busy]) h2")).to_have_text(label)


def test_typed_digits_are_the_die_and_enter_alone_is_nothing(gm, opened, screens):
    console = screens(opened.link)
    keyboard = console.page.keyboard
    console.tap("Physical dice", "Round")
    keyboard.press("Enter")
    keyboard.type("21\n")
    console.sees("a d20 has no 21")
    asks(console, "Mara's Fight Die")
    keyboard.type("8\n")
    asks(console, "Thug 1's Fight Die")
    console.button("1").focus()
    keyboard.type("10\n")
    asks(console, "Thug 2's Fight Die")
    console.look()
    keyboard.type("20\n")
    console.sees("Undo #4")
    assert faces(gm) == [8, 10, 20]

    console.tap(console.top.locator(".dice").first.get_by_role("button", name="Mara's Fight Die"))
    console.look()
    keyboard.type("\n15\n")
    console.sees("What would follow")
    console.tap("Store the correction")
    assert faces(gm) == [15, 10, 20]


def test_dice_typed_ahead_of_a_slow_server_are_taken_in_order(gm, opened, screens):
    console, held = screens(opened.link), []
    console.tap("Physical dice")
    console.page.route("**/console/tap", lambda route: held.append(route), times=1)
    with console.page.expect_request("**/console/tap"):
        console.button("Round").click()
    console.page.keyboard.type("1\n2\n\n1")
    held[0].continue_()
    asks(console, "Thug 2's Fight Die")
    console.page.keyboard.type("5\n")
    console.sees("Undo #4")
    assert faces(gm) == [1, 2, 15]


def test_entered_dice_survive_escape_a_reload_and_a_players_roll(gm, opened, screens):
    console = screens(opened.link)
    phone = screens(opened.room.link(opened.links.holder(opened.token("Mara"))), PHONE)
    console.tap("Physical dice", "Round", "3")
    console.page.keyboard.press("Escape")
    console.sees("Mara's Fight Die: 3")
    console.tap("Clear dice", "Round", "4", "5", "Start again", "6", "7", "Back", "9")
    console.page.reload()
    console.sees("Mara's Fight Die: 6 · Thug 1's Fight Die: 9")
    console.look()
    console.tap("Round")
    asks(console, "Thug 2's Fight Die")

    phone.tap("My own dice")
    phone.look()
    phone.page.keyboard.type("\n17\n")
    phone.sees("Ready: threw 17")
    console.sees("Ready: threw 17")
    console.tap("2")
    assert faces(gm) == [17, 9, 2]
    expect(console.page.locator(".entered")).to_be_hidden()


def test_undo_takes_back_your_own_ruling_and_leaves_anothers_flip(screens):
    gm = Gm.new("c.scarbook", "underworld")
    gm("add Ash --pc", "add Rat", "fight Yard ash vs rat --abstract --goals kill kill")
    gm("advantage rat Teeth", "throw HHT TTH", "note A slip of the pen.")
    with Opened(gm) as opened:
        ann = screens(opened.room.link(opened.room.gm_called("Ann")))
        expect(ann.button("Nothing of yours to undo")).to_be_disabled()
        console = screens(opened.link)
        opened.do("flip rat teeth own attack", gm="Ann")
        console.sees("Teeth spent")
        console.tap(console.top.get_by_role("button", name="Undo #6: "))
        assert [each["ruling"] for each in gm.json("log")["rulings"]] == [1, 2, 3, 4, 5, 7]
        console.look()

        console.tap("Undo the striking of #6")
        ann.tap(ann.top.get_by_role("button", name="Undo #7: "))
        assert [each["ruling"] for each in gm.json("log")["rulings"]] == [1, 2, 3, 4, 5, 6]


def test_undo_asks_first_if_anothers_ruling_depends_on_yours(gm, opened, screens):
    gm("hit thug1 legs")
    opened.do("heal thug1 legs", gm="Ann")
    console = screens(opened.link)
    console.tap(console.top.get_by_role("button", name="Undo #4: "))
    console.sees("#5 is no longer possible")
    console.tap("Cancel")
    assert gm.json("status")["ruling"] == 5
