"""The chronicle as a player reads it, from a folder, and searching the live pages."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scarbook.app.games import BUILT_IN
from support.chronicle import dead_links, files_in
from support.console import Opened
from support.gm import Gm, scarbook
from support.screens import browser, screens  # noqa: F401

pytestmark = pytest.mark.slow
PHONE = {"width": 390, "height": 844}
AXE = {"resultTypes": ["violations"], "preload": False}
"""It would fetch the styles for itself, which a page from a folder may not."""


def demo_site(system):
    scarbook("demo", "--system", system)
    (gm := Gm(f"demo/{system}.scarbook"))("note Søren pays the ferryman.", "chronicle --out site")
    return gm, Path("site").resolve()


@pytest.fixture
def page(browser):  # noqa: F811
    """A phone, on which no script may fail, and nothing may be missing or come from elsewhere."""
    page, faults = browser.new_page(viewport=PHONE), []
    own = Path("site").resolve().as_uri(), "data:"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda it: faults.append(it.url))
    page.on("request", lambda it: it.url.startswith(own) or faults.append(it.url))
    yield page
    page.close()
    assert not faults


def test_a_player_searches_steps_through_a_fight_and_follows_a_scar_to_its_blow(page):
    gm, site = demo_site("chopwood")
    page.goto((site / "index.html").as_uri())

    page.get_by_role("searchbox").fill("SOREN ferry")
    page.keyboard.press("Enter")
    expect(page.locator("#found mark")).to_have_text(["Søren", "ferryman"])
    page.locator("#found a").click()
    expect(page.locator("li:target")).to_be_visible()
    page.go_back()
    page.locator("#words").fill("mara torso")
    rulings = gm.json("search --players mara torso")["rulings"]
    expect(page.locator("#found .label")).to_have_text(
        [re.compile(f"#{e['ruling']}$") for e in rulings]
    )

    page.get_by_role("link", name="Fights").click()
    page.get_by_role("link", name="The Eel").click()
    tom = page.locator(".board .card", has_text="Old Tom").locator("[data-part=arms]")
    expect(tom).to_have_attribute("data-state", "whole")
    page.get_by_role("button", name="Next").click()
    expect(tom).to_have_attribute("data-state", "crippled")
    page.get_by_role("slider").fill("5")
    expect(page.locator(".board .card.dead")).to_have_count(1)
    for _ in range(4):
        page.get_by_role("button", name="Back").click()
    expect(tom).to_have_attribute("data-state", "whole")

    page.get_by_role("link", name="Story").click()
    page.locator(".portrait [data-mark=scar]").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The Eel")
    expect(page.locator(".steps > li:visible")).to_contain_text("Old Tom's arms")
    expect(page.locator(".steps > li:visible")).to_be_in_viewport()


@pytest.mark.parametrize("system", BUILT_IN)
def test_each_kind_of_page_fits_a_phone_and_passes_axe_in_both_themes(page, system):
    _, site = demo_site(system)
    assert dead_links(files_in(site)) == []
    kinds = {each.name.split("-")[0]: each for each in sorted(site.glob("*.html"), reverse=True)}
    for path in {*kinds.values(), *site.glob("fight-*")}:
        page.goto(f"{path.as_uri()}?q=rolls")
        grounds = set()
        for _ in range(2):
            found = Axe().run(page, options=AXE).response["violations"]
            grave = [
                (e["id"], e["nodes"][0]["html"])
                for e in found
                if e["impact"] in ("serious", "critical")
            ]
            assert grave == [], path.name
            grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
            page.get_by_role("button", name="light and dark").click()
        assert len(grounds) == 2
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_in_print_a_fight_has_all_its_steps_and_no_controls(page):
    _, site = demo_site("chopwood")
    page.goto(next(site.glob("fight-f24*")).as_uri())
    page.emulate_media(media="print")
    expect(page.locator(".steps > li:visible")).to_have_count(5)
    expect(page.locator("nav:visible, button:visible")).to_have_count(0)


def test_the_console_and_the_players_pages_search_and_mark_what_they_find(gm, screens):  # noqa: F811
    gm("add Mara --pc", "note The ferryman waits.", "note The ferryman lies. --secret")
    with Opened(gm) as console:
        desk = screens(console.link)
        desk.go("Story")
        desk.tap("Find a ruling")
        desk.page.get_by_role("searchbox").fill("ferr")
        desk.page.keyboard.press("Enter")
        expect(desk.page.locator("#panel mark")).to_have_text(["ferryman"] * 2)
        desk.look()

        phone = screens(f"{console.url}/seat/?token={console.token('mara')}").page
        phone.get_by_role("link", name="Story", exact=True).click()
        phone.get_by_role("link", name="Search").click()
        phone.get_by_role("searchbox").fill("ferr")
        phone.keyboard.press("Enter")
        expect(phone.locator(".found p")).to_have_text(["Note: The ferryman waits."])
        expect(phone.locator("mark")).to_have_text("ferryman")
