"""Physical dice and Undo, in a real browser."""

import pytest
from playwright.sync_api import expect

from support.console import LAPTOP, PHONE, Opened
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


def by_hand(screens, opened, size=LAPTOP):
    console = screens(opened.link, size)
    console.dice_by("Everyone, by hand")
    return console


def box(console, die):
    return console.top.get_by_role("spinbutton", name=die)


def test_typed_digits_fill_the_sheet_and_enter_alone_is_nothing(gm, opened, screens):
    console = by_hand(screens, opened)
    console.tap("Round")
    console.keys("\n21\n")
    expect(box(console, "Mara's Fight Die")).to_be_focused()
    box(console, "Mara's Fight Die").select_text()
    console.keys("8", "1\n", "20")
    console.sees("So far, and not stored yet")
    console.look()
    assert gm.json("status")["ruling"] == 3
    console.keys("\n")
    console.sees("Undo #4")
    assert faces(gm) == [8, 1, 20]

    console.details()
    console.tap(console.top.locator(".dice").first.get_by_role("button", name="Mara's Fight Die"))
    console.look()
    console.page.keyboard.type("\n15\n")
    console.sees("What would follow")
    console.tap("Store the correction")
    assert faces(gm) == [15, 1, 20]


def test_dice_are_tapped_in_any_order_and_changed_until_the_round_is_resolved(gm, opened, screens):
    console = by_hand(screens, opened, PHONE)
    console.tap("Round")
    for who, face in (("Thug 2", 4), ("Mara", 4), ("Thug 1", 4), ("Mara", 19), ("Thug 2", 7)):
        console.face(f"{who}'s Fight Die", face).click()
    console.tap("Resolve")
    assert faces(gm) == [19, 4, 7]


def test_a_die_that_the_others_lead_to_joins_the_sheet_and_leaves_it_again(gm, opened, screens):
    gm('wear thug1 "Boots: 3 in 6 for legs (2 hits remain)"')
    console = by_hand(screens, opened)
    console.tap("Round")
    expect(console.top.get_by_role("spinbutton")).to_have_count(3)
    console.keys("20", "3", "3")
    expect(box(console, "Thug 1's legs save")).to_be_focused()
    console.tap(console.face("Mara's Fight Die", 1), "Roll the rest")
    assert faces(gm)[0] == 1


def test_dice_typed_ahead_of_a_slow_server_are_taken_in_order(gm, opened, screens):
    console, held = by_hand(screens, opened), []
    console.tap("Round")
    console.page.route("**/console/tap", lambda route: held.append(route), times=1)
    with console.page.expect_request("**/console/tap"):
        console.page.keyboard.type("1\n")
    console.page.keyboard.type("2\n\n1")
    held[0].continue_()
    console.page.keyboard.type("5\n")
    console.sees("Undo #4")
    assert faces(gm) == [1, 2, 15]


def test_entered_dice_survive_escape_a_reload_and_a_players_roll(gm, opened, screens):
    console, phone = by_hand(screens, opened), screens(opened.seat("Mara"), PHONE)
    console.tap("Round", console.face("Thug 1's Fight Die", 3))
    console.sees("Thug 1's Fight Die: 3")
    console.page.keyboard.press("Escape")
    console.settle()
    console.tap("Clear dice", "Round")
    expect(box(console, "Thug 1's Fight Die")).to_have_value("")
    console.tap(console.face("Thug 1's Fight Die", 9))
    console.sees("Thug 1's Fight Die: 9")
    console.page.reload()
    console.look()
    console.tap("Round")
    expect(box(console, "Thug 1's Fight Die")).to_have_value("9")

    phone.sees("Mara's Fight Die")
    phone.tap("16", "17")
    phone.sees("You threw 17")
    phone.look()
    expect(console.top.get_by_role("group", name="Mara's Fight Die")).to_contain_text("(was 16)")
    console.look("with a player's die")
    console.tap(console.face("Thug 2's Fight Die", 2), "Resolve")
    assert faces(gm) == [17, 9, 2]
    expect(console.page.locator(".entered")).to_be_hidden()
    expect(phone.page.locator(".call")).to_have_count(0)


def test_a_player_corrects_the_die_of_their_order_and_the_gm_sees_that(gm, opened, screens):
    console, phone = screens(opened.link), screens(opened.seat("Mara"), PHONE)
    phone.tap("My own dice", "6", "Correct my throw", "16")
    expect(console.card("Mara")).to_contain_text("threw 16 (was 6)")
    console.tap("Round")
    assert faces(gm)[0] == 16
    expect(phone.button("Correct my throw")).to_have_count(0)


def test_undo_takes_back_your_own_ruling_and_leaves_anothers_flip(screens):
    gm = Gm.new("c.scarbook", "underworld")
    gm("add Ash --pc", "add Rat", "fight Yard ash vs rat --abstract --goals kill kill")
    gm("advantage rat Teeth", "throw HHT TTH", "note A slip of the pen.")
    with Opened(gm) as opened:
        ann = screens(opened.room.link(opened.room.gm_called("Ann")))
        expect(ann.button("Undo")).to_be_disabled()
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
