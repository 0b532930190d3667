"""Making a campaign, and what belongs to it as a whole."""

import re
from pathlib import Path
from typing import Annotated

import typer

from scarbook import app
from scarbook.app import commands
from scarbook.app.games import BUILT_IN, find_game, installed_games
from scarbook.cli.running.input import open_input
from scarbook.cli.running.scripts import read_lines, run_script
from scarbook.cli.running.shell import Reply, Shell
from scarbook.domain.shared.house_rules import pick_house_rule
from scarbook.domain.text.english import listed, quoted
from scarbook.grammar import options
from scarbook.grammar.verbs import Section, WrongUsage, command, ruling

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def _system(typed: str) -> str:
    if typed.lower() not in BUILT_IN and typed.lower() not in (games := installed_games()):
        raise WrongUsage(f"There is no game {quoted(typed)}. Choose {listed(games, 'or')}.")
    return typed.lower()


System = Annotated[
    str,
    typer.Option(
        metavar="GAME", parser=_system, help="chopwood, underworld, or one that is installed."
    ),
]


def file_name(campaign: str) -> str:
    """ "The Marsh" as the-marsh.scarbook, which is safe on any system."""
    stem = "-".join(re.findall(r"[^\W_]+", campaign.lower().replace("'", "")))[:60] or "campaign"
    return (
        f"{stem}-campaign.scarbook" if _RESERVED_ON_WINDOWS.fullmatch(stem) else f"{stem}.scarbook"
    )


@command("init", Section.CAMPAIGN, 'init "The Marsh" --system chopwood', local=True)
def init(
    shell: Shell,
    name: options.Name,
    system: System = "chopwood",
    seed: Annotated[int | None, typer.Option(metavar="N", help="Make the dice repeatable.")] = None,
) -> Reply:
    """Make a new campaign. It never overwrites one."""
    location = shell.given or file_name(name)
    campaign = app.Campaign.create(location, name, system=system, seed=seed, notify=shell.notify)
    shell.use(campaign)
    return Reply(
        {"campaign": campaign.name, "system": system, "location": campaign.location},
        lambda: [
            f"Created {campaign.name} ({find_game(system).title}) in {campaign.location}.",
            "Next: `scarbook session start`, `scarbook add NAME --pc`, or `scarbook play`.",
        ],
        done=f"{campaign.location} was made",
    )


@command("run", Section.CAMPAIGN, "run tonight.txt --keep-going", local=True)
def run(
    shell: Shell,
    file: Annotated[Path, typer.Argument(metavar="FILE|-", allow_dash=True, readable=False)],
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on after a refusal.")
    ] = False,
    encoding: options.Encoding = None,
) -> int:
    """Run a script, a command a line. - is standard input.

    It stops at the first refusal and gives its line; the rulings before it stand. Only double
    quotes group words, and a line that starts with # is a comment.
    """
    with open_input(shell, str(file)) as (stream, source):
        return run_script(shell, read_lines(shell, stream, source, encoding), keep_going=keep_going)


@command("sessions", Section.CAMPAIGN, "sessions")
def sessions(shell: Shell, players: options.Players = False) -> Reply:
    """List the game sessions."""
    found = shell.read(lambda reader: reader.sessions(), players)
    rows = [(s.number, s.date, s.title, "" if s.ended else "under way") for s in found]
    return Reply(
        {"sessions": found},
        lambda: (
            shell.console.table(("Session", "Date", "Title", ""), rows)
            if rows
            else ["No game session yet. Start one with `session start`."]
        ),
    )


@ruling("rule", Section.CAMPAIGN, "rule NAME VALUE")
def rule(
    shell: Shell,
    name: options.HouseRule = None,
    value: options.HouseRuleValue = None,
) -> app.Command | Reply:
    """List the house rules, or change one from now on."""
    if name is not None and value is not None:
        return commands.SetRule(name=name, value=value)
    rules = shell.read(lambda reader: reader.house_rules())
    if name is not None:
        rules = [pick_house_rule(name, rules)]
    rows = [(r.name, r.value, r.default, r.choices, r.meaning) for r in rules]
    headers = ("Rule", "Value", "Default", "Choices", "Meaning")
    return Reply({"rules": rules}, lambda: shell.console.table(headers, rows))
