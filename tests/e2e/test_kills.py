"""kill -9 at random moments. `verify` comes first after each, since it alone mends nothing."""

import json
import random
import signal
import time
from pathlib import Path

import pytest

from support.child import Child, needs_fork
from support.gm import Gm, scarbook
from support.harm import copied, played, versions

pytestmark = needs_fork

KILLS = 6


@pytest.fixture
def gm(tmp_path):
    return played(tmp_path / "test.scarbook")


def killed_amid(gm, script, chance):
    """What a script had printed when it was killed, some way into its work."""
    Path("script").write_text(script)
    child = Child(gm.location, "run --json script")
    deadline = time.monotonic() + 120
    while not child.printed() and time.monotonic() < deadline:
        time.sleep(0.005)
    time.sleep(chance.uniform(0, 0.08))
    result = child.kill()
    assert result.status == -signal.SIGKILL, result
    assert gm.json("verify")["ok"]
    assert not Path(f"{gm.location}-wal").exists()
    return [json.loads(line) for line in result.out.splitlines()]


def test_every_acknowledged_ruling_survives_and_none_is_half_there(gm):
    chance = random.Random(1)
    for _ in range(KILLS):
        before = len(versions(gm, "history.ruling_made"))
        told = killed_amid(gm, "add Rat --count 3\n" * 5000, chance)
        stored = gm.json("log")["rulings"]
        stored = [each for each in stored if each["ruling"] > before]
        assert told
        assert stored[: len(told)] == told
        assert len(stored) - len(told) in (0, 1)
        assert len({len(each["events"]) for each in stored}) == 1


def test_an_amendment_is_there_whole_or_not_at_all(gm):
    chance, first = random.Random(2), gm.json("rest 1")["ruling"]
    gm(*["rest 1"] * 30)
    script = "".join(f"amend --yes {first} rest {days}\n" for days in range(2, 5000))
    for _ in range(KILLS):
        gm(f"amend --yes {first} rest 9999")
        before = len(versions(gm, "history.amended"))
        told = killed_amid(gm, script, chance)
        made = len(versions(gm, "history.amended")) - before
        assert told
        assert made - len(told) in (0, 1)
        assert gm.json("status")["day"] == 30 + 1 + made


def killed_runs(line, fresh):
    """Time a command, and then kill it at moments spread over that time."""
    start = time.monotonic()
    assert Child(fresh("timed").location, line).wait().status == 0
    span, chance, interrupted = time.monotonic() - start, random.Random(line), 0
    for kill in range(KILLS):
        gm = fresh(str(kill))
        child = Child(gm.location, line)
        time.sleep(span * (kill + chance.random()) / KILLS)
        result = child.kill()
        assert result.status in (0, -signal.SIGKILL), result
        interrupted += not result.out
        yield gm, bool(result.out)
    assert interrupted


def test_a_roster_is_imported_whole_or_not_at_all(gm):
    Path("roster.csv").write_text("name,die\n" + "".join(f"Levy {n},d6\n" for n in range(200)))
    for each, told in killed_runs("import roster roster.csv", lambda name: copied(gm, name)):
        assert each.json("verify")["ok"]
        levies = each("status").count("Levy")
        assert levies == 200 or (levies == 0 and not told)


def test_a_killed_rebuild_leaves_the_projections_whole(gm):
    gm("add Rat --count 150")
    verdict = gm.json("verify")
    for each, _ in killed_runs("rebuild", lambda name: copied(gm, name)):
        assert each.json("verify") == verdict


def test_a_killed_import_leaves_a_whole_campaign_or_none(gm, tmp_path, monkeypatch):
    gm("add Rat --count 150", "export log --out log.jsonl")
    line, verdict = f'import log "{tmp_path / "log.jsonl"}"', gm.json("verify")
    for each, told in killed_runs(line, lambda name: Gm(tmp_path / name / "new.scarbook")):
        path = Path(each.location)
        path.parent.mkdir(exist_ok=True)
        monkeypatch.chdir(path.parent)
        if not path.exists():
            assert not told
            assert "There is no campaign in this folder" in scarbook("status").err
            for draft in Path().glob("*-draft"):
                assert (
                    Gm(draft).attempt("verify").status == 1 or Gm(draft).json("verify") == verdict
                )
            each(line)
        assert json.loads(scarbook("verify", "--json").out) == verdict
