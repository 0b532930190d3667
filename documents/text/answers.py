"""Running a typed line for a program, such as a chat bot."""

from __future__ import annotations

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from scarbook import app
from scarbook.app import Refusal
from scarbook.app.request import Request
from scarbook.app.requests.exports import Export
from scarbook.cli.output.console import Console
from scarbook.cli.running.scripts import command_words
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.results import json_for, lines_for
from scarbook.grammar.calls import Call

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
    reply = shell.carry_out(shell.catalogue.parse(words := command_words(line)), words)
    assert isinstance(reply, Reply)
    shell.console.say(reply.text())
    data = reply.data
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

    def send(self, request: Request[Any]) -> Reply:
        if request.local:
            self.check_is_local("--out")
        result = self.run(request, None)
        data = json_for(request, result) if isinstance(request, Export) else result
        return Reply(data, lambda: lines_for(request, result))

    def call(self, call: Call) -> object:
        spec = call.verb
        for each in (call, *call.fields.values()):
            if isinstance(each, Call) and each.verb.local:
                self.check_is_local(each.verb.name)
        # The campaign screens a player's reading and judges their rulings. Nothing else is theirs.
        if spec.wants_shell and "players" not in call.fields:
            self.campaign.sitting.actor.check_is_gm()
        return super().call(call)
