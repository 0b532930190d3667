"""`scarbook bot` as a program."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from support.gateway import TOKEN, Gateway, scarbook_on

VARIABLE = "SCARBOOK_DISCORD_TOKEN"


def start(gm, port, token, *options):
    words = [*scarbook_on(port), "-c", gm.location, "bot", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    return subprocess.Popen(
        words, env=os.environ | {VARIABLE: token}, preexec_fn=heed_ctrl_c, **pipes
    )


def test_with_no_token_it_says_where_to_get_one(gm, monkeypatch):
    monkeypatch.setenv(VARIABLE, " ")
    said = gm.attempt("bot")
    assert said.status and VARIABLE in said.err and "Reset Token" in said.err


def test_it_does_not_hold_up_the_prompt_or_a_script(gm):
    assert "another terminal" in gm.attempt("play", stdin="bot\n").err
    assert "script" in gm.attempt("run -", stdin="bot\n").err


@pytest.mark.parametrize("module", ["discord", "resvg_py"])
def test_without_the_extra_it_says_how_to_install_it(gm, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert "[discord]" in gm.refused("bot")


@pytest.mark.slow
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, 143)])
def test_it_starts_asks_for_little_and_keeps_its_token_to_itself(gm, ending, status):
    with Gateway() as gateway, start(gm, gateway.port, f"{TOKEN}\n", "--json") as bot:
        try:
            assert gateway.connected.wait(60)
            line = bot.stdout.readline()
        finally:
            bot.send_signal(ending)
        assert (bot.communicate(timeout=60), bot.returncode) == (("", ""), status)
    assert "client_id=7&scope=bot+applications.commands" in json.loads(line)["invitation"]
    assert gateway.intents == 1
    assert {"do", "turn", "link", "status", "amend"} < {each["name"] for each in gateway.commands}
    folders = [Path(), *(Path(os.environ[f"XDG_{each}_HOME"]) for each in ("STATE", "DATA"))]
    kept = [each.read_bytes() for one in folders for each in one.rglob("*") if each.is_file()]
    assert kept and not any(TOKEN.encode() in each for each in (*kept, line.encode()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("token", "options", "cause"),
    [
        ("stale.token", [], "does not know that token"),
        ("stale.token\nand more", [], "is not a bot's token"),
        (TOKEN, ["--guild", "5"], "invite it there first: https://"),
    ],
)
def test_a_wrong_token_or_server_is_refused_with_the_way_on(gm, token, options, cause):
    with Gateway() as gateway, start(gm, gateway.port, token, *options) as bot:
        out, err = bot.communicate(timeout=60)
    assert (bot.returncode, out) == (1, "")
    assert cause in err and "Traceback" not in err and token.split()[0] not in err


@pytest.mark.slow
def test_with_no_network_it_says_so(gm):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with start(gm, closed.getsockname()[1], TOKEN) as bot:
            _, err = bot.communicate(timeout=60)
    assert (bot.returncode, err.count("\n")) == (1, 1)
    assert "Discord can't be reached" in err


@pytest.mark.slow
def test_a_second_one_is_refused_since_it_would_repeat_every_ruling(gm):
    with Gateway() as gateway, start(gm, gateway.port, TOKEN) as first:
        try:
            assert gateway.connected.wait(60)
            with start(gm, gateway.port, TOKEN) as second:
                assert "running already" in second.communicate(timeout=60)[1]
        finally:
            first.kill()
