"""What the store promises, on each database."""

import sys
from contextlib import closing

import pytest
from eventsourcing.persistence import IntegrityError
from sqlalchemy import func, select

from scarbook.app import Campaign, Refusal
from scarbook.app.chopwood import SetDrawback
from scarbook.app.commands import Note, Rest
from scarbook.app.games import find_game
from scarbook.domain.history.revisions import StoredCommand
from scarbook.domain.shared.rest import DaysPassed
from scarbook.projections.sql import projector, tables
from scarbook.store.errors import Damaged
from scarbook.store.locations import creating_database, open_database
from scarbook.store.log import schema
from scarbook.store.log.application import SNAPSHOT_EVERY, STREAM, EventLog
from scarbook.store.log.chain import Row
from scarbook.store.log.recorder import ChainRecorder, StoredRow
from scarbook.store.log.schema import create_log
from scarbook.store.log.upcasters import UPCASTERS
from support.gm import Gm


@pytest.fixture
def gm(location):
    gm = Gm.new(location)
    gm("add Mara")
    return gm


@pytest.fixture
def database(gm):
    with closing(open_database(gm.location)) as database:
        yield database


def everything(database):
    with database.transaction(write=False) as connection:
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in (*schema.metadata.sorted_tables, *tables.metadata.sorted_tables)
        }


def stored(version, topic="table.days_passed"):
    return StoredRow.of(STREAM, Row(version, topic, 1, None, None, "", b'{"days":1}'))


@pytest.mark.parametrize("steps", [[2], [1, 3], [0], [1, 1]])
def test_a_hole_or_a_repeat_in_the_sequence_is_refused_whole(database, steps):
    recorder, before = ChainRecorder(database), everything(database)
    with pytest.raises(IntegrityError):
        recorder.insert_events([stored(recorder.tip(STREAM).version + step) for step in steps])
    assert everything(database) == before


@pytest.mark.parametrize("change", ["UPDATE events SET topic = 'x'", "DELETE FROM events"])
def test_the_database_itself_refuses_to_change_an_event(database, change):
    before = everything(database)
    with (
        pytest.raises(Refusal, match="events never change"),
        database.transaction(write=True) as connection,
    ):
        connection.exec_driver_sql(change)
    assert everything(database) == before


@pytest.mark.parametrize("failure", [RuntimeError, KeyboardInterrupt])
def test_a_failure_at_the_end_of_a_ruling_leaves_neither_events_nor_projections(
    gm, database, monkeypatch, failure
):
    before, project = everything(database), projector.project

    def project_then_fail(connection, *arguments, **options):
        project(connection, *arguments, **options)
        assert connection.scalar(select(func.count()).select_from(tables.timeline)) == 2
        raise failure

    with gm.open() as campaign:
        with monkeypatch.context() as patch, pytest.raises(failure):
            patch.setattr(projector, "project", project_then_fail)
            campaign.rule(Rest(days=9))
        assert everything(database) == before
        assert campaign.rule(Rest(days=1)).ruling == 2
        assert campaign.verify().ok


def test_a_creation_that_fails_leaves_the_place_free(location):
    with pytest.raises(ZeroDivisionError), creating_database(location) as database:
        create_log(database)
        raise ZeroDivisionError
    with pytest.raises(Refusal, match="There is no campaign"):
        open_database(location)
    Gm.new(location)


def test_a_campaign_cannot_be_opened_until_it_is_whole(location):
    with creating_database(location) as database:
        create_log(database)
        with pytest.raises(Refusal, match="There is no campaign"):
            open_database(location)


def test_creating_never_overwrites(gm, database):
    before = everything(database)
    with pytest.raises(Refusal, match="already exists"):
        Campaign.create(gm.location, "Another")
    assert everything(database) == before


def test_a_ruling_made_inside_another_campaigns_transaction_lands_in_its_own(gm, database):
    other, before = Gm.new(f"{gm.location}-other"), everything(database)
    with pytest.raises(ZeroDivisionError), database.transaction(write=True):
        ChainRecorder(database).insert_events([stored(len(before["events"]) + 1)])
        other("add Jo")
        raise ZeroDivisionError
    assert everything(database) == before
    assert [each["name"] for each in other.json("status")["combatants"]] == ["Jo"]


def test_two_campaigns_open_at_once_never_mix(gm):
    with gm.open() as one, Campaign.create(f"{gm.location}-other", "Other") as other:
        for turn in range(8):  # Enough for psycopg to prepare its statements.
            one.rule(Note(text=f"one {turn}"))
            other.rule(Note(text=f"other {turn}"))
        for campaign, mine, theirs in ((one, "one", "other"), (other, "other", "one")):
            log = "".join(campaign.export_log())
            assert (f"{mine} 7" in log, f"{theirs} 7" in log) == (True, False)
            assert campaign.verify().ok


def test_a_reader_sees_one_moment_while_others_write(gm):
    with gm.open() as campaign, campaign.read() as reader:
        gm("add Jo", "kill mara")
        assert [(each.name, each.alive) for each in reader.status(all=True).combatants] == [
            ("Mara", True)
        ]


@pytest.mark.parametrize("prefix", ["", "EVENTLOG_"])
def test_eventsourcings_settings_in_the_environment_change_nothing(location, monkeypatch, prefix):
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "MAPPER_TOPIC": "no.such:Mapper",
        "TRANSCODER_TOPIC": "no.such:Transcoder",
        "COMPRESSOR_TOPIC": "zlib",
        "CIPHER_KEY": "not a key",
        "IS_SNAPSHOTTING_ENABLED": "n",
        "AGGREGATE_CACHE_MAXSIZE": "many",
    }
    with monkeypatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(prefix + name, value)
        gm = Gm.new(location)
        gm("add Mara")
    assert gm.who("mara")["alive"]
    assert gm.json("verify")["ok"]


def load(database, monkeypatch):
    """The aggregate as a new process gets it, and how many events that takes."""
    log, decoded = EventLog(database, find_game("chopwood").codec), []
    to_domain_event = log.mapper.to_domain_event
    monkeypatch.setattr(
        log.mapper, "to_domain_event", lambda each: decoded.append(each) or to_domain_event(each)
    )
    with database.transaction(write=False):
        return log.history(log.tip()), len(decoded)


def test_a_snapshot_saves_reading_the_log(gm, database, monkeypatch):
    gm(f"add Thug --count {SNAPSHOT_EVERY}", "rest 1")
    history, events_read = load(database, monkeypatch)
    assert history.version > SNAPSHOT_EVERY
    assert (history.last_ruling, events_read) == (3, 2)


@pytest.mark.parametrize(
    "harm",
    [
        {"state": b"garbage"},
        {"state": b'{"id":"campaign","version":1,"name":"Wrong","system":"chopwood","seed":1}'},
        {"originator_version": 2},
        {"originator_version": 999},
        {"topic": "snapshot.history.0"},
    ],
)
def test_a_bad_snapshot_is_passed_over(gm, database, monkeypatch, harm):
    gm("rest 1", "rebuild")
    sound, events_read = load(database, monkeypatch)
    assert events_read == 0
    with database.transaction(write=True) as connection:
        connection.execute(schema.snapshots.update().values(**harm))
    assert load(database, monkeypatch) == (sound, sound.version)


@pytest.fixture
def newer(monkeypatch):
    """Makes a message two versions newer, in which days count as weeks and then one more."""

    def upgrade(cls):
        now, steps = (
            cls.version,
            [
                lambda old: {"weeks": old["days"]},
                lambda old: {"days": old["weeks"] * 7 + 1},
            ],
        )
        monkeypatch.setattr(cls, "version", now + 2)
        for version, step in enumerate(steps, now):
            monkeypatch.setitem(UPCASTERS, (cls.topic, version), step)

    return upgrade


def test_an_older_event_is_upcast_and_its_stored_bytes_stay(gm, database, newer):
    gm("rest 2")
    events = everything(database)["events"]
    newer(DaysPassed)
    gm("rebuild")
    assert everything(database)["events"] == events
    gm("rest 2")
    assert gm.json("status")["day"] - gm.json("status --at 1")["day"] == 15 + 2
    assert gm.json("verify")["ok"]


def test_an_older_command_is_upcast_when_an_amendment_decides_it_again(gm, newer):
    gm("rest 2")
    assert gm.json("strike --dry-run 1")["rules_changed"] == []
    newer(Rest)
    # Read as 15 days, it no longer gives the 2 that were recorded.
    assert gm.json("strike --dry-run 1")["rules_changed"] == [2]
    assert find_game("chopwood").codec.decode_command(
        StoredCommand(topic=Rest.topic, version=1, fields={"days": 2})
    ) == (Rest(days=15))


def test_an_event_with_no_upcaster_is_refused_rather_than_misread(gm, database, newer):
    gm("rest 2")
    newer(DaysPassed)
    del UPCASTERS[DaysPassed.topic, 2]
    with pytest.raises(Damaged, match=r"not a valid table\.days_passed"), gm.open() as campaign:
        campaign.rebuild()


@pytest.mark.parametrize("topic", ["bystander:Event", "bystander.event"])
def test_an_unknown_topic_is_refused_by_name_and_never_imported(
    gm, database, tmp_path, monkeypatch, topic
):
    (tmp_path / "bystander.py").write_text("class Event: ...")
    monkeypatch.syspath_prepend(tmp_path)
    recorder = ChainRecorder(database)
    recorder.insert_events([stored(recorder.tip(STREAM).version + 1, topic)])
    result = gm.attempt("status")
    assert result.status == 1
    assert topic in result.err
    with pytest.raises(Refusal, match="newer Scarbook"):
        find_game("chopwood").codec.decode_command(StoredCommand(topic=topic, version=1, fields={}))
    assert "bystander" not in sys.modules


def test_a_nul_or_any_other_character_in_a_note_is_kept(gm):
    text = "before\0after \\u0000 %s :name 🐊"
    with gm.open() as campaign:
        campaign.rule(Note(text=text), note=text, typed=text)
        campaign.rebuild()
        with campaign.read() as reader:
            ruling = list(reader.log())[-1]
        assert (ruling.note, ruling.typed) == (text, text)
        assert campaign.verify().ok


def test_a_nul_in_a_projection_is_kept(gm):
    gm("hit mara arms no-save")
    with gm.open() as campaign:
        campaign.rule(SetDrawback(who="mara", part="arms", drawback="a\0b"))
    assert gm.json("injuries")["injuries"][0]["drawback"] == "a\0b"


@pytest.mark.parametrize("number", [2**31 - 1, 2**31, 2**63, 10**30])
def test_no_number_is_too_wide_for_the_database(gm, number):
    for line in ("status --at", "log --session", "audit", "replay", "recap", "undo --steps"):
        result = gm.attempt(f"{line} {number}")
        assert result.status in (1, 2), line
        assert "out of range" not in result.err, line
    assert "Mara" in gm(f"log --last {number}")


def test_the_widest_seed_is_kept(location):
    gm = Gm.new(location, seed=2**63 - 1)
    gm("rebuild")
    assert str(2**63 - 1) in gm("export log")
