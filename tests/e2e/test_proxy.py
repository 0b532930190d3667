"""The guide to playing over the internet, followed through a real proxy with real TLS."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from support.console import LAPTOP, PHONE, Screen
from support.manual import matches
from support.proxy import Proxy, reserved_port, shown
from support.web import PATIENCE, PUBLIC, launched, running, without_serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    with reserved_port() as front, reserved_port() as back:
        yield Proxy(tmp_path_factory.mktemp("proxy"), front, back)


@pytest.fixture(params=["caddy", "nginx", "nginx_that_drops_the_host"])
def proxy(request, place):
    with getattr(place, request.param)():
        yield place


@pytest.fixture(scope="module")
def browser(place):
    with launched(options=place.chromium_options()) as browser:
        yield browser


def as_in_the_guide(proxy, command="open --no-browser"):
    return [*shown("sh", {"scarbook open": command}).split(), f"--port={proxy.back}"]


def screen(browser, link, size=PHONE):
    def be_patient(page):
        page.set_default_timeout(PATIENCE * 1000)

    return Screen(browser, link, size, prepare=be_patient, touch=size == PHONE)


def held(live, polls=1):
    """Wait until the server has so many requests waiting for news."""
    deadline = time.monotonic() + PATIENCE
    while live._waiting < polls:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def use_up_the_wrong_tokens(client):
    answers = (client.get("/seat/?token=wrong") for _ in range(200))
    return next(each for each in answers if each.status_code == 429)


def test_open_says_what_the_guide_shows(gm, place):
    with without_serving():
        printed = gm(" ".join(as_in_the_guide(place)))
    assert matches(shown("text", {":7227": f":{place.back}"}), printed)


def test_long_polls_are_held_through_wrong_tokens_and_woken_by_a_ruling(gm, proxy):
    gm("add Mara --pc")
    with (
        ThreadPoolExecutor() as pool,
        proxy.client() as client,
        running(*as_in_the_guide(proxy)) as server,
    ):
        links = server.described()
        seat, host = links["seats"]["Mara"]["url"], {"Authorization": f"Bearer {links['token']}"}
        cursor = client.get("/api/changes", headers=host).json()["changes"][-1]["cursor"]
        same, wait = {"If-None-Match": client.get(seat).headers["etag"]}, {"Prefer": "wait=60"}
        assert client.get(seat, headers=same).status_code == 304
        page = pool.submit(client.get, seat, headers=same | wait)
        news = pool.submit(client.get, f"/api/changes?after={cursor}", headers=host | wait)
        held(server.room.live, 2)

        assert use_up_the_wrong_tokens(client).headers["retry-after"] == "6"
        ruling = {"line": "hit mara legs"}
        assert client.post("/api/do", json=ruling, headers=host | {"Origin": PUBLIC}).is_success

        assert "crippled" in page.result().text
        assert page.result().headers["cache-control"] == "no-store"
        assert "Crippled" in news.result().text
        as_long_as_a_roster = '{"key": "0123456789abcdef"}'.ljust(14_000_000)
        assert client.post("/console/tap", content=as_long_as_a_roster, headers=host).is_success


def test_the_table_view_needs_its_token_and_the_proxy_logs_none(gm, proxy):
    gm("add Mara --pc")
    with ThreadPoolExecutor() as pool, proxy.client() as client:
        with running(*as_in_the_guide(proxy, "serve")) as server:
            links = [server.players_link, server.gm_link]
            assert all("Mara" in client.get(link).text for link in links)
            assert {client.get(path).status_code for path in ("/", "/join", "/gm/")} == {403}
            same = {"If-None-Match": client.get(links[0]).headers["etag"], "Prefer": "wait=60"}
            watching = pool.submit(client.get, links[0], headers=same)
            held(server._site.live)
            gm("add Jo --pc")
            assert "Jo" in watching.result().text
        assert [client.get(link).status_code for link in links] == [502, 502]
    assert "token" not in proxy.log.read_text()


@pytest.mark.parametrize("proxy", ["caddy"], indirect=True)
def test_from_an_empty_folder_to_a_duel_on_a_phone_whose_link_is_then_replaced(proxy, browser):
    with running(*as_in_the_guide(proxy)) as server, proxy.client() as client:
        gm = screen(browser, server.console_link, LAPTOP)
        gm.page.get_by_label("Its name").fill("The Marsh")
        gm.button("Begin").click()
        for button, name in (("Add a player character", "Mara"), ("Add a foe", "Thug")):
            gm.page.get_by_role("button", name=button).wait_for()
            gm.tap(button)
            gm.fill("Add", {"Name": name})
        gm.tap("Players")
        link = gm.top.get_by_label("The link for Mara", exact=True).input_value()
        gm.tap("Close", "Start a fight")
        gm.start_fight("Ferry", "Thug")

        use_up_the_wrong_tokens(client)
        phone = screen(browser, link)
        phone.aim(None, "Thug", "legs")
        gm.sees("Thug's legs")
        gm.aim("Thug", "Mara", "arms")
        gm.tap("Duel")
        told = phone.page.get_by_role("region", name="What happened to you")
        expect(told).to_contain_text("Mara rolls")
        assert phone.page.url.startswith(f"{PUBLIC}/seat/")

        gm.tap("Players", gm.page.locator("summary", has_text="Mara"), "Replace the link")
        with phone.page.expect_response(lambda each: each.status == 429):
            use_up_the_wrong_tokens(client)
        # The request after it shows that the page has taken that answer in.
        phone.page.wait_for_event("request")
        assert "This link no longer works" in phone.page.locator("#connection").inner_text()
        assert gm.errors == phone.errors == []
        gm.page.context.close()
        phone.page.context.close()


@pytest.mark.parametrize("proxy", ["nginx_that_drops_the_host"], indirect=True)
def test_a_phone_waits_out_the_proxys_own_refusals(gm, proxy, browser):
    gm("add Mara --pc", "add Thug", "fight Ferry mara vs thug")
    with running(*as_in_the_guide(proxy)) as server:
        phone = screen(browser, server.described()["seats"]["Mara"]["url"])
    page, notice = phone.page, phone.page.locator("#connection")
    expect(notice).to_contain_text("Not connected")

    for status, headers in ((403, {}), (429, {}), (502, {"ETag": '"excuses"'})):
        with page.expect_response(lambda each: "x-sorry" in each.headers):
            answer = {"status": status, "headers": headers | {"x-sorry": "1"}, "body": "Sorry."}
            page.route("**/seat/*", lambda route, _, it=answer: route.fulfill(**it), times=1)
        page.wait_for_event("request")
        assert "Not connected" in notice.inner_text()

    with running(*as_in_the_guide(proxy)):
        expect(notice).to_be_empty()
        phone.aim(None, "Thug", "legs")
        phone.sees("Thug's legs")
    page.context.close()
