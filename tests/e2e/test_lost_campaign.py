"""An evening is played, the program ends one way or another, and then the file is deleted."""

import json
import signal
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support.gm import Gm, scarbook
from support.terminal import CTRL_C, CTRL_D, ENTER, SCARBOOK, Terminal
from support.web import client, words

pytestmark = pytest.mark.slow

# Only the backup on leaving can then hold the evening.
SLOW_TO_BACK_UP = """
import signal
from scarbook.app.storage import backup_keeper
from scarbook.cli.main import main
backup_keeper.SECONDS_AFTER_A_CHANGE = 3600
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits a deaf ear.
signal.signal(signal.SIGHUP, signal.SIG_DFL)
main()
"""


def started(*line):
    return closing(Terminal(sys.executable, "-c", SLOW_TO_BACK_UP, *line))


def links(terminal):
    terminal.until(lambda: terminal.text.endswith("}}"))
    return json.loads(terminal.text.replace("\n", ""))


def end(terminal, how):
    if how == "closed":
        terminal.child.ptyproc.fileobj.close()
        terminal.child.ptyproc.wait()
        return
    terminal.child.send(how) if isinstance(how, str) else terminal.child.kill(how)
    status = terminal.ends()
    assert status == (0 if isinstance(how, str) else 128 + signal.SIGTERM)
    assert b"Traceback" not in terminal.child.before


def comes_back_whole(gm):
    whole = gm.json("verify")
    Path(gm.location).unlink()
    assert "up to ruling #1" in scarbook("restore", "--yes").out
    return gm.json("verify") == whole


@pytest.mark.parametrize("how", [CTRL_D, signal.SIGTERM, "closed"])
def test_play_is_backed_up_however_it_ends(gm, how):
    with started("play") as terminal:
        terminal.until(lambda: terminal.line == ">")
        terminal.type(f"add Mara{ENTER}", shows="Mara is added", line=">")
        end(terminal, how)
    assert comes_back_whole(gm)


@pytest.mark.parametrize("how", [CTRL_C, signal.SIGTERM, signal.SIGHUP, "closed"])
def test_the_console_is_backed_up_however_it_ends(gm, how):
    with started("open", "--port", "0", "--no-browser", "--json") as terminal:
        opened = links(terminal)
        with client(f"http://127.0.0.1:{opened['port']}") as browser:
            bearer = {"Authorization": f"Bearer {opened['token']}"}
            assert browser.post("/api/do", json={"line": "add Mara"}, headers=bearer).is_success
            end(terminal, how)
    assert comes_back_whole(gm)


def test_the_console_offers_to_bring_it_back_and_nothing_else(gm, automatic_backups):
    other = Gm.new("shelf/other.scarbook", seed=2)
    gm("add Mara")
    other("add Jo")
    head = gm.head()
    for each in (gm, other):
        Path(each.location).unlink()
    with started("open", "--port", "0", "--no-browser", "--json") as terminal:
        opened = links(terminal)
        with client(f"http://127.0.0.1:{opened['port']}") as browser:
            browser.headers["Authorization"] = f"Bearer {opened['token']}"
            assert "Bring back test.scarbook" in words(browser.get(opened["console"]))
            assert "error" in browser.post("/campaigns/tap", json={"lost": other.location}).json()
            went = browser.post("/campaigns/tap", json={"lost": "test.scarbook"}).json()
            assert "Mara" in words(browser.get(went["go"]))
    assert (gm.head(), Path(other.location).exists()) == (head, False)


def test_at_a_terminal_restore_alone_asks_and_brings_it_back(gm, automatic_backups):
    gm("add Mara")
    head = gm.head()
    Path(gm.location).unlink()
    with closing(Terminal(SCARBOOK, "restore")) as terminal:
        terminal.until(lambda: terminal.line.endswith("[y/N]"))
        assert "The latest backup of test.scarbook holds Test, up to ruling #1" in terminal.text
        terminal.type(f"y{ENTER}", shows="Restored test.scarbook")
        assert terminal.ends() == 0
    assert gm.head() == head
