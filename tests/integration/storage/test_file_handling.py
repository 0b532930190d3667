"""A campaign's file is copied, moved, deleted and replaced while it is open."""

import logging
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from scarbook.app import Campaign, Refusal, Unconfirmed
from scarbook.app.commands import Note, Rest
from scarbook.app.reading.watching import Watcher
from scarbook.store.sqlite.campaign_file import CampaignFile
from support.child import Child, needs_fork, with_room_for
from support.gm import Gm
from support.harm import copied, long_reader, played
from support.web import Served, words


@pytest.fixture
def gm(tmp_path):
    return played(tmp_path / "shelf" / "test.scarbook")


@pytest.fixture
def notices():
    return []


@pytest.fixture
def campaign(gm, notices):
    with Campaign.open(gm.location, notify=notices.append) as campaign:
        yield campaign


def day_in_the_file_alone(path):
    alone = Gm(shutil.copy(path, "alone.scarbook"))
    assert alone.json("verify")["ok"]
    return alone.json("status")["day"]


def move_into_place(source, target):
    Path(shutil.copy(source, "arriving")).replace(target)


REPLACEMENTS = pytest.mark.parametrize("put", [move_into_place, shutil.copyfile])


def test_the_one_file_holds_each_ruling_as_soon_as_it_is_made(gm, campaign, notices):
    for day in (1, 2, 3):
        campaign.rule(Rest(days=1))
        assert os.listdir("shelf") == ["test.scarbook"]  # noqa: PTH208
        assert day_in_the_file_alone(gm.location) == day
    assert notices == []


def test_it_does_so_also_while_another_program_has_the_file_open(gm, campaign, notices):
    with closing(sqlite3.connect(gm.location)) as idle:
        idle.execute("SELECT count(*) FROM events").fetchall()
        campaign.rule(Rest(days=1))
        assert day_in_the_file_alone(gm.location) == 1
    assert notices == []


def test_a_listing_that_is_left_half_read_keeps_nothing_out_of_the_file(gm, campaign, notices):
    with campaign.sitting.storage.reading() as work:
        half_read = work.connection.exec_driver_sql("SELECT * FROM events")
        next(half_read)
    campaign.rule(Rest(days=1))
    assert (day_in_the_file_alone(gm.location), notices) == (1, [])


def test_a_long_reader_is_told_of_and_so_is_its_end(gm, campaign, notices):
    with long_reader(gm):
        campaign.rule(Rest(days=1))
        campaign.rule(Rest(days=1))
        assert campaign.status().day == 2
        assert len(notices) == 2
        assert "stored in test.scarbook-wal, and not yet in" in notices[1]
        assert "still reading" in notices[1]
        assert "keep the two files together" in gm.attempt("rest 1").err
    campaign.status()
    assert notices[2:] == [f"{gm.location} holds the whole campaign again."]
    assert day_in_the_file_alone(gm.location) == 3


@pytest.mark.parametrize("copying", ["backup", "export"])
def test_a_backup_or_an_export_is_no_long_reader(gm, campaign, notices, copying):
    events, rulings = campaign.verify().events, []

    def rule_meanwhile(*_):
        rulings.append(Gm(gm.location).attempt("rest 1"))

    if copying == "backup":
        assert campaign.backup("copy.scarbook", progress=rule_meanwhile).events == events
    else:
        assert len(list(campaign.export_log(progress=rule_meanwhile))) == 1 + events
    assert {(each.status, each.err) for each in rulings} == {(0, "")}


@needs_fork
def test_a_full_disk_that_leaves_a_ruling_in_the_wal_is_told_of_until_it_is_mended(gm):
    gm(*[f"note {'x' * 9000}"] * 10)
    no_room = with_room_for(Path(gm.location).stat().st_size)
    for line in (f"note {'y' * 9000}", "status"):
        result = Child(gm.location, line, no_room).wait()
        assert result.status == 0
        assert result.err.count("stored in test.scarbook-wal") == 1
        assert "Free some space, and run `status`" in result.err
    assert gm.attempt("status").err == ""
    assert "yyy" in copied(gm, "alone.scarbook")("log --last 1")


@pytest.mark.parametrize("gone", [lambda path: path.rename("elsewhere"), Path.unlink])
def test_a_file_that_has_gone_is_refused_and_not_made_again(gm, campaign, gone):
    campaign.rule(Rest(days=1))
    kept = Path(gm.location).read_bytes()
    gone(Path(gm.location))
    for use in (lambda: campaign.rule(Rest(days=1)), campaign.status, campaign.undo):
        with pytest.raises(Refusal, match="moved or deleted, so nothing was stored"):
            use()
    assert list(Path("shelf").iterdir()) == []
    Path(gm.location).write_bytes(kept)
    campaign.rule(Rest(days=1))
    assert day_in_the_file_alone(gm.location) == 2


@REPLACEMENTS
def test_play_goes_on_in_an_older_copy_that_takes_the_files_place(gm, campaign, notices, put):
    older = copied(gm, "older.scarbook")
    # As many events, so that only their hashes tell the copies apart.
    older("rest 10")
    campaign.rule(Rest(days=1))
    put(older.location, gm.location)
    campaign.rule(Rest(days=100))
    (notice,) = notices
    assert "has been replaced" in notice
    assert "lacks the latest rulings" in notice
    assert campaign.status().day == day_in_the_file_alone(gm.location) == 110


def test_play_goes_on_in_a_later_copy_too(gm, campaign, notices):
    later = copied(gm, "later.scarbook")
    later("rest 10")
    move_into_place(later.location, gm.location)
    assert campaign.status().day == 10
    (notice,) = notices
    assert "has every ruling so far" in notice


def test_another_terminals_rulings_are_no_replacement(gm, campaign, notices):
    gm("rest 1", "undo", "rebuild", "rest 2")
    assert (campaign.status().day, notices) == (2, [])


def test_notices_are_logged_if_no_one_asks_for_them(gm, caplog):
    with gm.open() as campaign, caplog.at_level(logging.WARNING, "scarbook"):
        move_into_place(gm.location, gm.location)
        campaign.status()
    assert "has been replaced" in caplog.text


@REPLACEMENTS
def test_another_campaign_in_the_files_place_is_refused_untouched(gm, campaign, put):
    other = Gm.new("other.scarbook", "underworld")
    put(other.location, gm.location)
    for _ in range(2):
        with pytest.raises(Refusal, match="replaced by another campaign"):
            campaign.rule(Rest(days=1))
    assert Path(gm.location).read_bytes() == Path(other.location).read_bytes()


@pytest.mark.parametrize(
    "put", [move_into_place, shutil.copyfile, lambda _, path: Path(path).rename("elsewhere")]
)
def test_a_file_that_goes_in_the_middle_of_a_ruling_is_not_written_to(gm, campaign, put):
    older = copied(gm, "older.scarbook")
    campaign.rule(Rest(days=1))
    with (
        pytest.raises(Refusal, match="just now, so nothing was stored"),
        campaign.sitting.storage.writing(),
    ):
        campaign.rule(Rest(days=1))
        put(older.location, gm.location)
    if Path("elsewhere").exists():
        assert day_in_the_file_alone("elsewhere") == 1
    else:
        assert gm.json("verify") == older.json("verify")


def test_a_file_that_goes_during_the_commit_is_unconfirmed(gm, campaign, monkeypatch):
    fold_in = CampaignFile._fold_in

    def moved_first(*arguments):
        Path(gm.location).rename("elsewhere")
        return fold_in(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(CampaignFile, "_fold_in", moved_first)
        with pytest.raises(Unconfirmed, match="may or may not hold it"):
            campaign.rule(Rest(days=1))
    assert day_in_the_file_alone("elsewhere") == 1


@REPLACEMENTS
def test_a_reader_of_the_old_file_does_no_harm_to_the_new(gm, campaign, put):
    other = copied(gm, "other.scarbook")
    other(*[f"note {'x' * 9000}"] * 5)
    with campaign.read():
        assert "not yet in" in gm.attempt("rest 1").err
        put(other.location, gm.location)
    assert gm.json("verify") == other.json("verify")


def test_a_larger_file_is_played_while_the_one_that_it_replaced_is_still_read(gm):
    larger = copied(gm, "larger.scarbook")
    larger(*[f"note {'x' * 9000}"] * 5)
    with closing(sqlite3.connect(gm.location, isolation_level=None)) as reader:
        reader.execute("SELECT count(*) FROM events").fetchall()
        gm("rest 1")
        reader.executescript("BEGIN; SELECT count(*) FROM events")
        move_into_place(larger.location, gm.location)
        result = gm.attempt("rest 5")
        assert (result.status, result.err) == (0, "")
    assert day_in_the_file_alone(gm.location) == 5


def test_an_export_is_refused_if_the_file_is_replaced_under_it(gm, campaign):
    older = copied(gm, "older.scarbook")
    campaign.rule(Note(text="Later."))
    log = campaign.export_log()
    move_into_place(older.location, gm.location)
    with pytest.raises(Refusal, match="replaced by another copy"):
        list(log)


def test_a_link_to_a_campaign_is_as_good_as_its_name(gm):
    Path("link.scarbook").symlink_to(gm.location)
    with long_reader(gm):
        assert "test.scarbook-wal" in Gm("link.scarbook").attempt("rest 1").err
    assert day_in_the_file_alone(gm.location) == 1


def test_a_quiet_file_is_watched_without_being_opened(gm, campaign):
    watcher, opened = Watcher(campaign.sitting.storage), []
    event.listen(
        campaign.sitting.storage.database.engine, "connect", lambda *_: opened.append(True)
    )
    an_hour_ago = (time.time() - 3600,) * 2
    os.utime(gm.location, an_hour_ago)
    assert {watcher.head() for _ in range(5)} == {gm.head()}
    assert len(opened) == 1

    other = copied(gm, "other.scarbook")
    other("rest 1")
    os.utime(other.location, an_hour_ago)
    shutil.copy2(other.location, gm.location)
    assert watcher.head() == other.head()


def test_the_table_view_follows_whatever_file_has_the_name(gm):
    other = copied(gm, "other.scarbook")
    other("add Newcomer --pc")
    with Served(gm) as served:
        assert "Newcomer" not in words(served.get("/"))
        Path(gm.location).rename("elsewhere")
        assert served.get("/").status_code == 503
        move_into_place(other.location, gm.location)
        assert "Newcomer" in words(served.get("/"))


@pytest.mark.parametrize("command", ["import roster", "import log", "run"])
@pytest.mark.parametrize("name", ["shelf/test.scarbook", "link", "shelf/test.scarbook-shm"])
def test_the_campaigns_own_file_is_refused_unread(gm, monkeypatch, command, name):
    Path("link").symlink_to(gm.location)
    with long_reader(gm), monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda *_: pytest.fail("A file was opened"))
        result = gm.attempt(f"{command} {name}")
    assert result.status == 1
    assert "the campaign's own database, so it was not read" in result.err
