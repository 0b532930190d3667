"""Running a typed line for a program, such as a chat bot."""

from __future__ import annotations

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import typer

from scarbook import app
from scarbook.app import Refusal
from scarbook.cli.output.console import Console
from scarbook.cli.running.scripts import command_words
from scarbook.cli.running.shell import Reply, Shell
from scarbook.grammar.catalogue import Call
from scarbook.grammar.help import HelpWanted
from scarbook.grammar.parse import parse, usage_message

if TYPE_CHECKING:
    from scarbook.app import Campaign


@dataclass(frozen=True)
class Answer:
    lines: tuple[str, ...]
    """What the command prints."""
    data: Any
    """What it prints under --json."""


def do(campaign: Campaign, line: str) -> Answer:
    """Carry out one line as whoever is acting in `campaign`, or raise `Refusal`."""
    lines, data = carry_out(RemoteShell(campaign), line)
    return Answer(lines, app.as_json(data))


def carry_out(shell: RemoteShell, line: str) -> tuple[tuple[str, ...], object]:
    """What the command prints, and its result."""
    shell.json = True  # So a command gives its whole result, and prints none of it by itself.
    data = None
    try:
        if not (words := command_words(line)):
            raise Refusal("That line has no command. Try `status`.", code="usage")
        reply = shell.carry_out(parse(shell.campaign.system, words), words)
        assert isinstance(reply, Reply)
        shell.console.say(reply.text())
        data = reply.data
    except HelpWanted as help:
        shell.console.say([str(help)])
    except typer.TyperException as error:
        raise Refusal(usage_message(error), code="usage") from None
    return tuple(shell.printed.getvalue().split("\n")[:-1]), data


class RemoteShell(Shell):
    """Whoever typed the line is not at this machine."""

    def __init__(self, campaign: Campaign) -> None:
        self.printed = io.StringIO()
        super().__init__(Console(io.StringIO(), self.printed, self.printed))
        self.use(campaign)

    def check_is_local(self, command: str) -> None:
        raise Refusal(
            f"`{command}` would use a file or the terminal of the machine that Scarbook "
            "runs on. Type it there.",
            code="forbidden",
        )

    def call(self, call: Call) -> object:
        spec = call.spec
        if spec.local or call.options.get("out") is not None:
            self.check_is_local(spec.name)
        # The campaign screens a player's reading and judges their rulings. Nothing else is theirs.
        if spec.wants_shell and "players" not in call.options:
            self.campaign.sitting.actor.check_is_gm()
        return super().call(call)
