"""What Windows and macOS do differently, by simulation. None of this has been run on either."""

import asyncio
import io
import mimetypes
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
import typer

from scarbook.cli.output.console import Console
from scarbook.domain.text.lines import Styled
from scarbook.store.sqlite import connection as connections
from scarbook.store.sqlite.address import address
from scarbook.web.server.run import Host
from support.gm import Gm, scarbook
from support.web import Served


def test_a_windows_path_is_one_that_sqlite_takes(gm):
    assert address(PureWindowsPath(r"C:\a b\m#1"), "mode=rw") == "file:///C:/a%20b/m%231?mode=rw"
    assert address(PureWindowsPath(r"\\nas\games\m"), "mode=rw") == "file:////nas/games/m?mode=rw"
    # Linux reads //tmp/x as /tmp/x, so the campaign's own path can stand for a share.
    share = PureWindowsPath(f"/{gm.location}")
    with closing(sqlite3.connect(address(share, "mode=ro"), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM events").fetchall() == [(1,)]


def test_scripts_and_styles_have_their_types_whatever_the_registry_says(gm, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("live.js")[0] == "text/plain"
    with Served(gm) as served:
        found = {path: page for path, page in served.crawl("/").items() if "/static/" in path}
    kinds = {(Path(path).suffix, page.headers["content-type"]) for path, page in found.items()}
    assert kinds == {
        (".js", "text/javascript; charset=utf-8"),
        (".css", "text/css; charset=utf-8"),
        (".svg", "image/svg+xml"),
    }


@pytest.mark.parametrize(
    ("system", "command", "attacks"),
    [
        ("chopwood", "duel", "mara head 2, thug1 arms 4 save 5"),
        ("chopwood", "round", "mara thug1 head, thug1-2 mara torso"),
        ("underworld", "initiative", "mara 1, thug1 0"),
    ],
)
def test_a_list_whose_commas_powershell_dropped_is_refused_with_what_works(
    system, command, attacks
):
    gm = Gm.new("test.scarbook", system)
    gm("add Mara", "add Thug --count 2", "fight Docks mara vs thug1-2")
    said = gm.refused(f"{command} {attacks.replace(', ', ' ')}", status=2)
    assert "PowerShell drops a comma, so there put double quotes round the whole list" in said
    assert scarbook(command, *shlex.split(f'"{attacks}"')).status == 0


def test_the_file_that_macos_leaves_on_a_stick_is_no_second_campaign(gm):
    Path("._test.scarbook").write_bytes(b"\0\5\26\7" + bytes(4092))
    assert scarbook("rest", "1").status == 0


def test_a_share_on_macos_is_read_and_is_not_called_read_only(gm, monkeypatch):
    """There SQLite locks without shared memory, as its unix-dotfile does anywhere."""
    gm("add Mara")
    with monkeypatch.context() as share:
        share.setattr(connections, "address", lambda *to: f"{address(*to)}&vfs=unix-dotfile")
        assert "Mara" in gm("status")
        said = gm.refused("rest 1")
        assert "network share on macOS" in said
        assert "read-only" not in said
        gm("backup copy.scarbook")
    assert "#2" in Gm("copy.scarbook")("rest 1")


def test_the_server_does_not_use_the_loop_that_windows_would_give_it(gm, monkeypatch):
    """That one closes its listener for good when a connection is reset as it is accepted."""

    class Proactor(asyncio.SelectorEventLoop):
        pass

    async def serve(_):
        loops.append(type(asyncio.get_running_loop()))

    loops = []
    with Host(port=0, lan=False, read_only=True) as server:
        monkeypatch.setattr(server._uvicorn, "serve", lambda sockets: serve(sockets))
        with monkeypatch.context() as windows:
            windows.setattr("sys.platform", "win32")
            windows.setattr(asyncio, "ProactorEventLoop", Proactor, raising=False)
            windows.setattr(asyncio.events, "new_event_loop", Proactor)
            server.run()
    assert loops == [asyncio.SelectorEventLoop]


def test_a_commit_asks_macos_to_reach_the_disk_itself(gm):
    with gm.open() as campaign, campaign.sitting.storage.writing() as work:
        settings = [
            work.connection.exec_driver_sql(f"PRAGMA {name}").scalar()
            for name in ("fullfsync", "synchronous")
        ]
    assert settings == [1, 2]


def test_colour_goes_through_the_wrapper_for_old_windows_consoles(monkeypatch):
    class OldConsole(io.StringIO):
        def isatty(self):
            return True

    console, wrapper = OldConsole(), OldConsole()
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(typer._click.utils, "WIN", True)
    monkeypatch.setattr(typer._click.utils, "auto_wrap_for_ansi", lambda *_: wrapper)
    Console(stdout=console).say(["Mara is hit.", Styled("Mara dies.", "red")])
    assert console.getvalue() == "Mara is hit.\n"
    assert wrapper.getvalue().startswith("\x1b[31m")
