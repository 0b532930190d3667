import json
import sqlite3
from pathlib import Path

import pytest

from scarbook.projections.sql import tables
from support.gm import Gm
from support.harm import edit, played, query, rehash, tamper, versions


@pytest.fixture
def gm(tmp_path):
    return played(tmp_path / "test.scarbook")


def failure(gm, options=""):
    """The verdict, which must be a failure that leaves the file as it was."""
    before = Path(gm.location).read_bytes()
    result = gm.attempt(f"verify --json {options}")
    verdict = json.loads(result.out)
    assert (result.status, verdict["ok"]) == (1, False)
    assert result.err.strip() == verdict["problem"]
    assert Path(gm.location).read_bytes() == before
    return verdict


def test_a_sound_campaign_gives_its_head(gm):
    verdict = gm.json("verify")
    assert (verdict["ok"], verdict["head"]) == (True, gm.head())
    assert verdict["events"] == len(versions(gm))
    assert gm.head() in gm("verify")


@pytest.mark.parametrize("statement", ["UPDATE events SET ruling = 1", "DELETE FROM events"])
def test_the_database_itself_refuses_to_change_an_event(gm, statement):
    with pytest.raises(sqlite3.IntegrityError, match="events never change"):
        query(gm, statement)


@pytest.mark.parametrize(
    "change",
    [
        "state = state || ' '",
        "state = X'ff00'",
        "topic = 'roster.died'",
        "topic = 'no.such_topic'",
        "topic_version = 2",
        "ruling = 99",
        "ruling = 'many'",
        "session = NULL",
        "recorded_at = '2020-01-01T00:00:00Z'",
        "hash = 'beef'",
        "originator_id = 'other'",
        "originator_version = 9999",
        "id = 9999",
    ],
)
def test_an_edit_to_any_column_names_its_event(gm, change):
    tamper(gm, f"UPDATE events SET {change} WHERE originator_version = 9")
    assert failure(gm)["first_bad_event"] == 9


@pytest.mark.parametrize("change", ["state = 'x'", "topic = 'x'", "topic_version = 7"])
def test_a_garbled_first_event_is_damage_and_not_a_newer_version(gm, change):
    tamper(gm, f"UPDATE events SET {change} WHERE originator_version = 1")
    assert failure(gm)["first_bad_event"] == 1


def test_every_deleted_row_is_named(tmp_path, gm):
    for version in versions(gm):
        gm = played(tmp_path / f"{version}.scarbook")
        tamper(gm, f"DELETE FROM events WHERE originator_version = {version}")
        assert failure(gm)["first_bad_event"] == version


@pytest.mark.parametrize("column", ["id", "originator_version"])
def test_two_rows_that_have_changed_places_are_caught(gm, column):
    tamper(
        gm,
        f"UPDATE events SET {column} = -{column} WHERE {column} IN (7, 8)",
        f"UPDATE events SET {column} = 15 + {column} WHERE {column} < 0",
    )
    assert failure(gm)["first_bad_event"] == 7


def test_a_tail_cut_anywhere_is_caught(tmp_path, gm):
    for version in versions(gm):
        gm = played(tmp_path / f"{version}.scarbook")
        tamper(gm, f"DELETE FROM events WHERE originator_version >= {version}")
        assert failure(gm)["first_bad_event"] == version


@pytest.mark.parametrize(
    ("topic", "facts_kept"), [("ruling_made", 0), ("ruling_made", 1), ("amended", 0)]
)
@pytest.mark.parametrize("line", ["status", "rest 1", "rebuild"])
def test_no_command_hides_a_cut_tail_or_appends_to_it(gm, topic, facts_kept, line):
    cut = versions(gm, f"history.{topic}")[-1] + facts_kept
    tamper(gm, f"DELETE FROM events WHERE originator_version >= {cut}")
    result = gm.attempt(line)
    assert result.status == 1
    assert f"damaged at event {cut}" in result.err
    assert failure(gm)["first_bad_event"] == cut


def test_only_an_old_head_catches_a_log_that_was_rehashed_whole(gm):
    old = gm.head()
    gm("rest 1")
    for typed in (old, old[:12].upper(), f"`{old}`"):
        assert gm.json(f"verify --head {typed}")["ok"]
    tamper(gm, edit(versions(gm, "%note%")[0], "was seen", "was slain"))
    rehash(gm)
    gm("rebuild")
    assert gm.json("verify")["ok"]
    assert "cut short or rewritten" in failure(gm, f"--head {old}")["problem"]


@pytest.mark.parametrize("typed", ["abc", '""', "not-a-hash-at-all", "a" * 65])
def test_a_head_that_is_no_hash_is_refused(gm, typed):
    assert "is not a head hash" in gm.refused(f"verify --head {typed}")


@pytest.mark.parametrize(
    ("topic", "old", "new", "problem"),
    [
        ("roster.combatant_added", '"name"', '"nom"', "not a valid roster.combatant_added"),
        ("history.ruling_made", '"title"', '"titel"', "its command is not a valid"),
        ("history.ruling_made", '"parent":0', '"parent":1', "ruling that is not in the log"),
    ],
)
def test_a_true_hash_does_not_excuse_nonsense(gm, topic, old, new, problem):
    version = versions(gm, topic)[0]
    tamper(gm, edit(version, old, new))
    rehash(gm)
    verdict = failure(gm)
    assert verdict["first_bad_event"] == version
    assert problem in verdict["problem"]


@pytest.mark.parametrize("table", tables.metadata.tables)
@pytest.mark.parametrize("harm", ["DELETE FROM {}", "DROP TABLE {}"])
def test_each_projection_is_held_against_a_fresh_replay(gm, table, harm):
    gm("prepare Den thug1", "group Gang thug1")
    if table == "game_files":
        gm = Gm.new(Path("file.scarbook"), "cairn")
        Path("house.toml").write_text(gm("games show") + "# Ours.")
        gm("rule --file house.toml")
    assert query(gm, f"SELECT * FROM {table}")
    query(gm, harm.format(table))
    verdict = failure(gm)
    assert verdict["first_bad_event"] is None
    assert f"stored in {table}. To make those tables again: `rebuild`" in verdict["problem"]
    gm("rebuild", "verify")


@pytest.mark.parametrize(
    ("table", "harm"),
    [
        ("combatants", "UPDATE combatants SET state = replace(state, 'Thug 3', 'Thug 4')"),
        ("combatants", "UPDATE combatants SET state = CAST(X'ff' AS TEXT)"),
        ("snapshots", "UPDATE snapshots SET state = '{}'"),
        ("snapshots", "DROP TABLE snapshots"),
        ("snapshots", "ALTER TABLE snapshots DROP COLUMN hash"),
    ],
)
def test_a_changed_state_or_snapshot_is_reported_and_left_for_rebuild(gm, table, harm):
    query(gm, harm)
    assert f"stored in {table}. To make those tables again: `rebuild`" in failure(gm)["problem"]
    gm("rebuild", "verify")


def test_an_index_that_disagrees_with_its_table_is_caught(gm):
    with sqlite3.connect(gm.location) as connection:
        connection.executescript(
            "CREATE INDEX extra ON events (topic); PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = replace(sql, 'topic', 'hash') WHERE name = 'extra';"
        )
    connection.close()
    assert "missing from index extra" in failure(gm)["problem"]
