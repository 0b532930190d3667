"""`--public-url`: what may be given, what is printed, and who gets in."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from unittest import mock

import pytest
import segno

from scarbook.web.server import guard
from scarbook.web.server.allowance import Allowance
from support.web import PATIENCE, PUBLIC, Served, client, crawl, running, without_serving, words

OPEN = f"open --no-browser --port 0 --public-url {PUBLIC}"
SERVE = f"serve --port 0 --public-url {PUBLIC}"
HOST = "marsh.example.org"


def path_of(link):
    assert link.startswith(f"{PUBLIC}/")
    return link.removeprefix(PUBLIC)


def bearer(token):
    return {"Authorization": f"Bearer {token}".strip()}


@pytest.fixture
def clock(monkeypatch):
    """Allowances fill again only as a test moves this on."""
    clock = mock.Mock(now=0)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr("scarbook.web.server.allowance.time", clock)
    return clock


@pytest.fixture
def table(gm, clock):
    """The console, reached as a proxy reaches it."""
    gm("add Mara --pc", "add Thug", "session start", "duel mara arms 4, thug legs 1")
    with running("-c", gm.location, *OPEN.split()) as server, client(server.here) as proxy:
        proxy.headers.update({"Host": HOST, "X-Forwarded-For": "127.0.0.1"})
        yield server, proxy, server.described()


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (f"{PUBLIC}/", PUBLIC),
        (" HTTPS://Marsh.Example.ORG:443 ", PUBLIC),
        (f"{PUBLIC}:8443/", f"{PUBLIC}:8443"),
        ("https://Mörder.example", "https://xn--mrder-jua.example"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
        ("https://192.0.2.7:8443", "https://192.0.2.7:8443"),
        ("https://[2001:DB8:0::1]", "https://[2001:db8::1]"),
    ],
)
def test_the_address_is_given_out_and_accepted_as_a_browser_spells_it(gm, typed, origin):
    with running("open", "--no-browser", "--port=0", "--public-url", typed) as server:
        links = server.described()
        assert links["console"] == f"{origin}/console/?token={links['token']}"
        headers = {"Host": origin.removeprefix("https://"), "Origin": origin}
        with client(server.here) as proxy:
            proxy.headers.update(headers | bearer(links["token"]))
            assert proxy.post("/api/do", json={"line": "add Jo"}).status_code == 200


@pytest.mark.parametrize("command", ["open", "serve"])
@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        *((each, "https://, and then") for each in (f"http://{HOST}", HOST, "", "8443")),
        *((each, "https://, and then") for each in ("https://", "https:///marsh")),
        *((f"{PUBLIC}{each}", "a path") for each in ("/marsh", "/?token=hunter2", "#top")),
        (f"https://hunter2@{HOST}", "a user name"),
        ("https://marsh\udcff.example", "can't be read"),
        *((each, "one whole host name") for each in ("https://*.example", "https://a..example")),
        *((each, "can't be read") for each in ("https://:8443", "https://a b", f"{PUBLIC}:70000")),
        (f"{PUBLIC}:0", "port 0"),
    ],
)
def test_an_address_that_cannot_work_is_refused_with_one_that_can(gm, command, typed, fault):
    with without_serving(), mock.patch("webbrowser.open"):
        message = gm.refused(f'{command} --port 0 --public-url "{typed}"', status=2)
    assert fault in message
    assert f"like {PUBLIC}" in message
    assert "hunter2" not in message


@pytest.mark.parametrize("line", [OPEN, SERVE])
def test_a_password_in_the_address_is_refused_as_in_any_command_and_not_repeated(gm, line):
    with without_serving():
        assert "hunter2" not in gm.refused(line.replace("//", "//gm:hunter2@"))


@pytest.mark.parametrize("line", [OPEN, SERVE])
def test_it_listens_on_loopback_alone_and_will_not_go_with_lan(gm, line):
    with without_serving(), mock.patch("socket.create_server", wraps=socket.create_server) as made:
        assert "`--public-url` alone" in gm.refused(f"{line} --lan", status=2)
        assert not gm.attempt(line).err
    made.assert_called_once_with(("127.0.0.1", 0))


def test_every_link_that_is_printed_has_the_public_address(gm, capsys):
    gm("add Mara --pc")
    with without_serving():
        opened, served, printed = gm.json(OPEN), gm.json(SERVE), gm(SERVE)
    links = [opened["console"], opened["players"], opened["seats"]["Mara"]["url"], served["gm"]]
    paths = [path_of(link).partition("?token=")[:2] for link in links]
    assert paths == [(path, "?token=") for path in ("/console/", "/", "/seat/", "/gm/")]
    assert {opened["players"], served["players"], served["gm"]} <= set(printed.split())
    segno.make(served["players"]).terminal(sys.stdout, compact=True, border=2)
    assert capsys.readouterr().out in printed
    assert "--lan" not in printed


def test_this_machines_browser_does_not_wait_for_the_proxy(gm):
    links = Queue()
    with without_serving(), mock.patch("webbrowser.open", links.put):
        said = gm.json(OPEN.replace("--no-browser", ""))
        link = links.get(timeout=PATIENCE)
    assert link == f"http://127.0.0.1:{said['port']}{path_of(said['console'])}"


def test_the_pages_give_out_the_public_address(table):
    _, proxy, links = table
    panel = proxy.get("/console/panel/links", headers=bearer(links["token"])).json()["html"]
    join = proxy.get(path_of(links["players"]).replace("/", "/join"))
    for link in (links["console"], links["players"], links["seats"]["Mara"]["url"]):
        assert f'value="{link}"' in panel
    assert links["players"] in words(join)
    for nearby in ("127.0.0.1", "--lan", "Wi-Fi"):
        assert nearby not in panel + join.text


@pytest.mark.parametrize("host", [HOST, "127.0.0.1:7227", "localhost"])
def test_no_route_opens_without_a_token_however_local_it_looks(table, host):
    server, proxy, _ = table
    proxy.headers["Host"] = host
    routes = [each for each in server.router.routes if each.path != "/static"]
    assert {"/campaigns/", "/api/do", "/join", "/seat/"} <= {each.path for each in routes}
    for route in routes:
        method = "POST" if "POST" in (route.methods or ()) else "GET"
        path = route.path_format.format_map(dict.fromkeys(route.param_convertors, "1"))
        for token in ("", "0" * 32):
            answer = proxy.request(method, f"{path}?token={token}", headers=bearer(token))
            assert answer.status_code in (401, 403, 429), path
            assert not any(word in answer.text for word in ("Test", "Mara", "test.scarbook")), path


def test_every_page_works_with_its_token_and_keeps_it_out_of_caches_and_referers(table):
    _, proxy, links = table
    for link in (links["players"], links["console"], links["seats"]["Mara"]["url"]):
        pages = crawl(proxy, path_of(link))
        assert {each.status_code for each in pages.values()} == {200}
        assert {each.headers["cache-control"] for each in pages.values()} == {"no-store"}
        assert {each.headers["referrer-policy"] for each in pages.values()} == {"no-referrer"}
        assert all("token=" in path or path.startswith("/static/") for path in pages)


def test_the_list_of_campaigns_needs_its_token_and_nothing_redirects(clock):
    with running(*OPEN.split()) as server, client(server.here) as proxy:
        proxy.headers.update({"Host": HOST, "Origin": PUBLIC})
        token, choice = server.described()["token"], {"name": "Marsh"}
        for path in ("/console", "/campaigns", "/static", "/campaigns/tap/", "/", "/seat/"):
            assert proxy.get(f"{path}?token={token}").status_code == 404
        assert proxy.post("/campaigns/tap", json=choice).status_code == 401
        assert [proxy.get("/console/").status_code for _ in range(20)] == [403] * 19 + [429]

        assert "Begin a campaign" in proxy.get(path_of(server.console_link)).text
        go = proxy.post("/campaigns/tap", json=choice, headers=bearer(token)).json()["go"]

        assert go == path_of(server.console_link)
        assert "Marsh" in proxy.get(go).text
        assert proxy.get("/").status_code == 429


def test_only_the_public_name_and_this_machines_are_answered(table):
    _, proxy, links = table
    ours = [HOST, HOST.upper(), f"{HOST}:443", "127.0.0.1:7227", "localhost:7227"]
    foreign = ["example.org", f"www.{HOST}", f"{HOST}.evil.example", "192.168.1.20", ""]
    for host in ours + foreign:
        headers = {"Host": host, "X-Forwarded-Host": HOST}
        status = proxy.get(path_of(links["players"]), headers=headers).status_code
        assert status == (200 if host in ours else 400), host


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        (HOST, PUBLIC, 200),
        ("127.0.0.1:7227", PUBLIC, 200),
        ("127.0.0.1:7227", "http://127.0.0.1:7227", 200),
        (HOST, f"http://{HOST}", 403),
        (f"{HOST}:8443", f"{PUBLIC}:8443", 403),
        (HOST, f"{PUBLIC}.evil.example", 403),
        ("127.0.0.1:7227", "https://evil.example", 403),
    ],
)
def test_a_ruling_comes_from_the_public_origin_or_this_machines(table, host, origin, status):
    _, proxy, links = table
    headers = {"Host": host, "Origin": origin} | bearer(links["token"])
    assert proxy.post("/api/do", json={"line": "add Jo"}, headers=headers).status_code == status


def test_wrong_tokens_share_one_limit_wherever_they_claim_to_come_from(table, clock):
    _, proxy, _ = table

    def guess(n):
        path = ("/", "/gm/", "/seat/", "/campaigns/", "/console/backup", "/api/changes")[n % 6]
        headers = {"X-Forwarded-For": f"192.0.2.{n}"} | bearer(n)
        return proxy.get(f"{path}?token={n}", headers=headers)

    assert {guess(n).status_code for n in range(20)} == {401, 403}
    limited = [guess(n) for n in range(20, 26)]
    assert {(each.status_code, each.headers["retry-after"]) for each in limited} == {(429, "6")}
    assert "This link doesn't open the page" in words(limited[0])
    assert limited[3].json()["code"] == "unauthorised"
    clock.now += 6
    assert [guess(0).status_code for _ in range(2)] == [403, 429]


def test_a_right_token_works_amid_any_number_of_wrong_ones(table):
    _, proxy, links = table
    seat = links["seats"]["Mara"]
    with ThreadPoolExecutor(4) as pool:
        wrong = pool.map(lambda n: proxy.get(f"/seat/?token={n}").status_code, range(200))
        during = proxy.get(path_of(seat["url"]))
        assert sorted(wrong) == [403] * guard.WRONG_AT_ONCE + [429] * 180
    after = map(path_of, (seat["url"], links["players"], links["console"]))
    answers = [during, *map(proxy.get, after), proxy.get("/static/live.js")]
    assert {each.status_code for each in answers} == {200}
    for token, status in ((links["token"], 200), (seat["token"], 403)):
        answer = proxy.post("/api/do", json={"line": "add Jo"}, headers=bearer(token))
        assert answer.status_code == status


@pytest.mark.parametrize("path", ["/", "/seat/", "/console/"])
def test_a_wrong_token_cannot_wait_its_way_round_the_limit(table, path):
    _, proxy, _ = table
    headers = {"If-None-Match": proxy.get(path).headers["etag"], "Prefer": "wait=1"}
    assert proxy.get(path, headers=headers).status_code == 403


def test_an_allowance_fills_again_but_never_beyond_its_size(clock):
    allowance = Allowance(2, 0.5)
    for wait, granted in ((0, 2), (1, 0), (1, 1), (1000, 2)):
        clock.now += wait
        assert sum(allowance.spend() for _ in range(5)) == granted


@pytest.mark.parametrize("header", ["forwarded", "x_forwarded_for", "x_real_ip"])
def test_a_proxy_left_running_does_not_publish_a_view_that_needs_no_token(gm, header):
    with Served(gm) as site:
        answer = site.get("/", **{header: "192.0.2.7"})
    assert (answer.status_code, "--public-url" in answer.text) == (400, True)
    with Served(gm, lan=True) as site:
        path = "/" + site.players_link.rpartition("/")[2]
        assert site.get(path, **{header: "192.0.2.7"}).status_code == 200
