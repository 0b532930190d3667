"""An evening of each kind of game, by touch and by keyboard, in two browsers.

Two referees run two fights, a player has a phone, and half way through the server goes away.
"""

import pytest
from playwright.sync_api import expect

from support.console import LAPTOP, PHONE, TABLET, Opened
from support.gm import Gm
from support.screens import browser as browser
from support.screens import screens as screens

pytestmark = pytest.mark.slow


class Touch:
    size, touch = TABLET, True

    def __init__(self, screen):
        self.screen = screen

    def next(self, label):
        self.screen.tap(label)

    def order(self, who, target, part=None):
        self.screen.aim(who, target, part)

    def damage(self, who, amount):
        self.screen.tap(f"Damage: {who}", *str(amount), "Damage")

    def note(self, text):
        self.screen.tap("Note")
        self.screen.fill("Keep the note", {"For the log": text})

    def undo(self):
        self.screen.tap(self.screen.page.locator(".undo"))

    def end(self):
        self.screen.tap("End fight")
        self.screen.tap(self.screen.top.locator(".primary").first)


class Keys(Touch):
    size, touch = LAPTOP, False

    def _number(self, who):
        return self.screen.card(who).get_attribute("data-number")

    def next(self, label):
        expect(self.screen.top.locator(".primary").last).to_have_text(label)
        self.screen.keys("\n")

    def order(self, who, target, part=None):
        self.screen.keys(self._number(who) + self._number(target) + (part or "")[:1])

    def damage(self, who, amount):
        self.screen.keys(f"{self._number(who)}d{amount}\n")
        self.screen.sees(f"{who}: ")

    def note(self, text):
        self.screen.keys(f"n{text}")
        self.screen.press("Keep the note")

    def undo(self):
        self.screen.keys("u")

    def end(self):
        self.screen.keys("e")
        self.screen.sees("Name no winner")
        self.screen.keys("\n")


def chopwood(hands, hero, foe):
    hands.order(hero, foe, "arms")
    hands.order(foe, hero, "legs")
    hands.next("Duel")
    return f"duel {hero.lower()} arms, {foe.lower()} legs"


def underworld(hands, hero, foe):
    hands.next("Initiative")
    hands.screen.sees("Round 1")
    first = hands.screen.page.locator(".fighter:has(.acting)").first.get_attribute("data-name")
    other = foe if first == hero else hero
    hands.order(first, other)
    hands.next(f"{first} attacks {other}")
    return f"attack {first.lower()} {other.lower()}"


def fifth(hands, hero, foe):
    hands.damage(foe, 4)
    return f"damage {foe.lower()} 4"


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
@pytest.mark.parametrize("way", [Touch, Keys])
@pytest.mark.parametrize(
    ("system", "blow"), [("chopwood", chopwood), ("underworld", underworld), ("5e", fifth)]
)
def test_two_referees_two_fights_and_a_lost_connection(screens, system, blow, way):
    gm = Gm.new("c.scarbook", system)
    gm("add Mara --pc", "add Jo --pc", "add Ogre", "add Rat", "fight Docks mara vs ogre")
    with Opened(gm) as opened:
        opened.do("fight Roof jo vs rat --alongside", gm="Ann")
        links = opened.link, opened.room.link(opened.room.gm_called("Ann"))
        host, ann = (way(screens(each, way.size, touch=way.touch)) for each in links)
        phone = screens(opened.seat("Jo"), PHONE, touch=True)
        lines = {"Docks": blow(host, "Mara", "Ogre"), "Roof": blow(ann, "Jo", "Rat")}
        host.note("A slip.")
        host.screen.sees("Note: A slip.")
        host.undo()
        host.screen.sees("Redo")
        host.screen.look()
        phone.look()

    for each in (host.screen, ann.screen, phone):
        each.sees("Not connected")
    ann.screen.page.keyboard.type("/note Sent into the dark.\n")
    ann.screen.sees("No answer yet")
    with Opened(gm, opened.port):
        phone.sees("Sent into the dark.")
        ann.screen.settle()
        ann.screen.page.keyboard.press("Escape")
        expect(host.screen.page.locator("#connection")).to_be_empty()
        assert [e.screen.page.locator("h1").inner_text() for e in (host, ann)] == ["Docks", "Roof"]
        ann.end()
        host.end()
        phone.sees("Between fights")

    log = gm.json("log")["rulings"]
    for fight, referee in (("Docks", "GM"), ("Roof", "Ann")):
        own = [each for each in log if each["typed"].startswith(lines[fight])]
        assert [(each["fight"], each["gm"]) for each in own] == [(fight, referee)]
    assert [e["typed"] for e in log if e["typed"].startswith("note")] == [
        "note Sent into the dark."
    ]
    assert {each["state"] for each in gm.json("fights")["fights"]} == {"ended"}
