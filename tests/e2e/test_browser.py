"""The table view in a real browser."""

import pytest
from playwright.sync_api import expect

from support.gm import Gm, scarbook
from support.web import PATIENCE, TOKENS, Served, launched

TV = {"width": 1920, "height": 1080}
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A TV, on which no script may fail, break the security policy or reach another site."""
    page, faults = browser.new_page(viewport=TV), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda it: it.url.startswith("http://127.0.0.1:") or faults.append(it.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def duel(gm):
    gm("add Mara --pc --die d8", "add Thug", "fight Alley mara vs thug")
    return gm


def part(page, who, name):
    return page.locator(".card", has_text=who).locator(f"[data-part={name}]")


def expect_part(page, who, name, state):
    expect(part(page, who, name)).to_have_attribute("data-state", state)


def test_a_ruling_an_undo_and_an_amendment_show_without_a_reload(page, duel):
    with Served(duel) as site:
        page.goto(site.url)
        page.evaluate("window.original = true")

        duel("duel mara arms 7, thug legs 1")
        expect_part(page, "Thug", "arms", "crippled")
        expect(page.locator(".ruling").first).to_contain_text("Mara rolls 7")

        duel("undo")
        expect_part(page, "Thug", "arms", "whole")
        expect(page.locator(".feed")).not_to_contain_text("Mara rolls 7")

        duel("redo", "amend --yes 4 duel mara arms 1, thug legs 3")
        expect_part(page, "Mara", "legs", "crippled")
        expect_part(page, "Thug", "arms", "whole")
        assert page.evaluate("window.original")


def test_focus_stays_with_its_fighter_when_the_cards_move(page, gm):
    gm("add Mara --pc", "add Thug --count 3", "fight Alley mara vs thug2-3")
    names, focused = page.locator(".card h2"), page.locator(":focus")
    with Served(gm) as site:
        page.goto(site.url)
        page.get_by_role("link", name="Thug 3").focus()

        gm("amend --yes 3 fight Alley mara vs thug1-3")
        expect(names).to_have_text(["Mara", "Thug 1", "Thug 2", "Thug 3"])
        expect(focused).to_have_text("Thug 3")

        gm("amend --yes 3 fight Alley mara thug3 vs thug2")
        expect(names).to_have_text(["Mara", "Thug 3", "Thug 2"])
        expect(focused).to_have_text("Thug 3")


def test_a_flipped_token_shows_live(page, tmp_path):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    gm("add Ash --pc", "add Rat", "fight Parley ash vs rat --abstract", "goal ash capture")
    gm("goal rat kill", "advantage ash Knife", "throw HHT TTH")
    with Served(gm) as site:
        page.goto(site.url)
        expect(page.locator(".token")).to_have_text(list("HHTTTH"))
        gm("flip ash knife theirs goal")
        expect(page.locator(".token")).to_have_text(list("HHTTTT"))


@pytest.mark.parametrize("path", [f"/?token={TOKENS.players}", f"/gm/?token={TOKENS.gm}"])
def test_a_page_recovers_by_itself_when_the_server_restarts(page, duel, path):
    notice = page.locator("#connection")
    with Served(duel, lan=True) as site:
        page.goto(site.url + path)
    expect(notice).to_contain_text("Not connected")

    duel("hit mara legs")
    with Served(duel, lan=True, port=site.port):
        expect_part(page, "Mara", "legs", "crippled")
        expect(notice).to_be_empty()

    duel("hit mara legs")
    with Served(duel, lan=True, port=site.port, new_links=True):
        expect(notice).to_contain_text("This link no longer works")
        expect_part(page, "Mara", "legs", "crippled")


def test_a_past_fight_is_stepped_and_scrubbed_with_the_figures_as_they_were(page, duel):
    duel("duel mara arms 7, thug legs 1", "duel mara arms 6, thug legs 2", "end")
    duel("heal thug arms --regrow")
    with Served(duel) as site:
        page.goto(site.url)
        page.get_by_role("link", name="Story").click()
        page.get_by_role("link", name="Replays").click()
        page.get_by_role("link", name="Alley").click()
        page.wait_for_load_state()
        expect_part(page, "Thug", "arms", "whole")

        page.get_by_role("link", name="Next").click()
        expect_part(page, "Thug", "arms", "crippled")
        page.keyboard.press("ArrowRight")
        expect_part(page, "Thug", "arms", "destroyed")

        box = page.get_by_role("slider").bounding_box()
        middle = box["y"] + box["height"] / 2
        page.mouse.move(box["x"] + box["width"] * 2 / 3, middle)
        page.mouse.down()
        page.mouse.move(box["x"], middle, steps=5)
        expect_part(page, "Thug", "arms", "whole")
        page.mouse.move(box["x"] + box["width"], middle, steps=5)
        page.mouse.up()
        expect(page.locator("output")).to_have_text("4 of 4")
        expect_part(page, "Thug", "arms", "destroyed")
        expect(page).to_have_url(f"{site.url}/fights/f3.1?step=4")


@pytest.mark.parametrize("sides", ["pc1-4 vs foe1-5", "pc1 vs foe1-8", "pc1-3 vs foe1-6"])
def test_nine_fighters_fit_a_tv_in_large_type(page, gm, sides):
    gm("add Pc --pc --count 4", "add Foe --count 8", f"fight Brawl {sides}")
    gm('wear pc1 "Boiler Plate: 3 in 6 for torso (3 hits remain)"', "hit pc1 head no-save")
    with Served(gm) as site:
        page.goto(site.url)
        expect(page.locator(".card")).to_have_count(9)
        for card in page.locator(".card").all():
            expect(card).to_be_in_viewport(ratio=0.99)
        size = page.locator(".card h2").first.evaluate("it => getComputedStyle(it).fontSize")
        assert float(size.removesuffix("px")) >= 30


@pytest.mark.parametrize("screen", [TV, {"width": 390, "height": 844}], ids=["tv", "phone"])
def test_a_round_of_25_fits_the_screen_with_a_pcs_death_in_sight(page, gm, screen):
    gm("rule death-instinct off", "add Pc --pc --count 4", "add Rat --count 21", "hit pc4 head")
    gm("round pc1-4 rat1 legs 1 with head, rat1-20 pc1 arms 1 with head, rat21 pc4 head 4")
    page.set_viewport_size(screen)
    with Served(gm) as site:
        page.goto(site.url)
        death = page.locator("ul.hits li", has_text="head destroyed, dead")
        expect(death).to_contain_text("Pc 4")
        expect(death).to_be_in_viewport(ratio=0.99)
        assert page.locator(".card").count() >= 24
        for card in page.locator(".card").all():
            expect(card).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_no_page_is_wider_than_a_phone(page, tmp_path, system):
    gm = Gm(tmp_path / "demo.scarbook")
    assert scarbook("-c", gm.location, "demo", "--system", system, "--json").status == 0
    long_name = "W" * 80
    gm(f"add {long_name} --pc", "add Rat", f"fight {long_name} {long_name} vs rat")
    gm(f"branch {long_name}", "kill rat")
    fight, who = gm.json("fights")["fights"][1]["id"], gm.who(long_name)["id"]
    paths = ["/", "/fights", f"/fights/{fight}?step=9", "/combatants", f"/combatants/{who}"]
    paths += [
        "/combatants/c2.1",
        "/recaps",
        "/recaps/2",
        "/audit",
        "/branches?compare=main",
        "/join",
    ]
    page.set_viewport_size(PHONE)
    with Served(gm, lan=True) as site:
        for path in paths:
            assert page.goto(
                f"{site.url}/gm{path}{'&' if '?' in path else '?'}token={TOKENS.gm}"
            ).ok
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path


def test_markup_in_a_name_is_only_text(page, duel):
    name = "<img src=x onerror=alert(1)></title><b id=planted>{{7*7}}"
    with Served(duel) as site:
        page.goto(site.url)
        duel(f'session start "{name}"', f'add "{name}" --parts "</svg><b id=planted>*"')
        duel(f'fight "{name}" mara vs "{name}" --note "{name}"')

        expect(page.locator(".card h2").last).to_have_text(name)
        assert page.title().startswith(name)
        assert page.locator("img, #planted").count() == 0
        for path in ("/", "/combatants/c5.1", "/fights", "/fights/f6.1", "/recaps/1", "/audit"):
            page.goto(f"{site.url}/gm{path}?token={TOKENS.gm}")
            expect(page.locator("body")).to_contain_text(name)
            assert page.locator("img, #planted").count() == 0


def test_a_wrong_token_opens_nothing_even_after_the_right_one(page, duel):
    duel("note The well is poisoned. --secret")
    with Served(duel) as site:
        page.goto(site.gm_link)
        page.get_by_role("link", name="Story").click()
        page.get_by_role("link", name="Audit").click()
        expect(page.locator("main")).to_contain_text("The well is poisoned.")

        assert page.goto(f"{site.url}/gm/audit?token={'0' * 32}").status == 403
        expect(page.locator("h1")).to_have_text("This link doesn't open the page")
        assert "poisoned" not in page.content()
