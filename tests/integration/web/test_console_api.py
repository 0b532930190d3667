"""`/api/do` and `/api/changes`, and the guards on everything that `open` serves."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from scarbook.store.desk import Desk
from scarbook.web.console import limits
from scarbook.web.server import run
from support.console import Opened
from support.gm import Gm
from support.web import PATIENCE, TOKENS, without_serving


@pytest.fixture
def opened(gm):
    gm("add Mara --pc", "add Thug --met")
    with Opened(gm) as opened:
        yield opened


def outcome(response):
    return response.status_code, response.json()["code"]


def test_a_line_is_done_as_whoever_holds_the_token(gm, opened):
    answer = opened.do("duel mara legs 4, thug legs 1", gm="Ann")
    assert (answer.status_code, answer.json()) == (200, gm.json("log --last 1")["rulings"][0])
    assert answer.json()["gm"] == "Ann"
    assert opened.do("roll d20", player="Mara").json()["rolls"][0]["by_player"]
    assert opened.do("status thug", player="Mara").json()["combatants"][0]["die"] is None


@pytest.mark.parametrize(
    ("line", "player", "expected"),
    [
        ("undo", "Mara", (403, "forbidden")),
        ("roll d6 --who thug", "Mara", (403, "forbidden")),
        ("backup copy", None, (403, "forbidden")),
        ("open", None, (403, "forbidden")),
        ("kill nobody", None, (422, "unknown_name")),
        ("duel", None, (422, "usage")),
        ("strike 1", None, (422, "needs_yes")),
        pytest.param("note " + "x" * 10**6, None, (413, "too_large"), id="large"),
    ],
)
@pytest.mark.parametrize("key", [None, "k"])
def test_a_refusal_has_its_status_and_code(gm, opened, line, player, expected, key):
    assert outcome(opened.do(line, player, key=key)) == expected
    assert gm.json("status")["ruling"] == 2


@pytest.mark.parametrize("body", [b"", b"[]", b'{"line": 3}', b"\xff", b'{"line": "\\ud800"}'])
def test_a_body_that_is_no_line_is_refused(opened, body):
    answer = opened.client.post("/api/do", content=body, headers=opened.bearer())
    assert outcome(answer) == (422, "usage")


@pytest.mark.parametrize("token", [TOKENS.gm, TOKENS.players, "", "nonsense"])
def test_no_link_of_the_table_view_gains_any_power(opened, token):
    client, headers = opened.client, {"Authorization": f"Bearer {token}".strip()}
    for path in ("/api/do", "/console/tap"):
        assert client.post(path, json={"line": "undo"}, headers=headers).status_code == 401
    for path in ("/api/changes", "/console/panel/links", "/console/complete"):
        assert client.get(path, headers=headers).status_code == 401
    for path in ("/console/", "/seat/", "/console/backup", "/console/sheets"):
        assert client.get(path, params={"token": token}).status_code == 403


def test_another_site_can_make_no_ruling(gm, opened):
    post, line = opened.client.post, {"line": "undo"}
    foreign = opened.bearer() | {"Origin": "http://elsewhere.example"}
    assert outcome(post("/api/do", json=line, headers=foreign)) == (403, "forbidden")
    assert post(f"/api/do?token={opened.token()}", json=line).status_code == 401
    assert "access-control-allow-origin" not in opened.client.options("/api/do").headers
    assert gm.json("status")["ruling"] == 2


@pytest.mark.parametrize("line", ["hit mara legs", "undo", "strike --yes 2", "branch b", "status"])
def test_a_repeated_key_changes_nothing_also_after_a_restart(gm, line):
    gm("add Mara --pc", "add Thug")
    with Opened(gm) as opened, ThreadPoolExecutor(4) as pool:
        opened.token()
        answers = list(pool.map(lambda _: opened.do(line, key="k").json(), range(4)))
        assert outcome(opened.do("rest 1", key="k")) == (422, "usage")
    gm("note Later.", "rebuild")
    log = gm("export log")
    with Opened(gm) as opened:
        assert [opened.do(line, key="k").json()] * 4 == answers
        assert gm("export log") == log
        assert opened.do("rest 1", gm="Ann", key="k").status_code == 200


def test_a_refusal_is_not_remembered_and_no_ruling_is_stored_without_its_key(gm, opened):
    assert opened.do("kill jo", key="k").status_code == 422
    gm("add Jo")
    with mock.patch.object(Desk, "put_receipt", side_effect=limits.Refusal("The disk is full.")):
        assert opened.do("kill jo", key="k").status_code == 422
    assert gm.who("jo")["alive"]
    assert opened.do("kill jo", key="k").status_code == 200


def test_keys_and_orders_work_on_postgresql(postgres):
    gm = Gm.new(postgres.new_campaign())
    gm("add Mara --pc", "add Thug", "fight Docks mara vs thug")
    with Opened(gm) as opened:
        opened.order("Mara", "Thug", "legs", player="Mara")
        opened.throw("Mara", 3)
        first, again = (opened.do("round mara thug legs", key="k").json() for _ in range(2))
    assert first == again
    assert (first["rolls"][0]["result"], gm.json("status")["ruling"]) == (3, 4)


def test_changes_wait_for_what_the_holder_may_see(gm, opened):
    def changes(after, wait):
        headers = opened.bearer("Mara") | {"Prefer": f"wait={wait}"}
        return opened.client.get(f"/api/changes?after={after}", headers=headers)

    cursor = changes(0, 0).json()["changes"][-1]["cursor"]
    assert changes(cursor, 0).json() == {"changes": []}
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(changes, cursor, 60)
        gm("note --secret Hush.", "note Dawn.")
        assert [each["lines"] for each in waiting.result().json()["changes"]] == [["Note: Dawn."]]
    assert outcome(changes("x", 0)) == (422, "usage")


def test_too_many_requests_are_refused_for_that_holder_alone(opened, monkeypatch):
    monkeypatch.setitem(limits.RATES, "player", (2, 0))
    assert [opened.do("status", "Mara").status_code for _ in range(3)] == [200, 200, 429]
    assert opened.do("status").status_code == 200


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHo"])
def test_an_idle_connection_is_closed(opened, monkeypatch, sent):
    monkeypatch.setattr(run, "IDLE_SECONDS", 0.05)
    with socket.create_connection(("127.0.0.1", opened.port), PATIENCE) as idle:
        idle.sendall(sent)
        assert idle.recv(1) == b""


def test_open_prints_its_links_and_new_links_replace_them_all(gm):
    gm("add Mara --pc", "add Thug")
    with without_serving(), mock.patch("webbrowser.open") as browser:
        first, again, renewed = (
            json.loads(gm(f"open --json --no-browser --port 0 {more}"))
            for more in ("", "", "--new-links")
        )
        assert not browser.called
        table_view = gm("serve --port 0")
    assert list(first) == ["console", "token", "players", "port", "seats"]
    tokens = [(each["token"], each["seats"]["Mara"]["token"]) for each in (first, again, renewed)]
    assert tokens[0] == tokens[1]
    assert not set(tokens[0]) & set(tokens[2])
    assert list(first["seats"]) == ["Mara"]
    assert renewed["token"] not in table_view
