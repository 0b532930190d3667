"""What must fit on a screen, how few presses it takes, and that every screen is legible."""

import re

import pytest
from playwright.sync_api import expect

from support.console import LAPTOP, PHONE, TV, Opened
from support.gm import Gm
from support.screens import browser as browser
from support.screens import screens as screens

VEST = '"Vest: 3 in 6 for torso (2 hits remain)"'


def nine(gm, heroes=4):
    gm(
        f"add Hero --pc --count {heroes}",
        f"add Bargeman --count {9 - heroes}",
        f"wear party {VEST}",
    )
    gm(f"fight Docks party vs bargeman1-{9 - heroes}")


def is_in_view(locator):
    """All of each, with nothing over its corners."""
    return locator.evaluate_all(
        """(all) => all.length > 0 && all.every((each) => {
            const { left, top, right, bottom } = each.getBoundingClientRect();
            const corners = [[left + 9, top + 4], [right - 9, bottom - 4]];
            return corners.every((corner) => each.contains(document.elementFromPoint(...corner)));
        })"""
    )


@pytest.mark.parametrize("heroes", [4, 2])
def test_a_first_round_of_nine_takes_28_presses_and_all_of_it_fits_a_laptop(gm, screens, heroes):
    nine(gm, heroes)
    gm("rule wound-limit 6")
    with Opened(gm) as opened:
        console = screens(opened.link, LAPTOP)
        orders = [f"{n}{n + 5}l" for n in range(1, heroes + 1)]
        orders += (f"{n}{n % heroes + 1}{'al'[n // 2 % 2]}" for n in range(heroes + 1, 10))
        console.keys("".join(orders) + "\n")
        console.sees("Undo #6")
        assert console.presses == 28
        assert gm.json("log")["rulings"][-1]["typed"].count(",") == 8
        expect(console.page.locator(".fighter")).to_have_count(9)
        for part in (".fighter", ".ordered", ".log .ruling:first-of-type", ".go .primary"):
            assert is_in_view(console.page.locator(part)), part
        console.look()


@pytest.mark.parametrize(
    ("system", "blow"), [("underworld", "hit hero1 light"), ("5e", "damage party 3")]
)
def test_nine_fit_a_laptop_beside_their_turn_order(screens, system, blow):
    gm = Gm.new("turns.scarbook", system)
    gm("add Hero --pc --count 4", "add Bargeman --count 5", "fight Docks party vs bargeman1-5")
    gm("initiative", blow)
    with Opened(gm) as opened:
        console = screens(opened.link, LAPTOP)
        expect(console.page.locator(".fighter")).to_have_count(9)
        for part in (".fighter", ".log .ruling:first-of-type", ".go .primary"):
            assert is_in_view(console.page.locator(part)), part
        console.look()


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_the_partys_sheets_take_a_page_each_on_us_letter(browser, system):
    gm = Gm("demo.scarbook")
    gm(f"demo --system {system}", "add Rat --met")
    page = browser.new_page()
    page.set_content(gm("export sheets"))
    pages = re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))
    assert len(pages) == len(gm.json("status party")["combatants"]) == 3
    assert "Rat" in gm("export sheets --foes")
    page.close()


def test_a_round_of_nine_with_physical_dice_takes_a_tap_for_each_die_and_two(gm, screens):
    nine(gm)
    gm("declare party bargeman1 legs", "declare bargeman1-5 hero1 arms")
    with Opened(gm) as opened:
        console = screens(opened.link, LAPTOP)
        console.dice_by("Everyone, by hand")
        console.taps = 0
        console.tap("Round")
        assert is_in_view(console.top.get_by_role("group"))
        for row in console.top.get_by_role("group").all()[:9]:
            console.tap(row.get_by_role("button", name="1", exact=True))
        console.look()
        console.tap("Resolve")
        assert (console.taps, len(gm.json("log")["rulings"][-1]["rolls"])) == (11, 9)


def test_the_keys_are_listed_and_text_typed_ahead_is_no_shortcut(gm, screens):
    nine(gm)
    with Opened(gm) as opened:
        console = screens(opened.link)
        console.keys("?")
        console.sees("Pick several")
        console.page.keyboard.press("Escape")
        console.keys("1+25h", "nundo under")
        expect(console.page.locator("dialog[open] :focus")).to_have_value("undo under")
        console.press("Keep the note")
        assert [each["who"] for each in gm.json("orders")["orders"]] == ["Hero 1", "Hero 2"]
        assert gm.json("log")["rulings"][-1]["lines"] == ["Note: undo under"]
        console.keys("S")
        console.sees("The log")


def test_a_newcomer_reaches_a_duel_by_the_highlighted_button_and_the_hint(gm, screens):
    with Opened(gm) as opened:
        console = screens(opened.link)
        for name in ("Mara", "Troll", None):
            console.look(str(name))
            expect(console.top.locator(".primary")).to_have_count(1)
            console.tap(console.top.locator(".primary"))
            console.page.keyboard.type(name or "")
            console.look()
            console.tap(console.top.locator(".primary"))
        console.sees("Tap a fighter, then the part to aim at.")
        console.aim("Mara", "Troll", "arms")
        console.aim("Troll", "Mara", "legs")
        console.look()
        console.tap(console.top.locator(".primary"))
        assert gm.json("log")["rulings"][-1]["typed"] == "duel mara arms, troll legs"
        assert console.taps == 11


def test_those_whose_orders_lapse_are_named_before_the_round(gm, screens):
    nine(gm)
    gm("declare party bargeman1 legs", "declare bargeman2-5 hero1 arms", "flee hero1")
    with Opened(gm) as opened:
        console = screens(opened.link)
        expect(console.card("Bargeman 2")).to_contain_text("Order lapsed: Hero 1 is out")
        console.sees("Sitting out, with no order: Bargeman 1, Bargeman 2, ")
        gm("hit bargeman1 legs", "hit bargeman1 legs")
        expect(console.card("Hero 2")).to_contain_text("Order lapsed: no legs left")


def test_a_phone_leads_with_what_befell_its_player_and_only_they_who_can_fight_aim(gm, screens):
    nine(gm)
    gm("round hero1 bargeman1 legs 1, bargeman1 hero1 legs 4, bargeman2 hero2 arms 4")
    with Opened(gm) as opened:
        phone = screens(opened.seat("Hero 1"), PHONE)
        news = phone.page.locator(".news")
        expect(news).to_contain_text("Bargeman 1 → You legs crippled")
        assert "Hero 2" not in news.inner_text()
        assert is_in_view(news)
        assert is_in_view(phone.card("Bargeman 1"))
        expect(phone.page.locator(".friends .fighter")).to_have_count(3)
        expect(phone.page.locator(".friends .aims")).to_have_count(0)
        phone.go("Story")
        phone.go("Fight")
        for line in ("flee hero1", "join hero1 --with hero2", "kill hero1"):
            expect(phone.page.locator(".aims")).to_have_count(0 if "join" in line else 5)
            gm(line)
        phone.sees("Dead")
        expect(phone.page.locator(".aims")).to_have_count(0)
        phone.look()


def test_a_tv_tells_a_round_of_25_hit_by_hit_and_says_what_does_not_fit(gm, screens):
    gm("add Hero --pc --count 12", "add Rat --count 13", "fight Cellar party vs rat1-13")
    attacks = [f"hero{n} rat{n} legs 1, rat{n} hero{n} arms 1" for n in range(1, 13)]
    gm(f"round {', '.join(attacks)}, rat13 hero1 legs 4")
    with Opened(gm) as opened:
        tv = screens(opened.url, TV)
        hits = tv.page.locator(".ruling:first-child ul.hits li")
        expect(hits).to_have_count(25)
        assert is_in_view(hits)
        expect(tv.page.locator(".legend")).to_contain_text("crippled")
        tv.look()
        tv.page.set_viewport_size({"width": 1280, "height": 400})
        expect(tv.page.locator(".more")).to_contain_text(" more")


def test_a_hidden_foe_is_one_button_and_its_caution_goes_with_the_next_ruling(gm, screens):
    nine(gm)
    with Opened(gm) as opened:
        console = screens(opened.link)
        console.tap("Bargeman 1's menu", "Hide them")
        assert gm.who("bargeman1")["hidden"]
        opened.order("Bargeman1", "Hero1", "legs")
        console.tap("Round")
        console.sees("Bargeman 1 is hidden, so")
        console.tap("Roll", "d4")
        expect(console.page.locator(".notices")).not_to_contain_text("hidden")


def test_a_replaced_link_shows_its_new_code_and_a_whatif_is_kept_by_that_name(gm, screens):
    nine(gm)
    with Opened(gm) as opened:
        console, old = screens(opened.link), opened.token("Hero1")
        console.tap("Players", console.page.locator("summary", has_text="Hero 1"))
        console.tap("Replace the link")
        expect(console.top.get_by_label("The link for Hero 1", exact=True)).not_to_have_value(
            opened.seat("Hero1").replace(opened.token("Hero1"), old)
        )
        expect(console.top.locator("details[open] svg")).to_be_visible()
        console.tap("Close", "More", "What-if", "Hero 1's menu", "Yield")
        gm("kill hero1")
        console.tap("Keep")
        console.tap("Keep the what-if")
        expect(console.page.locator(".imagined")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["chopwood", "underworld", "mythras"])
def test_every_view_and_page_is_legible_in_light_and_in_dark(screens, system):
    gm = Gm("demo.scarbook")
    gm(f"demo --system {system}")
    hero = gm.json("status party")["combatants"][0]
    fight = gm.json("fights")["fights"][-1]["id"]
    gm("add Crab", f'fight Shore "{hero["name"]}" vs crab', "note Ebb.")
    gm(f"amend --yes {gm.json('status')['ruling']} note Flood.")
    with Opened(gm) as opened:
        token, seat = f"token={opened.token()}", f"token={opened.token(hero['name'])}"
        views = [f"/console/?view={e}&{token}" for e in ("fight", "party", "prepare", "story")]
        pages = ["", "combatants", f"combatants/{hero['id']}", "recaps/1", f"fights/{fight}"]
        screen = screens(opened.link)
        for scheme in ("light", "dark"):
            screen.page.emulate_media(color_scheme=scheme)
            for path in (
                *views,
                f"/seat/?{seat}",
                *(f"/{each}?{seat}" for each in pages),
                f"/gm/audit?only=corrections&{token}",
            ):
                assert screen.page.goto(opened.url + path).status == 200
                screen.look(f"{scheme} {path[:5]}")
