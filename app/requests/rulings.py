"""Making a ruling."""

from dataclasses import dataclass, replace

from scarbook.app.reading.views import Ruling
from scarbook.app.request import Request, Work
from scarbook.app.rulings.make import make_ruling
from scarbook.domain.decider.instruction import Instruction


@dataclass(frozen=True)
class Rule(Request[Ruling]):
    """`Campaign.run` makes one of any `Instruction`. The command says if it is open to players."""

    effect = "change"
    open_to = "player"

    instruction: Instruction

    def handle(self, work: Work) -> Ruling:
        instruction = self.instruction
        if work.seen.fight is not None and not work.actor.is_player:
            instruction = _from_page(work, instruction, work.seen.fight)
        made = make_ruling(work.transaction, work.actor, instruction, work.answers.ask)
        return replace(made, whatif=work.imagined)


def _from_page(work: Work, instruction: Instruction, shown: str) -> Instruction:
    """A GM with two pages open has two fights. Each page acts in its own, and pauses no other."""
    table, command = work.transaction.world().table, instruction.command
    own = table.ruled_in.get(work.actor.name, ())
    if instruction.fight is not None or not own or own[-1] == shown:
        return instruction
    if vars(command).get("alongside") is not None and shown not in own:
        return replace(instruction, command=command.but(alongside=True))
    return replace(instruction, fight=f"@{shown}") if shown in table.open_fights else instruction
