"""Preparing a fight in the console, and watching its forecast settle."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.console import PHONE, Opened
from support.screens import browser as browser
from support.screens import screens as screens


@pytest.fixture
def opened(gm):
    gm("add Mara --pc --die d8", "add Annis", 'add Rat --template --parts "head*"')
    with Opened(gm) as opened:
        yield opened


def test_a_fight_is_balanced_kept_and_begun_by_taps(gm, opened, screens):
    console = screens(opened.link)
    seat = screens(f"{opened.url}/seat/?token={opened.token('mara')}", PHONE)
    before, outlook = seat.page.content(), console.page.locator(".outlook")
    console.go("Prepare")
    console.tap("Prepare a fight", "One Rat more", "One Rat more")
    console.top.get_by_label("Annis").check()
    expect(outlook).to_contain_text("Mara against Annis and 2 Rats")
    expect(outlook).to_contain_text("Mara dies")
    expect(outlook.get_by_role("img")).to_have_attribute("aria-label", re.compile("^1: "))
    console.fill("Keep for later", {"Name": "Cellar", "Note": "Wet."})
    assert gm("fights --prepared") == "Cellar: Annis and 2 Rats\n  Wet.\n"

    console.tap("Change Cellar")
    console.fill("Save", {"How many Rats": "1d2", "Note": ""})
    assert gm("fights --prepared") == "Cellar: Annis and 1d2 Rats\n"
    assert seat.page.content() == before

    console.look()
    console.button("Begin").click()
    seat.sees("Rat 1")
    console.tap("From here?")
    expect(outlook).to_contain_text("Mara against Annis")
    console.look()


def test_a_typed_forecast_is_drawn_and_a_bad_one_says_why(opened, screens):
    console = screens(opened.link)
    for line, shown in (
        ("mara vs ? rat --trials 30", "number of Rats"),
        ("mara vs 300 rat", "1 to 200"),
    ):
        console.page.get_by_label("Command line").fill(f"odds fight {line}")
        console.tap("Run")
        expect(console.page.locator(".outlook")).to_contain_text(shown)
        console.tap("Close")


def test_only_a_gm_gets_a_forecast_or_the_panels(opened):
    def outlook(asked, player=None):
        headers = opened.bearer(player)
        return opened.client.get("/console/outlook", params={"asked": asked}, headers=headers)

    asked = json.dumps({"who": ["mara", "vs", "annis"], "trials": 10})
    assert "Mara dies" in outlook(asked).json()["html"]
    assert outlook(asked, "mara").status_code == 403
    assert outlook("[").json()["code"] == "usage"
    for panel in ("prepare", "outlook"):
        assert opened.panel(panel, "mara")["code"] == "forbidden"
    assert opened.tap("mara", line="odds fight mara vs annis")["code"] == "forbidden"
