"""The command line against a real PostgreSQL server."""

import subprocess
import sys
from contextlib import chdir, closing

import pytest

from scarbook.app import Refusal
from scarbook.app.games import BUILT_IN
from scarbook.store.locations import open_database
from support.games import terminal_catalogue
from support.gm import DATA, Gm, scarbook
from support.postgres import USER

READING_AND_HISTORY = """
    status --all --json
    status --at 12 --players
    injuries
    armour
    fights
    sessions
    stats
    log --session 2
    log --last 5 --json
    log --fight 1
    replay 1
    recap 1 --players
    recap --all --format html
    export rolls
    export sheets
    export vault --out vault
    branch what-if --at 12
    note Elsewhere.
    diff main what-if
    switch main
    branches
    undo --steps 3
    redo --steps 2
    insert --yes 12 rest 2
    amend --yes --drop-conflicts 12 rest 3
    strike --yes 12
    audit
    rebuild
    backup copy.scarbook
    verify --json
"""


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_command_answers_as_it_does_on_a_file(postgres, tmp_path, monkeypatch, system):
    for module in ("campaign", "storage.transaction"):
        monkeypatch.setattr(f"scarbook.app.{module}.now", lambda: "2026-03-14T20:00:00Z")
    specs = terminal_catalogue(system).verbs.values()
    tried_elsewhere = (
        "bot",
        "open",
        "serve",
        "play",
        "run",
        "init",
        "backup",
        "import log",
        "demo",
    )
    examples = [each.example for each in specs if each.name not in tried_elsewhere]

    def transcript(folder, location):
        (tmp_path / folder).mkdir()
        gm = Gm(location)
        with chdir(tmp_path / folder):
            label = gm.json(f"demo --system {system}")["location"]
            history = gm.attempt("run -", stdin=READING_AND_HISTORY)
            assert history.status == 0, history.err
            # Some examples name people whom the demo lacks. Both must then refuse alike.
            rest = gm.attempt("run - --keep-going", stdin="\n".join(examples))
            said = history.out + rest.out + rest.err + gm("verify", "export log")
        return said.replace(label, "HERE").splitlines()

    assert transcript("server", postgres.new_campaign()) == transcript("file", "campaign.scarbook")


def test_a_roster_is_imported(postgres):
    gm = Gm.new(postgres.new_campaign())
    gm(f'import roster "{DATA / "rosters" / "clean.csv"}"')
    assert gm.who("old tom")["alive"]


def test_a_campaign_moves_to_the_server_and_back_with_the_same_hashes(postgres):
    home, club, back = Gm("home.scarbook"), Gm(postgres.new_database()), Gm("back.scarbook")
    home("demo", "branch what-if --at 12", "strike --yes --drop-conflicts 11")
    home("export log --out there.jsonl")
    club("import log there.jsonl")
    assert club("export log") == home("export log")
    club("note Played at the club.", "export log --out back.jsonl", "backup copy.scarbook")
    back("import log back.jsonl")
    assert club.head() == back.head() == Gm("copy.scarbook").head() != home.head()
    assert back.json(f"verify --head {home.head()}")["ok"]
    assert "already exists" in club.refused("import log back.jsonl")


def test_a_log_that_is_cut_short_leaves_no_campaign_on_the_server(postgres, gm):
    club = Gm(postgres.new_database())
    lines = gm("add Mara", "add Jo", "export log").splitlines(keepends=True)
    assert "refused at line" in club.attempt("import log -", stdin="".join(lines[:-1])).err
    assert "There is no campaign in" in club.attempt("status").err


def test_a_url_needs_to_name_a_campaign_only_once_there_are_several(postgres):
    url = postgres.new_database()
    assert "There is no campaign in" in Gm(url).attempt("status").err
    assert Gm(url).json('init "The Marsh"')["location"].endswith("?campaign=the-marsh")
    Gm(url)("add Mara")
    assert "already exists" in Gm(url).refused('init "the marsh"')
    Gm(url)("init Zoë --system underworld")
    listing = Gm(url).attempt("status").err
    assert "the-marsh and zoë" in listing
    assert "?campaign=NAME" in listing
    assert "Mara" in Gm(f"{url}?campaign=The_Marsh")("status")
    assert "Mara" in Gm(f"{url}?campaign=the-marsh".replace("postgresql:", "postgres:"))("status")
    assert "Ash" in Gm(f"{url}?campaign=zo%C3%AB")("add Ash", "check ash 1")
    assert "which has the-marsh and zoë" in Gm(f"{url}?campaign=marsh").attempt("status").err


def test_the_demo_makes_its_own_campaign_beside_the_only_one(postgres):
    url = postgres.new_database()
    Gm(url)("init Marsh")
    assert Gm(url).json("demo")["location"].endswith("?campaign=chopwood-demo")
    assert Gm(f"{url}?campaign=marsh").json("status")["combatants"] == []


def test_another_programs_tables_of_the_same_names_are_left_alone(postgres):
    url = postgres.new_database()
    database = url.rpartition("/")[2]
    theirs = "CREATE TABLE sessions AS SELECT 7; CREATE TABLE events AS SELECT 7"
    postgres.sql(f"SET ROLE {USER}; {theirs}", database)
    Gm(url)("init Marsh", "session start", "rebuild", "verify")
    assert postgres.sql("SELECT * FROM sessions, events", database) == [(7, 7)]


def test_events_cannot_be_truncated(postgres):
    gm = Gm.new(postgres.new_campaign())
    with (
        closing(open_database(gm.location)) as database,
        pytest.raises(Refusal, match="events never change"),
        database.transaction(write=True) as connection,
    ):
        connection.exec_driver_sql("TRUNCATE events")
    assert gm.json("verify")["events"] == 1


@pytest.mark.parametrize(
    "harm",
    [
        "DROP TABLE combatants",
        "DROP TABLE snapshots",
        "ALTER TABLE combatants DROP COLUMN state",
        "UPDATE combatants SET state = 'garbage'",
    ],
)
def test_damaged_projections_are_rebuilt(postgres, harm):
    gm = Gm.new(postgres.new_campaign())
    gm("add Mara")
    with closing(open_database(gm.location)) as db, db.transaction(write=True) as connection:
        connection.exec_driver_sql(harm)
    assert "Mara" in gm("status")
    assert gm.json("verify")["ok"]


def test_a_ruling_is_durable_even_where_the_server_would_not_wait_for_its_disk(postgres):
    url = f"{postgres.new_campaign()}&options=-c%20synchronous_commit%3Doff"
    Gm.new(url)
    with closing(open_database(url)) as database:
        for write, setting in ((False, "off"), (True, "on")):
            with database.transaction(write=write) as connection:
                assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == setting


def test_a_database_that_cannot_hold_every_letter_is_refused(postgres):
    url = postgres.new_database("ENCODING LATIN1 TEMPLATE template0")
    assert "is in LATIN1" in Gm(url).attempt("init Marsh").err


def test_a_second_user_plays_with_the_grants_that_the_manual_gives(postgres):
    gm = Gm.new(postgres.new_campaign())
    postgres.sql(f"CREATE ROLE sam LOGIN PASSWORD '{postgres.password}'")
    sam = Gm(gm.location.replace(f"//{USER}:", "//sam:"))
    assert "is closed to this user" in sam.attempt("status").err
    postgres.sql(f"GRANT {USER} TO sam; ALTER ROLE sam SET role = {USER}")
    sam("add Mara", "rebuild")
    gm("add Jo", "rebuild", "verify")


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("postgresql://gm:{wrong}@{server}/club", "Check the user and the password"),
        ("postgresql://gm@{server}/club?password={wrong}", "Check the user and the password"),
        ("postgresql://gm:{right}@{server}/nowhere", 'database "nowhere" does not exist'),
        ("postgresql://gm:{right}@{server}/club?campain=x", "Did you mean `campaign`?"),
        ("postgresql://gm@{server}/club?password=a&{wrong}=b", "write & as %26"),
        ("postgresql://gm:{right}@{server}/club?sslmode=maybe", "invalid sslmode"),
        ("postgresql://gm:{right}@{server}/club?connect_timeout=soon", "connect_timeout"),
        ("postgresql://gm:a/{wrong}@{server}/club", "/ as %2F"),
        ("mysql://gm:{wrong}@{server}/club", "a file or a PostgreSQL URL"),
    ],
)
def test_a_bad_url_gets_the_cause_and_never_the_password(postgres, tmp_path, url, says):
    url = url.format(
        wrong="Swordfish", right=postgres.password, server=f"127.0.0.1:{postgres.port}"
    )
    for line in ("status", "init --json Marsh", "demo", "verify --json", "export log --salvage"):
        result = Gm(url).attempt(line)
        said = result.out + result.err
        assert result.status == 1, line
        assert says in said, line
        assert "swordfish" not in said.lower()
        assert postgres.password not in said
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("before", ["", "init", "backup", "run", "note", "status -c", "import log"])
def test_a_url_in_the_wrong_place_is_refused_unquoted(postgres, gm, before):
    said = gm.refused(f"{before} {postgres.url()}")
    assert "`scarbook -c URL status`" in said
    assert postgres.password not in said


def test_no_output_holds_the_password(postgres):
    url = postgres.new_campaign()
    lines = ("init Marsh", "init Marsh", "demo", "demo --json", "--help", "play", "verify --json")
    for line in (*lines, "recap --format html", "backup --json copy.scarbook", "export log"):
        assert postgres.password not in str(Gm(url).attempt(line)), line
    with Gm(url).open() as campaign:
        assert campaign.location == url.replace(f":{postgres.password}", "")


def test_the_password_may_come_from_the_environment(postgres, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", postgres.password)
    monkeypatch.setenv("SCARBOOK_CAMPAIGN", postgres.new_campaign().replace(postgres.password, ""))
    assert scarbook("init", "Marsh").status == 0


def test_without_the_driver_a_url_says_how_to_get_it(postgres, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "`postgres` extra" in Gm(postgres.url()).attempt("status").err


def test_a_file_never_loads_the_driver(gm):
    program = (
        "import sys; from scarbook.cli.root import run; run(['-c', sys.argv[1], 'add', 'Mara']); "
        "print([name for name in sys.modules if 'psycopg' in name or 'store.postgres' in name])"
    )
    said = subprocess.check_output([sys.executable, "-c", program, gm.location], timeout=120)
    assert said.splitlines()[-1] == b"[]"
