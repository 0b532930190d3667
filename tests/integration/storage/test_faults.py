import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from scarbook.app import Refusal
from scarbook.app.commands import AddTag, Note
from scarbook.projections.sql import tables
from support.child import (
    Child,
    killed_after_committing,
    needs_fork,
    with_room_for,
    without_privileges,
)
from support.gm import Gm
from support.harm import copied, edit, played, query, rehash, tamper, versions


@pytest.fixture
def gm(tmp_path):
    yield played(tmp_path / "shelf" / "test.scarbook")
    (tmp_path / "shelf").chmod(0o755)


def beside(gm):
    return sorted(path.name for path in Path(gm.location).parent.iterdir())


def other_database(path, table):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, title TEXT)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Path.touch, "is an empty file"),
        (lambda path: path.write_text("Mara, d6\n" * 99), "is not a Scarbook campaign"),
        (lambda path: other_database(path, "songs"), "a database with no log"),
        (lambda path: other_database(path, "events"), "a database with no log"),
    ],
)
@pytest.mark.parametrize(
    "line", ["status", "rest 1", "verify", "rebuild", "export log", "backup b"]
)
def test_a_file_that_is_no_campaign_is_named_and_left_alone(make, cause, line):
    path = Path("odd.scarbook")
    make(path)
    before = path.read_bytes()
    result = Gm(path).attempt(line)
    assert (result.status, result.out) == (1, "")
    assert cause in result.err
    assert "`init NAME`" in result.err
    assert (list(Path().iterdir()), path.read_bytes()) == ([path], before)


def test_a_folder_is_named_as_one(gm):
    assert "is a folder" in Gm("shelf").attempt("status").err
    assert "can't be made" in gm.refused(f'backup "{gm.location}/copy"')


@pytest.mark.parametrize("line", ["status", "rest 1", "verify", "rebuild", "export log"])
@pytest.mark.parametrize("novelty", ["format", "format and field", "event"])
def test_a_campaign_from_a_newer_version_is_refused_untouched(gm, line, novelty):
    tamper(
        gm,
        {
            "format": edit(1, '"format":1', '"format":2'),
            "format and field": edit(1, '"format":1', '"format":2,"novelty":1'),
            "event": f"UPDATE events SET topic_version = 2 WHERE id = {versions(gm)[-1]}",
        }[novelty],
    )
    rehash(gm)
    before = Path(gm.location).read_bytes()
    result = gm.attempt(line)
    assert (result.status, result.out) == (1, "")
    assert "newer Scarbook" in result.err
    assert "Upgrade" in result.err
    assert Path(gm.location).read_bytes() == before


HARMS = [
    "UPDATE combatants SET state = '{garbled'",
    "UPDATE combatants SET state = CAST(X'ff' AS TEXT)",
    "UPDATE table_state SET state = '[]'",
    "ALTER TABLE combatants DROP COLUMN state",
    "DROP TABLE combatants",
    "DELETE FROM timeline",
    f"UPDATE {tables.version.name} SET version = 0",
    f"UPDATE {tables.version.name} SET version = version + 1",
    f"ALTER TABLE {tables.version.name} RENAME COLUMN version TO other",
    "DROP TABLE snapshots",
    "ALTER TABLE snapshots DROP COLUMN state",
]


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("line", ["status", "hit thug3 legs", "undo"])
def test_damaged_projections_and_snapshots_mend_themselves(gm, harm, line):
    sound = copied(gm, "sound.scarbook")
    query(gm, harm)
    assert gm(line) == sound(line)
    assert gm.json("verify")["ok"]


def test_a_garbled_snapshot_is_passed_over_until_the_next_ruling_replaces_it(gm):
    before = gm("status", "branches")
    query(gm, "UPDATE snapshots SET state = '{garbled'")
    assert gm("status", "branches") == before
    gm("rest 1", "verify")


def test_projections_that_are_damaged_during_play_mend_themselves(gm):
    with gm.open() as campaign:
        before = campaign.status()
        query(gm, "DROP TABLE combatants")
        assert campaign.status() == before


def test_damage_met_inside_a_reader_is_mended_when_that_ends(gm):
    query(gm, "UPDATE combatants SET state = '{garbled'")
    with gm.open() as campaign:
        with pytest.raises(Refusal, match="have been rebuilt"), campaign.read():
            campaign.status()
        assert campaign.verify().ok


def test_a_callers_own_mistake_is_not_blamed_on_the_projections(gm):
    with gm.open() as campaign, pytest.raises(ValueError, match="days"), campaign.read():
        AddTag(who="mara", text="wet", days="many")


def test_after_closing_the_one_file_is_the_whole_campaign(gm):
    with gm.open() as onlooker:
        onlooker.status()
        gm("rest 1")
        assert copied(gm, "while-watched.scarbook").head() == gm.head()
    assert beside(gm) == ["test.scarbook"]


@needs_fork
def test_a_new_campaign_never_adopts_the_wal_of_one_that_was_moved(gm):
    Child(gm.location, "rest 1", killed_after_committing).wait()
    shutil.copy(f"{gm.location}-wal", "new.scarbook-wal")
    assert "new.scarbook-wal holds the last rulings" in gm.refused("backup new.scarbook")


@needs_fork
@pytest.mark.parametrize(
    ("file", "folder"),
    [(0o444, 0o755), (0o644, 0o555), (0o444, 0o555)],
    ids=["file", "folder", "both"],
)
def test_a_read_only_campaign_can_be_read_and_copied_but_not_changed(gm, file, folder):
    path, expected = Path(gm.location), {line: gm(line) for line in ("status", "verify", "log")}
    path.chmod(file)
    path.parent.chmod(folder)
    for line, out in expected.items():
        assert Child(path, line, without_privileges).wait().out == out
    assert Child(path, "backup copy.scarbook", without_privileges).wait().status == 0
    for line in ("rest 1", "undo", "rebuild"):
        result = Child(path, line, without_privileges).wait()
        assert (result.status, result.out) == (1, "")
        assert "is read-only. Make it and its folder writable" in result.err
    assert beside(gm) == ["test.scarbook"]
    path.chmod(0o644)
    path.parent.chmod(0o755)
    assert Child(path, "rest 1", without_privileges).wait().status == 0


@needs_fork
def test_rulings_in_a_wal_that_cannot_be_read_are_never_passed_over(gm):
    Path("disc").mkdir()
    Child(gm.location, "rest 1", killed_after_committing).wait()
    for end in ("", "-wal"):
        shutil.copy(gm.location + end, "disc")
    Path("disc").chmod(0o555)
    result = Child("disc/test.scarbook", "status", without_privileges).wait()
    Path("disc").chmod(0o755)
    assert result.status == 1
    assert "Copy both files" in result.err


@needs_fork
def test_a_closed_file_or_folder_is_named(gm):
    Path(gm.location).chmod(0)
    Path("shelf").chmod(0o555)
    assert "can't be opened" in Child(gm.location, "status", without_privileges).wait().err
    made = Child("shelf/new.scarbook", "init New", without_privileges).wait()
    assert "shelf/new.scarbook can't be made: Permission denied" in made.err


@needs_fork
@pytest.mark.parametrize("room", [20_000, 150_000, 400_000])
def test_a_full_disk_refuses_a_ruling_and_keeps_all_before_it(gm, room):
    Path("script").write_text(f"note {'x' * 3000}\n" * 100)
    before = len(versions(gm, "history.ruling_made"))
    result = Child(gm.location, "run script", with_room_for(room)).wait()
    assert result.status == 1
    assert "disk is full" in result.err
    assert "Free some space" in result.err
    assert gm.json("verify")["ok"]
    assert len(versions(gm, "history.ruling_made")) == before + result.out.count("#")
    gm("rest 1")


def test_a_file_that_cannot_grow_takes_rulings_again_once_it_can(gm):
    with gm.open() as campaign:

        def no_room(connection, _):
            connection.execute("PRAGMA max_page_count = 1").fetchall()

        engine = campaign.sitting.storage.database.engine
        event.listen(engine, "connect", no_room)
        with pytest.raises(Refusal, match="the disk is full"):
            for _ in range(100):
                last = campaign.verify()
                campaign.rule(Note(text="x" * 9000))
        assert campaign.verify() == last
        event.remove(engine, "connect", no_room)
        campaign.rule(Note(text="x" * 9000))
        assert campaign.verify().events == last.events + 2


@needs_fork
def test_a_campaign_on_a_disk_with_no_room_at_all_can_still_be_read(gm):
    assert Child(gm.location, "status", with_room_for(2000)).wait().out == gm("status")


@needs_fork
@pytest.mark.parametrize("line", ["init New", "import log log.jsonl", "backup shelf/new.scarbook"])
def test_a_full_disk_leaves_no_half_made_campaign(gm, line):
    gm("export log --out log.jsonl")
    location = gm.location if line.startswith("backup") else "shelf/new.scarbook"
    result = Child(location, line, with_room_for(60_000)).wait()
    assert result.status == 1
    assert result.err.startswith("shelf/new.scarbook")
    assert "disk is full" in result.err
    assert beside(gm) == ["test.scarbook"]


@needs_fork
def test_a_full_disk_keeps_the_export_that_was_there(gm):
    Path("log.jsonl").write_text("yesterday's")
    result = Child(gm.location, "export log --json --out log.jsonl", with_room_for(9000)).wait()
    assert result.status == 1
    assert "log.jsonl can't be written" in result.err
    assert Path("log.jsonl").read_text() == "yesterday's"
