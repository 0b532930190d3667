import datetime
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from scarbook.app.storage import automatic_backups
from scarbook.cli.commands import play as play_command
from support.gm import Gm, scarbook
from support.harm import copied, edit, tamper


@pytest.fixture(autouse=True)
def _wait_for_the_backup(monkeypatch):
    """The machine may be busy."""
    monkeypatch.setattr(play_command, "_SECONDS_FOR_THE_BACKUP", 120)


def play(gm, *lines):
    result = gm.attempt("play", stdin="".join(f"{line}\n" for line in lines))
    assert result.status == 0
    return result


def backups(gm):
    return [Path(each["path"]) for each in gm.json("restore")["backups"]]


def test_play_backs_up_the_campaign_as_it_found_it_once_a_day(location):
    gm = Gm.new(location)
    assert "no automatic backups yet" in gm("add Mara", "restore")
    at_the_start = gm.json("verify")
    assert play(gm, "rest 1").err == ""
    play(gm, "rest 1")

    (backup,) = backups(gm)
    assert backup.is_relative_to(os.environ["XDG_DATA_HOME"])
    assert backup.parent.stat().st_mode & 0o077 == 0
    assert Gm(backup).json("verify") == at_the_start
    assert f"{datetime.date.today()}" in gm("restore")
    assert str(backup) in gm("restore")


def test_seven_are_kept_and_nothing_else_is_touched(gm):
    play(gm)
    (today,) = backups(gm)
    for day in range(1, 10):
        shutil.copy(today, today.with_stem(f"2020-01-0{day}"))
    own, stale = today.with_stem("before the dragon"), today.with_name(".ab.scarbook-draft")
    today.rename(own)
    stale.touch()
    os.utime(stale, (time.time() - 10**6,) * 2)
    play(gm)
    assert [path.stem for path in backups(gm)] == [
        today.stem,
        *(f"2020-01-0{day}" for day in range(9, 3, -1)),
    ]
    assert (own.exists(), stale.exists()) == (True, False)


def test_a_damaged_log_is_told_of_and_pushes_out_no_good_backup(gm):
    gm("add Mara", "rest 1")
    play(gm)
    (today,) = backups(gm)
    for day in range(1, 8):
        shutil.copy(today, today.with_stem(f"2020-01-0{day}"))
    today.unlink()
    tamper(gm, edit(2, "Mara", "Maya"))
    result = play(gm, "rest 1")
    assert "automatic backup was not made. The log is damaged at event 2" in result.err
    assert "#3" in result.out
    assert len(backups(gm)) == 7


def test_a_folder_that_cannot_be_made_does_not_stop_play(gm, monkeypatch):
    Path("a file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(Path("a file").absolute()))
    result = play(gm, "rest 1")
    assert "automatic backup was not made" in result.err
    assert "#1" in result.out


def test_play_begins_and_ends_while_the_backup_is_still_at_work(gm, monkeypatch):
    pipe = os.pipe()
    endless = subprocess.Popen(["cat"], stdin=pipe[0], stderr=subprocess.PIPE, text=True)
    monkeypatch.setattr(automatic_backups, "_spawn", lambda *_: endless)
    monkeypatch.setattr(play_command, "_SECONDS_FOR_THE_BACKUP", 0)
    try:
        assert "#1" in play(gm, "rest 1").out
        assert endless.poll() is None
    finally:
        for end in pipe:
            os.close(end)


def test_each_campaign_lists_its_own_also_after_a_move(gm):
    other = Gm.new("other.scarbook", seed=2)
    play(gm)
    play(other)
    (ours,), (theirs,) = backups(gm), backups(other)
    assert ours != theirs
    moved = copied(gm, "moved.scarbook")
    assert backups(moved) == [ours]
    play(moved)
    assert len({path.parent for path in backups(moved)}) == 2


def test_a_campaign_that_is_lost_comes_back_from_its_automatic_backup(gm):
    gm("add Mara")
    head = gm.head()
    play(gm, "add Jo")
    Path(gm.location).unlink()
    backup = scarbook("restore").out.splitlines()[0].partition("MB  ")[2]
    assert scarbook("restore", backup).status == 0
    assert Gm("test.scarbook").head() == head
