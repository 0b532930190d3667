"""`scarbook serve` as a GM runs it."""

import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import segno

from support.web import PATIENCE, client, without_serving


@pytest.fixture
def no_waiting():
    with without_serving():
        yield


@contextmanager
def serving(gm):
    words = [sys.executable, "-m", "scarbook.cli", "-c", gm.location, "serve", "--port", "0"]
    with subprocess.Popen(
        [*words, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A job in the background inherits a deaf ear for Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def test_it_prints_its_links_logs_no_token_and_stops_cleanly_while_watched(gm):
    gm("add Quillon --hidden")
    with serving(gm) as (process, links), client() as browser, ThreadPoolExecutor() as pool:
        assert links["players"] == f"http://127.0.0.1:{links['port']}/"
        assert "Quillon" in browser.get(links["gm"]).text
        headers = {"If-None-Match": browser.get(links["players"]).headers["etag"]}
        watching = pool.submit(
            browser.get, links["players"], headers=headers | {"Prefer": "wait=60"}
        )
        assert (
            browser.get(links["players"], headers=headers | {"Prefer": "wait=1"}).status_code == 304
        )

        process.send_signal(signal.SIGINT)

        assert process.communicate(timeout=PATIENCE) == ("", "")
        assert process.returncode == 0
        assert watching.result().status_code == 304


def test_a_port_in_use_is_refused_with_the_way_out(gm):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = gm.refused(f"serve --port {port}")
    assert f"Port {port} is in use" in message
    assert "--port 0" in message


def test_a_port_that_cannot_exist_is_wrong_usage(gm):
    assert "65535" in gm.refused("serve --port 70000", status=2)


def test_links_outlast_a_restart_until_new_ones_are_asked_for(gm, no_waiting):
    def token(options=""):
        return gm.json(f"serve --port 0 {options}")["gm"].partition("token=")[2]

    first = token()
    assert token() == first
    assert token("--new-links") != first


def test_links_that_cannot_be_saved_still_work_for_one_run(gm, no_waiting, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", gm.location)  # A file, where a folder should be.

    result = gm.attempt("serve --port 0")

    assert (result.status, "/gm/?token=" in result.out) == (0, True)
    assert "only for this run" in result.err
    assert "XDG_STATE_HOME" in gm.refused("serve --port 0 --new-links")


def test_the_room_gets_the_players_link_as_a_qr_code(gm, no_waiting, monkeypatch, capsys):
    monkeypatch.setattr(
        "scarbook.web.server.run.room_addresses", lambda: ["192.168.1.20", "10.0.0.4"]
    )

    printed = gm("serve --lan --port 0")

    players, the_gms = (word for word in printed.split() if word.startswith("http://"))
    assert players.startswith("http://192.168.1.20:")
    assert the_gms.startswith("http://127.0.0.1:")
    assert players.partition("?token=")[2] not in the_gms
    segno.make(players).terminal(sys.stdout, compact=True, border=2)
    assert capsys.readouterr().out in printed
    assert "try 10.0.0.4" in printed
