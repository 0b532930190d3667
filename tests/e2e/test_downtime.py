"""Between fights, in a browser: the downtime screen, and from a scar back to its blow."""

import pytest
from playwright.sync_api import expect

from support.console import PHONE, Opened
from support.screens import browser as browser
from support.screens import screens as screens

FIGHT = (
    "add Mara --pc --die d8",
    "add Jo --pc",
    'wear jo "Cap: 2 in 6 for head (2 hits remain)"',
    "add Reaver",
    "fight Ford party vs reaver",
    "duel jo head 1, reaver head 4 save 1",
    "duel mara head 1, reaver arms 4",
    "duel jo head 1, reaver legs 4",
    "end",
)


@pytest.fixture
def opened(gm):
    gm(*FIGHT)
    with Opened(gm) as opened:
        yield opened


def test_one_previewed_action_rests_heals_and_repairs(gm, opened, screens):
    console = screens(opened.link)
    console.go("Party")
    console.tap("Downtime")
    console.top.get_by_label("Time until Mara's arms heals").fill("3 weeks")
    console.tap("Set its time")
    console.sees("The party is next whole in 21 days")
    console.look()
    console.top.get_by_label("Then heal all other wounds").check()
    before = gm.head()
    console.tap("Rest until healed (21 days)…")
    console.sees("Day 21: Mara's wound to the arms heals with rest")
    console.sees("Jo's Cap is repaired")
    console.look()
    assert gm.head() == before
    console.tap("Store it")
    expect(console.page.locator("dialog[open]")).to_have_count(0)
    assert "> rest --until-healed --heal --repair" in gm("log --last 1")
    jo = gm.who("jo")
    assert (gm.who("mara")["wounds"], jo["wounds"], jo["armour"][0]["hits"]) == (0, 0, 2)


def test_a_player_follows_a_scar_to_the_blow_and_its_replay(gm, opened, screens):
    gm('heal mara arms --in 9 --scar "A white seam"', "rest 2w", "injure mara Cough --heals 5")
    phone = screens(opened.room.link(opened.links.holder(opened.token("Mara"))), PHONE)
    phone.look()
    phone.page.locator(".mine [data-mark=scar]").click()
    phone.sees("Reaver hits Mara's arms")
    phone.sees("Healed with rest after 9 days, and left a scar: A white seam")
    phone.look()
    phone.page.get_by_role("link", name="Mara", exact=True).click()
    expect(phone.page.locator(".bars li")).to_have_count(2)
    phone.look()
    phone.page.locator(".bars a").first.click()
    phone.page.get_by_role("link", name="See it in the replay of Ford").click()
    expect(phone.page.locator(".feed .ruling").first).to_contain_text("#7")
