"""A typed line, from a program."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import pytest

from scarbook import app
from scarbook.app import Refusal, as_json
from scarbook.app.chopwood import Attack, Duel
from scarbook.cli import do
from support.harm import copied, played

ROOT = Path(__file__).parents[3]


@pytest.fixture
def gm(tmp_path):
    return played(tmp_path / "test.scarbook")


@pytest.fixture
def campaign(gm):
    with gm.open() as campaign:
        yield campaign


def timeless(value):
    return re.sub(r"[0-9a-f]{64}|\d{4}-\d\d-\d\d[T ][\d:]+Z?", "", json.dumps(value))


@pytest.mark.parametrize(
    "line",
    [
        "duel zoë legs, thug2 arms",
        "status --all",
        "replay --step",
        "recap --format discord",
        "odds duel zoë, thug2",
        "amend --dry-run 8 hit zoë legs",
        "strike --yes 8",
        "undo",
        "rule",
        "verify",
    ],
)
def test_it_gives_what_the_command_prints_with_and_without_json(gm, campaign, line):
    text, data = copied(gm, "text")(line), copied(gm, "data").json(line)
    answer = do(campaign, line)
    assert timeless("".join(f"{each}\n" for each in answer.lines)) == timeless(text)
    assert timeless(answer.data) == timeless(data).replace(" --json", "")


def test_help_is_an_answer_too(campaign, capsys):
    assert "the opponent's part aimed at" in "\n".join(do(campaign, "duel --help").lines)
    assert "start" in "\n".join(do(campaign, "scarbook session -h").lines)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "line",
    [
        *("run script", "run -", "import roster script", "import log script", "init New", "demo"),
        *("backup copy", "restore", "restore --yes script", "play", "serve", "export vault"),
        *("recap --out page", "export log --out page", "export rolls --out=page", "recap --out -"),
        *("amend --yes 1 import roster script", "odds import roster script"),
    ],
)
def test_it_touches_no_file_and_no_terminal(gm, campaign, line):
    Path("script").write_text("name\nIntruder\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(Refusal) as refused:
        do(campaign, line)
    assert refused.value.code == "forbidden"
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("", "usage"),
        ("frobnicate", "usage"),
        ("rest soon", "usage"),
        ('note "open', "usage"),
        ("session", "usage"),
        ("check zoë 1", "usage"),
        ("kill nobody", "unknown_name"),
        ("hit zoë tail", "unknown_name"),
        ("kill thug", "ambiguous_name"),
        ("revive zoë", "refused"),
        ("strike --yes 3", "conflict"),
        ("strike 8", "needs_yes"),
        ("branch mercy", "exists"),
    ],
)
def test_a_refusal_has_the_same_code_for_a_program_and_in_a_scripts_json(gm, campaign, line, code):
    with pytest.raises(Refusal) as refused:
        do(campaign, line)
    assert refused.value.code == code
    if line:
        assert json.loads(gm.attempt("run --json -", stdin=line).out)["code"] == code


def test_every_code_in_the_source_is_in_the_manual_and_no_other():
    source = "".join(
        path.read_text("utf-8")
        for layer in (
            "domain",
            "store",
            "projections",
            "grammar",
            "games",
            "rosters",
            "app",
            "documents",
            "web",
            "cli",
        )
        for path in (ROOT / layer).rglob("*.py")
    )
    used = set(re.findall(r'\bcode ?= ?"(\w+)"', source))
    used |= set(re.findall(r'Outcome\(.*, "([a-z_]+)"\)', source)) | {"failed"}
    table = (ROOT / "docs/reference/api.md").read_text("utf-8").partition("| Code |")[2]
    assert set(re.findall(r"^\| `(\w+)` \|", table, re.M)) == used


def test_many_threads_may_do_at_once(campaign):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda n: do(campaign, f"note {n}"), range(18)))
    assert [each.data["typed"] for each in answers] == [f"note {n}" for n in range(18)]


def test_recaps_odds_and_stats_are_what_their_commands_give(gm, campaign):
    duel = Duel(first=Attack(who="zoë", part="legs"), second=Attack(who="thug2", part="arms"))
    assert as_json(campaign.odds(duel)) == gm.json("odds duel zoë legs, thug2 arms")
    assert as_json(campaign.stats("zoë")) == gm.json("stats zoë")["combatants"]
    assert as_json(campaign.recap(1))["chapters"] == gm.json("recap 1")["chapters"]
    assert campaign.recap(all=True).chronicle


def test_what_a_reader_gives_can_be_given_back(gm, campaign):
    with campaign.read() as reader:
        assert as_json(reader.log()) == gm.json("log")["rulings"]
        (fight,) = reader.fights()
        assert reader.fight(fight.number) == fight
        assert list(reader.log(fight=fight.number)) == list(reader.log(fight=fight.name))
    assert app.__version__ == version("scarbook")
