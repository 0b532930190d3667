import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from scarbook.app.commands import Rest
from scarbook.app.storage import automatic_backups as files
from scarbook.app.storage import backup_keeper
from scarbook.app.storage.backup_keeper import BackupKeeper
from support.console import Opened
from support.gm import Gm, scarbook
from support.harm import copied, edit, tamper
from support.web import PATIENCE

EVENING = ("session start", "add Mara --pc", "hit mara arms", "session end")


@pytest.fixture(autouse=True)
def day(automatic_backups, monkeypatch):
    """Sets the day of March that it is. Unless a test says so, no backup is made by the clock."""
    monkeypatch.setattr(backup_keeper, "SECONDS_AFTER_A_CHANGE", 3600)

    def it_is(number):
        monkeypatch.setattr(files, "today", lambda: f"2026-03-{number:02}")

    it_is(14)
    return it_is


def play(gm, *lines, command="play"):
    result = gm.attempt(command, stdin="".join(f"{line}\n" for line in lines))
    assert result.status == 0
    return result


def backups(gm):
    return [Path(each["path"]) for each in gm.json("restore")["backups"]]


def heads(gm):
    return [each["holds"]["head"] for each in gm.json("restore")["backups"]]


@contextmanager
def kept(campaign):
    with closing(BackupKeeper(campaign.sitting.real)) as keeper:
        yield keeper


@pytest.mark.parametrize("way", ["one-shot", "run -", "play"])
def test_however_an_evening_is_typed_the_backup_has_all_of_it(location, way):
    gm = Gm.new(location)
    assert "no automatic backups yet" in gm("status", "restore")
    for lines in (EVENING, ("rest 1", "undo", "amend --yes 3 hit mara legs")):
        gm(*lines) if way == "one-shot" else play(gm, *lines, command=way)
        (backup,) = backups(gm)
        assert Gm(backup).json("verify") == gm.json("verify")
    assert backup.is_relative_to(os.environ["XDG_DATA_HOME"])
    assert backup.parent.stat().st_mode & 0o077 == 0
    assert f"{backup}\n" in gm("restore")


def test_a_backup_can_be_read_as_a_campaign_and_still_grows(gm):
    gm("add Mara")
    (backup,) = backups(gm)
    assert "Mara" in Gm(backup)("status")
    gm("add Jo")
    assert backups(gm) == [backup]
    assert Gm(backup).json("verify") == gm.json("verify")
    assert Gm(backup).json("status") == gm.json("status")


@pytest.mark.parametrize("by", ["tap", "api"])
def test_the_end_of_a_session_in_the_console_is_backed_up_before_it_is_answered(gm, by):
    with Opened(gm) as console, kept(console.campaign):
        for line in EVENING:
            assert backups(gm) == []
            console.tap(line=line) if by == "tap" else console.do(line)
        assert heads(gm) == [gm.head()]
        assert gm.json("sessions")["sessions"][0]["ended"]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_play_is_backed_up_as_it_goes_on(gm, monkeypatch, elsewhere):
    monkeypatch.setattr(backup_keeper, "SECONDS_AFTER_A_CHANGE", 0)
    if elsewhere:
        monkeypatch.setattr(backup_keeper, "SECONDS_BETWEEN_LOOKS", 0.01)
    saved, made, back_up = set(), threading.Condition(), files.back_up

    def watched(storage, tip):
        back_up(storage, tip)
        with made:
            saved.add(tip.hash)
            made.notify()

    monkeypatch.setattr(files, "back_up", watched)
    with gm.open() as ours, gm.open() as theirs, kept(ours) as keeper:
        keeper.start()
        for _ in range(2):
            (theirs if elsewhere else ours).rule(Rest(days=1))
            with made:
                assert made.wait_for(lambda: gm.head() in saved, PATIENCE)
            assert heads(gm) == [gm.head()]


def test_a_what_if_is_backed_up_only_once_it_is_kept(gm):
    gm("add Mara")
    real = gm.head()
    play(gm, "whatif", *EVENING[::3])
    assert gm.head() == real
    assert [each["holds"]["head"] for each in Gm("nothing").json("restore")["backups"]] == [real]
    play(gm, "whatif", "keep")
    assert heads(gm) == [gm.head()] != [real]


def test_the_last_seven_days_of_play_are_kept_and_nothing_else_is_touched(gm, day):
    gm("add Mara")
    (first,) = backups(gm)
    own, stale = first.with_stem("before the dragon"), first.with_name(".ab.scarbook-draft")
    shutil.copy(first, own)
    stale.touch()
    os.utime(stale, (0, 0))
    at_nightfall = []
    for number in range(15, 24):
        day(number)
        gm("rest 1")
        at_nightfall.insert(0, gm.head())
    day(24)
    play(gm, "status")
    assert [path.stem for path in backups(gm)] == [f"2026-03-{n}" for n in range(23, 16, -1)]
    assert heads(gm) == at_nightfall[:7]
    assert (own.exists(), stale.exists()) == (True, False)


def test_playing_on_from_an_older_copy_overwrites_no_backup(gm):
    gm("add Mara", "backup older", "add Jo")
    with_jo = gm.head()
    gm("restore --yes older")
    play(gm)
    assert heads(gm) == [with_jo]
    gm("add Sam", "rest 1")
    assert heads(gm) == [gm.head(), with_jo]


def test_a_ruined_backup_is_passed_over(gm):
    gm("add Mara")
    backups(gm)[0].write_text("Garbage. " * 999)
    gm("add Jo")
    assert "It can't be read" in gm("restore")
    head = gm.head()
    Path(gm.location).unlink()
    assert scarbook("restore", "--yes").status == 0
    assert gm.head() == head


def test_terminals_that_back_up_at_once_make_one_sound_backup(gm):
    with ThreadPoolExecutor(4) as pool:
        said = list(pool.map(lambda _: gm.attempt("rest 1").err, range(8)))
    assert said == [""] * 8
    (backup,) = backups(gm)
    assert Gm(backup).json("verify") == gm.json("verify")


def test_a_damaged_log_is_told_of_once_and_pushes_out_no_good_backup(gm, day):
    for number in range(1, 8):
        day(number)
        gm(f"add Mara{number}")
    before = heads(gm)
    day(8)
    tamper(gm, edit(2, "Mara", "Maya"))
    result = play(gm, "session start", "session end")
    assert result.err.count("automatic backup was not made. The log is damaged at event 2") == 1
    assert "#9" in result.out
    assert heads(gm) == before


def test_a_folder_that_cannot_be_made_does_not_stop_play(gm, monkeypatch):
    Path("a file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(Path("a file").absolute()))
    result = gm.attempt("rest 1")
    assert (result.status, "#1" in result.out) == (0, True)
    assert "automatic backup was not made" in result.err


@pytest.mark.parametrize("saved", [False, True])
def test_a_file_that_is_gone_is_told_of_only_if_the_backup_lacks_something(gm, saved):
    notices = []
    with gm.open() as campaign, kept(campaign) as keeper:
        campaign.sitting.storage.database.notify = notices.append
        campaign.rule(Rest(days=1))
        if saved:
            keeper.back_up()
        Path(gm.location).unlink()
    assert ["can't be reached" in each for each in notices] == ([] if saved else [True])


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


@pytest.mark.parametrize("name", ["Our Game.scarbook", "demo/ours.scarbook"])
def test_a_campaign_that_is_gone_is_offered_and_comes_back_under_its_name(name):
    gm = Gm.new(name)
    gm(*EVENING)
    whole = gm.json("verify")
    Path(name).unlink()
    assert "its latest backup: `restore`" in scarbook("status").err
    offer = scarbook("restore").out.splitlines()[-1]
    assert offer.startswith(f"The latest backup of {name} holds Test, up to ruling #4")
    assert not Path(name).exists()
    assert scarbook("restore", "--yes").status == 0
    assert gm.json("verify") == whole

    (backup,) = backups(gm)
    Path(name).unlink()
    assert scarbook("restore", backup).status == 0
    assert gm.json("verify") == whole


def test_a_campaign_that_cannot_be_opened_comes_back_and_a_sound_one_is_left(gm):
    gm("add Mara")
    head = gm.head()
    assert "backups" in gm.json("restore --yes")
    Path(gm.location).write_text("Garbage. " * 999)
    assert "is kept as" in scarbook("restore", "--yes").out
    assert gm.head() == head


def test_a_campaign_lost_from_another_folder_is_listed_and_not_brought_here(gm, monkeypatch):
    gm("add Mara")
    (backup,) = backups(gm)
    Path(gm.location).unlink()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert str(backup) in scarbook("restore", "--yes").out
    assert (list(Path().iterdir()), Path(gm.location).exists()) == ([], False)


def test_one_of_two_that_is_gone_is_pointed_to_and_a_renamed_one_is_not(gm):
    other = Gm.new("other.scarbook", seed=2)
    gm("add Mara")
    other("add Jo")
    Path(gm.location).rename("renamed.scarbook")
    Path(other.location).unlink()
    said = scarbook("restore", "--yes").out
    assert '`scarbook -c "other.scarbook" restore` brings it back' in said
    assert "test.scarbook is gone" not in said
    assert "Jo" in other("restore --yes", "status")
