"""From a line or a tap to its request."""

from typing import Any

from scarbook.app.request import Request, Work
from scarbook.app.requests.petitions import AskFor
from scarbook.app.requests.rulings import Rule
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.shared.petitions import Petition
from scarbook.grammar.help import Help


class ShowHelp(Request[Help]):
    open_to = "player"

    help: Help

    def handle(self, work: Work) -> Help:
        return self.help


def request_of(made: Instruction | Help | Request[Any], *, player: bool = False) -> Request[Any]:
    """That for what a call makes."""
    if isinstance(made, Instruction):
        command = made.command
        return AskFor(command) if player and isinstance(command, Petition) else Rule(made)
    return ShowHelp(made) if isinstance(made, Help) else made
