import errno
import json
import os
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest

from scarbook.app import Campaign, Refusal
from scarbook.app.commands import Rest
from scarbook.store.sqlite import drafts
from support.child import Child, killed_after_committing, needs_fork, with_room_for
from support.gm import Gm, scarbook
from support.harm import edit, long_reader, played, tamper


@pytest.fixture
def gm(tmp_path):
    """A campaign that is one ruling ahead of `backup.scarbook`."""
    gm = played(tmp_path / "shelf" / "test.scarbook")
    gm("backup backup.scarbook", "rest 7")
    return gm


@pytest.fixture
def backup():
    return Gm("backup.scarbook")


def shelf():
    return {path.name: path.read_bytes() for path in Path("shelf").iterdir()}


def test_the_backup_takes_the_campaigns_place_and_nothing_is_deleted(gm, backup):
    present, untouched = gm.json("verify"), Path(backup.location).read_bytes()
    made = gm.json("restore --yes backup.scarbook")

    assert gm.json("verify") == backup.json("verify")
    assert Path(backup.location).read_bytes() == untouched
    assert Gm(made["set_aside"]).json("verify") == present
    assert sorted(shelf()) == ["test.scarbook", Path(made["set_aside"]).name]
    assert (made["restored"]["head"], made["replaced"]["head"]) == (gm.head(), present["head"])
    assert made["replaced"]["last_ruling"] == made["restored"]["last_ruling"] + 1


def test_restoring_what_was_set_aside_goes_back(gm):
    present = gm.head()
    aside = gm.json("restore --yes backup.scarbook")["set_aside"]
    assert "is kept as" in gm(f'restore --yes "{aside}"')
    assert gm.head() == present
    assert len(shelf()) == 3


def test_without_yes_or_a_terminal_it_compares_the_two_and_changes_nothing(gm):
    before = shelf()
    said = gm.refused("restore backup.scarbook")
    assert "The backup is sound: Test, up to ruling #12" in said
    assert "as it is now: Test, up to ruling #13" in said
    assert "To restore it, add --yes." in said
    assert shelf() == before


def test_another_campaign_is_named_as_one(gm):
    Gm.new("other.scarbook", "underworld")
    assert "two different campaigns" in gm.refused("restore other.scarbook")
    assert "another campaign, is kept" in gm("restore --yes other.scarbook")


@pytest.mark.parametrize(
    "harm",
    [
        lambda backup: tamper(backup, edit(5, "Zo", "Jo")),
        lambda backup: Path(backup.location).write_bytes(Path(backup.location).read_bytes()[:9000]),
        lambda backup: Path(backup.location).write_text("Not a campaign. " * 99),
    ],
)
def test_an_unsound_backup_is_refused(gm, backup, harm):
    before = shelf()
    harm(backup)
    assert "That backup is not sound" in gm.refused("restore --yes backup.scarbook")
    assert shelf() == before


def test_no_file_a_folder_and_the_campaign_itself_are_refused(gm):
    assert "no backup at nothing" in gm.refused("restore --yes nothing")
    assert "no backup at shelf" in gm.refused("restore --yes shelf")
    assert "the campaign itself" in gm.refused("restore --yes shelf/test.scarbook")
    assert "is a folder" in Gm("shelf").attempt("restore --yes backup.scarbook").err


@pytest.mark.parametrize("wreck", [b"", b"Garbage. " * 999, None])
def test_a_campaign_that_is_empty_ruined_or_missing_is_restored(gm, backup, wreck):
    path = Path(gm.location)
    path.unlink() if wreck is None else path.write_bytes(wreck)
    made = gm.json("restore --yes backup.scarbook")
    assert gm.head() == backup.head()
    assert made["replaced"] is None
    assert (made["set_aside"] and Path(made["set_aside"]).read_bytes()) == wreck


@needs_fork
def test_what_a_crash_left_stays_with_the_file_that_is_set_aside(gm, backup):
    Child(gm.location, "rest 100", killed_after_committing).wait()
    aside = gm.json("restore --yes backup.scarbook")["set_aside"]
    assert gm.json("verify") == backup.json("verify")
    assert Gm(aside).json("status")["day"] == 107


def test_so_do_rulings_that_a_reader_keeps_in_the_wal(gm, backup):
    with long_reader(gm):
        gm("rest 100")
        aside = gm.json("restore --yes backup.scarbook")["set_aside"]
    assert gm.json("verify") == backup.json("verify")
    assert Gm(aside).json("status")["day"] == 107


@needs_fork
def test_a_full_disk_leaves_the_campaign_as_it_was(gm):
    before = shelf()
    result = Child(gm.location, "restore --yes backup.scarbook", with_room_for(60_000)).wait()
    assert (result.status, "disk is full" in result.err) == (1, True)
    assert shelf() == before


def without_hard_links(patch):
    def link(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    patch.setattr(os, "link", link)


@needs_fork
@pytest.mark.parametrize("on_a_stick", [False, True])
def test_a_kill_at_any_step_leaves_a_campaign_under_the_name(gm, backup, monkeypatch, on_a_stick):
    if on_a_stick:
        without_hard_links(monkeypatch)
    old, new, found = gm.head(), backup.head(), set()

    def killed_before(step):
        steps = count()

        def counted(act):
            def step_or_die(*arguments, **options):
                if next(steps) == step:
                    os.kill(os.getpid(), signal.SIGKILL)
                return act(*arguments, **options)

            return step_or_die

        for name in ("link", "rename", "replace", "fsync"):
            setattr(os, name, counted(getattr(os, name)))

    for step in count():
        each = Gm(shutil.copytree("shelf", Path(f"try{step}").absolute()) / "test.scarbook")
        ended = Child(
            each.location, "restore --yes backup.scarbook", lambda step=step: killed_before(step)
        ).wait()
        found.add(head := each.json("verify")["head"])
        if head == new:
            (aside,) = Path(f"try{step}").glob("*before-restore*")
            assert Gm(aside).json("verify")["head"] == old
        if ended.status == 0:
            break
    assert found == {old, new}


def test_a_file_that_was_set_aside_is_pointed_to_when_the_name_is_empty(gm, monkeypatch):
    head = gm.head()
    monkeypatch.chdir("shelf")
    for day in ("2026-01-01-120000", "2026-03-14-213509"):
        shutil.copy("test.scarbook", f"test.scarbook.before-restore-{day}")
    Path("test.scarbook").unlink()
    way = ["-c", "test.scarbook", "restore", "test.scarbook.before-restore-2026-03-14-213509"]
    for said in (scarbook("status").err, scarbook("-c", "test.scarbook", "status").err):
        assert "`scarbook {} {} {} {}`".format(*way) in said
    assert scarbook(*way).status == 0
    assert gm.head() == head


def in_use(patch, times):
    """As on Windows, while another program has the file open."""
    tries, replace = count(), os.replace

    def refusing(*paths):
        if next(tries) < times:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    patch.setattr(os, "replace", refusing)


@pytest.mark.parametrize("on_a_stick", [False, True])
def test_a_file_in_use_is_tried_again(gm, backup, monkeypatch, on_a_stick):
    if on_a_stick:
        without_hard_links(monkeypatch)
    present = gm.head()
    in_use(monkeypatch, 3)
    aside = gm.json("restore --yes backup.scarbook")["set_aside"]
    assert (gm.head(), Gm(aside).head()) == (backup.head(), present)
    assert len(shelf()) == 2


def test_a_file_that_stays_in_use_is_left_as_it_is(gm, monkeypatch):
    before = shelf()
    monkeypatch.setattr(drafts, "TRIES_WHILE_IN_USE", 3)
    in_use(monkeypatch, 3)
    assert "is in use by another program" in gm.refused("restore --yes backup.scarbook")
    assert shelf() == before


def test_the_campaign_is_found_in_a_folder_that_holds_its_backup_too(gm, backup):
    shutil.move(gm.location, "mine.scarbook")
    assert scarbook("restore", "--yes", "backup.scarbook").status == 0
    assert Gm("mine.scarbook").head() == backup.head()


def test_in_an_empty_folder_the_file_is_named_after_the_campaign(gm, backup, monkeypatch):
    head = backup.head()
    Path("empty").mkdir()
    monkeypatch.chdir("empty")
    assert scarbook("restore", "../backup.scarbook").status == 0
    assert Gm("test.scarbook").head() == head


def test_a_link_to_the_campaign_leads_to_the_restored_file(gm, backup):
    Path("link").symlink_to(gm.location)
    Gm("link")("restore --yes backup.scarbook")
    assert Path("link").is_symlink()
    assert gm.head() == backup.head()


def test_play_goes_on_after_a_restore_at_the_prompt(gm):
    result = gm.attempt("play --json", stdin="restore --yes backup.scarbook\nrest 1\nstatus\n")
    assert "Play goes on in the copy" not in result.err
    assert json.loads(result.out.splitlines()[-1])["day"] == 1


def test_a_program_can_restore_and_an_open_campaign_is_told(gm, backup):
    notices = []
    with Campaign.open(gm.location, notify=notices.append) as campaign:
        with pytest.raises(Refusal, match="Nothing was restored"):
            Campaign.restore(backup.location, gm.location, confirm=lambda plan: False)
        assert Campaign.restore(backup.location, gm.location).same_campaign
        campaign.rule(Rest(days=1))
        assert campaign.status().day == 1
    assert len(notices) == 1


def test_a_campaign_in_postgresql_is_never_replaced(gm, postgres):
    there = Gm.new(postgres.new_campaign())
    said = there.refused("restore --yes backup.scarbook")
    assert "import log" in said
    assert postgres.password not in said
