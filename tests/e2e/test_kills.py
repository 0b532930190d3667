"""kill -9 in the middle of a change. `verify` comes first after each, since it alone mends nothing.

A command is run once to list its steps: each SQL statement, and each change of a file's name.
Then it is killed at chosen steps, so no test leaves it to the clock whether it meets its race.
"""

import json
import os
import random
import signal
import sys
from itertools import count
from pathlib import Path

import pytest

from scarbook.store.sqlite.connection import SqliteConnection
from support.child import Child, needs_fork
from support.gm import Gm, scarbook
from support.harm import copied, played, versions

pytestmark = [pytest.mark.slow, needs_fork]

WRITES = ("INSERT", "UPDATE", "DELETE", "CREATE", "DROP")
NAMINGS = ("os.link", "os.rename", "os.remove")


@pytest.fixture
def gm(tmp_path):
    return played(tmp_path / "test.scarbook")


def run_until(gm, line, fatal=None):
    """Run a line in a child, which dies just before a step. Gives its output and its steps."""
    diary, numbers = Path("steps").absolute(), count()

    def watch():
        file, connect = diary.open("w", buffering=1), SqliteConnection.__init__

        def step(what):
            if next(numbers) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)
            print(what.split()[0], file=file)

        def connect_and_trace(connection, *arguments, **options):
            connect(connection, *arguments, **options)
            connection.set_trace_callback(step)

        SqliteConnection.__init__ = connect_and_trace
        sys.addaudithook(lambda event, _: event in NAMINGS and step(event))

    result = Child(gm.location, line, watch).wait()
    assert result.status == (0 if fatal is None else -signal.SIGKILL), result
    return [json.loads(each) for each in result.out.splitlines()], diary.read_text().split()


def killed_runs(line, fresh):
    """Each campaign after a kill, and what the command had said by then.

    The kills come amid its writes, on either side of its last commit, and at each renaming.
    """
    _, steps = run_until(fresh("whole"), line)
    writes = [n for n, step in enumerate(steps) if step in WRITES]
    commit = steps.index("COMMIT", writes[-1])
    amid = [writes[1], *random.Random(line).sample(writes[1:], 2), writes[-1]]
    namings = [n for n, step in enumerate(steps) if step in NAMINGS]
    for fatal in sorted({*amid, commit, commit + 1, *namings, len(steps) - 1}):
        gm = fresh(f"killed-{fatal}")
        told, done = run_until(gm, line, fatal)
        assert done == steps[:fatal], "it was killed where it was meant to be"
        yield gm, told


def whole_copies(gm, line):
    for each, told in killed_runs(line, lambda name: copied(gm, name)):
        assert each.json("verify")["ok"]
        assert not Path(f"{each.location}-wal").exists()
        yield each, told


def test_every_acknowledged_ruling_survives_and_none_is_half_there(gm):
    Path("script").write_text("add Rat --count 3\n" * 4)
    before, unsaid = len(versions(gm, "history.ruling_made")), set()
    for each, told in whole_copies(gm, "run --json script"):
        stored = [ruling for ruling in each.json("log")["rulings"] if ruling["ruling"] > before]
        assert stored[: len(told)] == told
        assert each("status").count("Rat ") == 3 * len(stored)
        unsaid.add((bool(told), len(stored) - len(told)))
    assert unsaid == {(False, 0), (True, 0), (True, 1)}


def test_an_amendment_is_there_whole_or_not_at_all(gm):
    first = gm.json("rest 1")["ruling"]
    gm(*["rest 1"] * 30)
    Path("script").write_text("".join(f"amend --yes {first} rest {days}\n" for days in (2, 3, 4)))
    before, unsaid = len(versions(gm, "history.amended")), set()
    for each, told in whole_copies(gm, "run --json script"):
        made = len(versions(each, "history.amended")) - before
        assert each.json("status")["day"] == 30 + 1 + made
        unsaid.add((bool(told), made - len(told)))
    assert unsaid == {(False, 0), (True, 0), (True, 1)}


def test_a_roster_is_imported_whole_or_not_at_all(gm):
    Path("roster.csv").write_text("name,die\n" + "".join(f"Levy {n},d6\n" for n in range(200)))
    runs = whole_copies(gm, "import roster --json roster.csv")
    outcomes = {(each("status").count("Levy"), bool(told)) for each, told in runs}
    assert outcomes - {(200, True)} == {(0, False), (200, False)}


def test_a_killed_rebuild_leaves_the_projections_whole(gm):
    gm("add Rat --count 150")
    verdict = gm.json("verify")
    for each, _ in whole_copies(gm, "rebuild --json"):
        assert each.json("verify") == verdict


def test_a_killed_import_leaves_a_whole_campaign_or_none(gm, tmp_path, monkeypatch):
    gm("add Rat --count 150", "export log --out log.jsonl")
    line, verdict, found = f'import log --json "{tmp_path / "log.jsonl"}"', gm.json("verify"), set()
    for each, told in killed_runs(line, lambda name: Gm(tmp_path / name / "new.scarbook")):
        path = Path(each.location)
        path.parent.mkdir(exist_ok=True)
        monkeypatch.chdir(path.parent)
        found.add((path.exists(), any(Path().glob("*-draft"))))
        if not path.exists():
            assert not told
            assert "There is no campaign in this folder" in scarbook("status").err
            for draft in Path().glob("*-draft"):
                assert (
                    Gm(draft).attempt("verify").status == 1 or Gm(draft).json("verify") == verdict
                )
            each(line)
        assert json.loads(scarbook("verify", "--json").out) == verdict
    assert found >= {(False, True), (True, False)}
