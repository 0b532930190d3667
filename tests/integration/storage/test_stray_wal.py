"""After a kill a -wal lies beside the file. It is folded into that file, and into no other."""

import shutil
from pathlib import Path

import pytest

from support.child import Child, killed_after_committing, needs_fork, without_privileges
from support.gm import DATA, Gm
from support.harm import copied, played, query

pytestmark = needs_fork

KILLED_RELEASE = DATA / "releases" / "1.0.0" / "killed"
"""As 1.0.0 left them: a campaign with #3 and #4 in its -wal, a backup at #2, and a copy at #1."""


@pytest.fixture
def gm(tmp_path):
    return played(tmp_path / "shelf" / "test.scarbook")


@pytest.fixture
def released():
    shutil.copytree(KILLED_RELEASE, "old")
    return Gm("old/marsh.scarbook")


def crash(gm, line="rest 7"):
    assert Child(gm.location, line, killed_after_committing).wait().status < 0
    return Path(f"{gm.location}-wal").read_bytes()


def assert_opens_unharmed(gm, backup, wal):
    whole = Path(backup).read_bytes()
    Path(backup).replace(gm.location)
    result = gm.attempt("verify")
    assert result.status == 0, result.err
    assert "was left by another file that had this name" in result.err
    assert Path(gm.location).read_bytes() == whole
    (aside,) = Path(gm.location).parent.glob("*.stray-*")
    assert aside.name in result.err
    assert aside.read_bytes() == wal
    assert gm.attempt("rest 1").err == ""


def test_its_own_is_folded_in_without_a_word(gm):
    crash(gm)
    assert gm.attempt("verify").err == ""
    assert copied(gm, "alone.scarbook").json("status")["day"] == 7


def test_a_file_and_its_wal_may_move_together(gm):
    crash(gm)
    for end in ("", "-wal"):
        shutil.copy(gm.location + end, f"moved.scarbook{end}")
    assert Gm("moved.scarbook").json("status")["day"] == 7


def test_a_kill_halfway_through_folding_in_loses_nothing(gm):
    before = Path(gm.location).read_bytes()
    wal = crash(gm, f"note {'x' * 9000}")
    verdict, after = gm.json("verify"), Path(gm.location).read_bytes()
    for done in (4096, len(before) // 2 // 4096 * 4096, len(before), len(after)):
        Path(gm.location).write_bytes(after[:done] + before[done:])
        Path(f"{gm.location}-wal").write_bytes(wal)
        assert gm.json("verify") == verdict


def test_a_backup_is_not_given_it(gm):
    gm("backup backup")
    assert_opens_unharmed(gm, "backup", crash(gm))


def test_nor_is_an_older_copy(gm):
    copied(gm, "older")
    gm("undo")
    assert_opens_unharmed(gm, "older", crash(gm))


def test_nor_is_a_copy_that_was_played_on_another_laptop(gm):
    copied(gm, "laptop")("rest 1")
    assert_opens_unharmed(gm, "laptop", crash(gm))


def test_nor_is_another_campaign(gm):
    Gm.new("other", "underworld")
    assert_opens_unharmed(gm, "other", crash(gm))


def test_a_stray_one_in_a_read_only_folder_is_refused_and_not_read(gm):
    gm("backup backup")
    crash(gm)
    Path("backup").replace(gm.location)
    before = {path: path.read_bytes() for path in Path("shelf").iterdir()}
    Path("shelf").chmod(0o555)
    result = Child(gm.location, "status", without_privileges).wait()
    Path("shelf").chmod(0o755)
    assert result.status == 1
    assert "may be from another copy" in result.err
    assert {path: path.read_bytes() for path in Path("shelf").iterdir()} == before


def test_one_that_the_release_left_is_folded_in(released):
    assert copied(released, "before.scarbook").json("status")["ruling"] == 2
    result = released.attempt("log --last 1")
    assert ("Only in the -wal." in result.out, result.err) == (True, "")
    alone = copied(released, "after.scarbook")
    assert alone.json("verify")["ok"]
    assert alone.json("status")["ruling"] == 4


def test_one_that_the_release_left_is_not_given_to_an_older_copy(released):
    wal = Path("old/marsh.scarbook-wal").read_bytes()
    assert_opens_unharmed(released, "old/older-copy.scarbook", wal)


def test_nor_to_a_backup_whose_pages_lie_differently(released):
    Gm("old/backup.scarbook")("backup again")
    query(Gm("again"), "VACUUM")
    assert_opens_unharmed(released, "again", Path("old/marsh.scarbook-wal").read_bytes())


def test_a_backup_that_is_page_for_page_its_file_gets_the_rulings_back(released):
    Path("old/backup.scarbook").replace(released.location)
    assert released.json("verify")["ok"]
    assert released.json("status")["ruling"] == 4


def test_a_kill_at_the_first_ruling_after_an_upgrade_loses_nothing(released):
    released("status")
    crash(released)
    assert released.json("status")["day"] == 7


def test_nor_does_it_harm_a_backup_that_the_release_made(released):
    released("status")
    assert_opens_unharmed(released, "old/backup.scarbook", crash(released))
