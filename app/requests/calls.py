"""From a call, typed or tapped somewhere other than this machine, to its request."""

from dataclasses import dataclass
from typing import Any

from scarbook.app.catalogue import not_from_afar
from scarbook.app.request import Request, Work
from scarbook.app.requests.rulings import Rule
from scarbook.domain.decider.instruction import Instruction
from scarbook.grammar.calls import Call
from scarbook.grammar.help import Help


@dataclass(frozen=True)
class ShowHelp(Request[Help]):
    open_to = "player"

    help: Help

    def handle(self, work: Work) -> Help:
        return self.help


def request_of(call: Call) -> Request[Any]:
    made = call.make()
    if isinstance(made, Instruction):
        return Rule(made)
    request: Request[Any] = ShowHelp(made) if isinstance(made, Help) else made
    if request.local:
        raise not_from_afar("--out")
    return request
