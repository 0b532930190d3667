"""What the terminal adds to a request: a file, a wait, a prompt. No one else gets those."""

import io
import json
from pathlib import Path

import pytest

from scarbook.app import Refusal
from scarbook.app.requests.exports import ExportRolls
from scarbook.app.requests.rosters import BringInRoster, ChooseRecruits
from scarbook.app.rulings.questions import Answers
from scarbook.cli import do
from scarbook.cli.output.console import Console
from scarbook.cli.root import run
from support.gm import Gm


@pytest.fixture
def gm(tmp_path):
    gm = Gm.new(tmp_path / "test.scarbook")
    gm("add Mara --pc", "add Jo", "fight Docks mara vs jo", "duel mara arms 4, jo legs 2")
    return gm


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("typed", "shown"), [("q\n", ["#3"]), ("\n", ["#3", "#4"])])
def test_a_replay_waits_between_blows_and_not_after_the_last(gm, typed, shown):
    console = Console(Screen(typed), io.StringIO(), Screen())
    assert run(["-c", gm.location, "replay", "--step"], console) == 0
    lines = console.stdout.getvalue().splitlines()
    assert [line[:2] for line in lines if line.startswith("#")] == shown
    assert console.stderr.getvalue().count("Enter for the next blow") == 1


def test_a_request_that_names_a_file_is_refused_however_it_comes(gm):
    with gm.open() as campaign, pytest.raises(Refusal) as refused:
        campaign.run(ExportRolls(out="rolls.csv"))
    assert refused.value.code == "forbidden"
    assert gm("export rolls --out rolls.csv") == "Wrote rolls.csv.\n"
    assert Path("rolls.csv").read_bytes().decode() == gm("export rolls")


@pytest.mark.parametrize("line", ["export rolls", "export roster"])
def test_a_program_gets_a_csv_as_its_rows(gm, line):
    with gm.open() as campaign:
        answer = do(campaign, line)
    assert answer.data == {"text": gm(line)}
    assert list(answer.lines) == gm(line).splitlines()


def test_a_whatif_needs_more_commands_to_follow_it(gm):
    assert "To open one: `play`" in gm.refused("whatif")
    head = gm.head()
    left = gm.attempt("run -", stdin="whatif\nkill jo\n")
    assert (left.status, gm.head()) == (0, head)
    assert "left open" in left.err
    ended = gm.attempt("run -", stdin="whatif\nkeep\n")
    assert (ended.status, ended.err, gm.who("jo")["alive"]) == (0, "", False)


def test_the_odds_of_the_orders_are_those_of_the_round_that_they_make(gm):
    gm("declare mara jo head", "declare jo mara torso")
    assert gm.json("odds round --orders") == gm.json("odds round mara jo head, jo mara torso")


def test_a_roster_is_shown_and_then_ruled_as_the_line_that_would_do_the_same(gm):
    data, head = b"name\nAsh\nBo\nCy\n", gm.head()
    chosen = BringInRoster(data, "cast.csv", ticked={"Ash": True}, sides={"Ash": "pc", "Bo": "npc"})
    with gm.open() as campaign:
        question = campaign.run(BringInRoster(data, "cast.csv"))
        assert isinstance(question, ChooseRecruits)
        assert (question.outcome.added, gm.head()) == (("Ash", "Bo", "Cy"), head)
        made = campaign.run(chosen, answers=Answers(confirmed=question.mark))
    assert made.typed == "import roster cast.csv --skip Bo --side Ash=pc"
    gm("undo")
    Path("cast.csv").write_bytes(data)
    assert json.loads(gm(f"{made.typed} --json"))["lines"] == list(made.lines)
