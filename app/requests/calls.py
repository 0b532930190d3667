"""From a line or a tap to its request."""

from typing import Any

from scarbook.app.catalogue import catalogue_of
from scarbook.app.request import Request, Work
from scarbook.app.requests.rulings import Rule
from scarbook.domain.decider.instruction import Instruction
from scarbook.grammar.calls import Call
from scarbook.grammar.help import Help
from scarbook.grammar.words import split_command


class ShowHelp(Request[Help]):
    open_to = "player"

    help: Help

    def handle(self, work: Work) -> Help:
        return self.help


def call_of(system: str, line: str, *, player: bool = False, aliases: bool = False) -> Call:
    return catalogue_of(system, player=player).parse(split_command(line), aliases=aliases)


def request_of(made: Instruction | Help | Request[Any]) -> Request[Any]:
    """That for what a call makes."""
    if isinstance(made, Instruction):
        return Rule(made)
    return ShowHelp(made) if isinstance(made, Help) else made
