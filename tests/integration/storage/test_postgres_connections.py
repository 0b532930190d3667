"""What a GM is told when the line to the server drops, and that play goes on afterwards."""

import re
import subprocess
from contextlib import closing

import pytest

from scarbook.app import Campaign, Refusal
from scarbook.app.commands import Note
from scarbook.store.errors import Unconfirmed
from scarbook.store.postgres import database
from support.gm import Gm, scarbook
from support.postgres import free_port, pgbouncer
from support.relay import COMMIT, Relay
from support.terminal import CTRL_D, CTRL_U, ENTER, SCARBOOK, Terminal
from support.web import Served, words


@pytest.fixture
def relay(postgres):
    with closing(Relay(postgres.port)) as relay:
        yield relay


@pytest.fixture
def campaign(postgres, relay):
    with Campaign.create(postgres.new_campaign(port=relay.port), "Marsh") as campaign:
        campaign.rule(Note(text="first"))
        yield campaign


def rulings(campaign):
    with campaign.read() as reader:
        return [each.ruling for each in reader.log()]


def test_a_connection_that_died_while_idle_is_replaced_without_a_word(postgres, campaign):
    assert postgres.drop_connections() >= 1
    assert campaign.rule(Note(text="second")).ruling == 2
    assert postgres.drop_connections() >= 1
    assert rulings(campaign) == [1, 2]


def test_the_same_campaign_plays_on_after_the_server_crashes_and_returns(postgres, campaign):
    postgres.stop("immediate")
    try:
        with pytest.raises(Refusal, match=r"Can't connect.*Nothing was stored.*server is running"):
            campaign.rule(Note(text="lost"))
    finally:
        postgres.start()
    assert campaign.rule(Note(text="second")).ruling == 2
    assert rulings(campaign) == [1, 2]


@pytest.mark.parametrize("sent", [b"doomed", b"INSERT INTO timeline", COMMIT])
def test_a_ruling_cut_off_before_its_commit_is_said_not_to_be_stored(relay, campaign, sent):
    relay.cut_at(sent, delivered=False)
    with pytest.raises(Refusal, match="was lost, and nothing was stored") as refusal:
        campaign.rule(Note(text="doomed"))
    assert not isinstance(refusal.value, Unconfirmed)
    assert rulings(campaign) == [1]
    assert campaign.rule(Note(text="again")).ruling == 2


def test_a_long_batch_that_is_cut_off_prints_only_the_refusal(postgres, relay):
    gm = Gm.new(postgres.new_campaign(port=relay.port))
    relay.cut_at(b"Thug 3", delivered=False)
    line = [SCARBOOK, "-c", gm.location, "add", "Thug", "--count", "400"]
    (said,) = subprocess.run(line, capture_output=True, text=True, timeout=120).stderr.splitlines()
    assert "was lost" in said


def test_a_commit_whose_answer_was_lost_is_looked_up_and_reported_as_stored(relay, campaign):
    relay.cut_at(COMMIT, delivered=True)
    assert campaign.rule(Note(text="second")).ruling == 2
    assert relay.cuts == 1
    assert rulings(campaign) == [1, 2]


@pytest.mark.parametrize(("delivered", "standing"), [(True, [1, 2]), (False, [1])])
def test_a_commit_that_cannot_be_looked_up_is_said_to_be_in_doubt(
    relay, campaign, delivered, standing
):
    relay.cut_at(COMMIT, delivered=delivered, stay_down=True)
    with pytest.raises(Unconfirmed, match=r"may or may not.*`log`"):
        campaign.rule(Note(text="second"))
    relay.down = False
    assert rulings(campaign) == standing


def test_a_lost_rebuild_is_not_taken_for_done_although_it_appends_nothing(relay, campaign):
    relay.cut_at(COMMIT, delivered=False)
    with pytest.raises(Refusal, match="nothing was stored"):
        campaign.rebuild()


def test_a_reader_that_is_cut_off_is_refused_and_the_next_one_works(postgres, campaign):
    with pytest.raises(Refusal, match="was lost"), campaign.read() as reader:
        postgres.drop_connections()
        list(reader.log())
    assert rulings(campaign) == [1]


def test_a_creation_that_is_cut_off_leaves_the_name_free(postgres, relay):
    url = postgres.new_campaign(port=relay.port)
    relay.cut_at(COMMIT, delivered=False)
    assert "nothing was stored" in scarbook("-c", url, "init", "Marsh").err
    assert "There is no campaign" in scarbook("-c", url, "status").err
    assert scarbook("-c", url, "init", "Marsh").status == 0


def test_a_script_goes_on_after_the_line_drops(postgres, relay):
    url = postgres.new_campaign(port=relay.port)
    scarbook("-c", url, "init", "Marsh")
    relay.cut_at(b"doomed", delivered=False)
    script = "note one\nnote doomed\nnote three\n"
    result = scarbook("-c", url, "run", "-", "--keep-going", stdin=script)
    assert result.status == 1
    assert "was lost" in result.err
    assert postgres.password not in result.err
    log = scarbook("-c", url, "log").out
    assert ("one" in log, "doomed" in log, "three" in log) == (True, False, True)


def test_the_prompt_outlives_an_outage(postgres, relay):
    gm = Gm.new(postgres.new_campaign(port=relay.port))
    with closing(Terminal(SCARBOOK, "play", SCARBOOK_CAMPAIGN=gm.location)) as terminal:
        terminal.until(lambda: terminal.line == ">")
        terminal.type(f"add Mara{ENTER}", shows="Mara is added")
        terminal.until(lambda: terminal.line == ">")
        relay.cut_at(b"doomed", delivered=False, stay_down=True)
        terminal.type(f"note doomed{ENTER}", shows="was lost")
        terminal.until(lambda: terminal.line.startswith(">"))
        terminal.type(f"{CTRL_U}rest 1{ENTER}")
        terminal.until(lambda: "\nCan't connect" in terminal.text.partition("> rest 1")[2])
        terminal.until(lambda: terminal.line.startswith(">"))
        relay.down = False
        terminal.type(f"{CTRL_U}add Jo{ENTER}", shows="Jo is added")
        terminal.until(lambda: terminal.line == ">")
        terminal.child.send(CTRL_D)
        assert terminal.ends() == 0
        for unwanted in (postgres.password, "Traceback", "psycopg", "pipeline"):
            assert unwanted not in terminal.text
    assert [each["name"] for each in gm.json("status")["combatants"]] == ["Mara", "Jo"]


def test_the_table_view_outlives_an_outage(postgres, relay):
    gm = Gm.new(postgres.new_campaign(port=relay.port))
    with Served(gm) as served:
        assert served.get("/").status_code == 200
        relay.down = True
        postgres.drop_connections()
        trouble = served.get("/")
        assert trouble.status_code == 503
        assert postgres.password not in trouble.text
        relay.down = False
        gm("add Mara --pc")
        assert "Mara" in words(served.get("/"))


def test_two_gms_play_through_pgbouncer_in_one_shared_session(postgres):
    with pgbouncer(postgres) as port:
        gm = Gm.new(postgres.new_campaign(port=port))
        with gm.open() as one, gm.open() as other:
            # The driver would prepare a statement at its sixth use.
            for turn in range(10):
                for campaign in (one, other):
                    campaign.rule(Note(text=f"Turn {turn}"))
        gm("undo", "amend --yes 1 rest 1", "rebuild", "verify", "backup home.scarbook")
        assert Gm("home.scarbook").json("status")["ruling"] == 19


def test_a_writer_that_falls_silent_behind_pgbouncer_loses_the_lock(postgres, monkeypatch):
    with pgbouncer(postgres) as port:
        direct = Gm.new(postgres.new_campaign())
        pooled = Gm(direct.location.replace(f":{postgres.port}/", f":{port}/"))
        with monkeypatch.context() as patch:
            patch.setattr(database, "SILENCE_OF_A_WRITER", "2s")
            vanishing = pooled.open()
        with (
            vanishing,
            pytest.raises(Refusal, match="nothing was stored"),
            vanishing.sitting.storage.writing(),
        ):
            assert "#1" in direct("rest 1")
        assert "#2" in pooled("rest 1")


def with_hosts(url, *ports):
    hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
    return re.sub("@[^/]*", f"@{hosts}", url)


def test_a_commit_is_not_looked_up_on_a_standby_that_may_lag(postgres, relay):
    gm = Gm.new(postgres.new_campaign())
    with postgres.standby() as standby:
        url = with_hosts(gm.location, relay.port, standby.port)
        with Campaign.open(url) as campaign:
            relay.cut_at(COMMIT, delivered=True, stay_down=True)
            with pytest.raises(Unconfirmed, match="may or may not"):
                campaign.rule(Note(text="stored"))
        assert gm.json("status")["ruling"] == 1

        relay.down = False
        relay.cut_at(COMMIT, delivered=True, stay_down=True)
        made = with_hosts(postgres.new_campaign(), relay.port, standby.port)
        assert "may or may not" in scarbook("-c", made, "init", "Marsh").err


def test_a_host_that_takes_writes_is_chosen_and_a_standby_does_for_reading(postgres, relay):
    gm = Gm.new(postgres.new_campaign())
    gm("note first")
    with postgres.standby() as standby:
        url = with_hosts(gm.location, standby.port, relay.port)
        assert "#2" in Gm(url)("note second")
        relay.down = True
        with Campaign.open(url) as campaign:
            assert rulings(campaign) == [1]
            with pytest.raises(Refusal, match="is read-only, as a standby"):
                campaign.rule(Note(text="refused"))
            relay.down = False
            assert campaign.rule(Note(text="third")).ruling == 3


def test_of_several_hosts_the_first_that_answers_is_used(postgres):
    url = postgres.new_campaign().replace("@", f"@127.0.0.1:{free_port()},")
    gm = Gm.new(f"{url}&target_session_attrs=read-write")
    assert "#1" in gm("rest 1")
    with gm.open() as campaign:
        assert f",127.0.0.1:{postgres.port}/" in campaign.location
        assert postgres.password not in campaign.location
