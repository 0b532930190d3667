"""An evening of a game file in the console, and on a phone."""

import pytest
from playwright.sync_api import expect

from support.console import PHONE
from support.console import opened as opened
from support.gm import Gm
from support.screens import browser as browser
from support.screens import screens as screens


@pytest.fixture
def gm(location):
    gm = Gm.new(location, "5e")
    gm("session start", "add Mara --pc --hp 11", "add Ogre --hp 40", "fight Mill mara vs ogre")
    return gm


def test_an_evening_of_5e_with_a_death_save_from_a_phone_and_a_late_correction(gm, opened, screens):
    console = screens(opened.link)
    seat = screens(f"{opened.url}/seat/?token={opened.token('mara')}", PHONE)
    console.tap("Initiative")
    console.fill("Set the order", {"Mara": 15, "Ogre": 9})
    console.tap("Damage: Ogre")
    console.top.get_by_label("Amount").fill("2d8+4")
    console.tap("Damage")
    console.sees("Mara → Ogre")
    console.tap("Next turn", "Damage: Mara")
    console.button("1").dblclick()
    console.look()
    console.tap("Damage")
    seat.sees("hit points 0 of 11, dying")
    expect(seat.card("Ogre")).not_to_contain_text("40")
    expect(seat.page.get_by_role("button", name="Damage")).to_have_count(0)

    seat.tap("Death save: Mara")
    seat.fill("Death save", {"Faces": 20})
    console.sees("Mara is no longer dying")
    expect(seat.button("Death save: Mara")).to_have_count(0)
    console.look()
    seat.look()

    gm("end", "session start", "rest 1", "session start")
    first, second = (each["result"] for each in gm.json("log")["rulings"][5]["rolls"])
    assert gm.who("ogre")["pools"]["hp"]["now"] == 36 - first - second
    console.page.reload()
    console.go("Story")
    for fold in ("Session 1", "Mill", "Round 1"):
        if not console.top.locator("details[open] > summary", has_text=fold).count():
            console.tap(console.top.locator("summary", has_text=fold))
    console.details(console.page.locator("#log-6"))
    console.look()
    console.tap(console.top.get_by_role("button", name="Mara's loose roll").first)
    console.tap(str(other := first % 8 + 1), "Store the correction")
    assert gm.who("ogre")["pools"]["hp"]["now"] == 36 - other - second


def test_the_file_is_changed_under_rules_and_a_mistake_is_shown(gm, opened, screens):
    console, text = screens(opened.link), gm("games show")
    console.tap("More", "House rules")
    console.fill(
        "Play by this from now on", {"The game's file": text.replace("from hp", "from ph")}
    )
    console.sees('There is no pool "ph"')
    console.fill(
        "Play by this from now on", {"The game's file": text.replace(".damage]", ".hurt]")}
    )
    console.tap("Close") if console.page.locator("dialog[open]").count() else None
    expect(console.button("Hurt: Ogre")).to_be_visible()
