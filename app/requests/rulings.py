"""Making a ruling."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from scarbook.app.catalogue import line_of
from scarbook.app.reading.views import Ruling, mark_of
from scarbook.app.request import Request, Work
from scarbook.app.rulings.make import make_ruling, routed
from scarbook.app.rulings.orders import check_repeat, from_orders
from scarbook.app.rulings.questions import Confirm
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.decider.state import Routing
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.tactics import Ordered


class Foreseen(Confirm):
    """Its `text` is the lines of a ruling that is not stored yet."""


class Rule(Request[Ruling]):
    """`Campaign.run` makes one of any `Instruction`. The command says if it is open to players."""

    effect = "change"
    open_to = "player"

    instruction: Instruction
    previewed: bool = False
    """Whether its lines are shown first, as a `Foreseen` to confirm."""

    def handle(self, work: Work) -> Ruling:
        instruction = self.instruction
        if work.seen.fight is not None and not work.actor.is_player:
            instruction = _from_page(work, instruction, work.seen.fight)
        if not work.actor.is_player:
            instruction = _by_the_orders(work, instruction)
        if self.previewed or work.answers.hold:  # A player would see their dice, and then choose.
            work.actor.check_is_gm()
        check = partial(_confirm, work.answers.confirmed) if self.previewed else None
        made = make_ruling(work.transaction, work.actor, instruction, work.answers, check)
        return replace(made, whatif=work.imagined)


def _confirm(confirmed: str, lines: Sequence[str]) -> None:
    if (mark := mark_of(lines)) != confirmed:
        refusal = Refusal("It was previewed, and not confirmed. Nothing was changed.")
        raise Foreseen("\n".join(lines), mark, refusal)


def _by_the_orders(work: Work, instruction: Instruction) -> Instruction:
    command = instruction.command
    if not isinstance(command, Ordered) and not work.transaction.desk.edition():
        return instruction
    reader = work.reader()
    find = routed(reader.finder, Routing(gm=work.actor.name), instruction.fight)
    if not isinstance(command, Ordered):
        check_repeat(reader, find, command)
        return instruction
    command = from_orders(reader, find, command)
    typed = line_of(reader.game, command.resolve(find), reader.world)
    return replace(instruction, command=command, typed=typed)


def _from_page(work: Work, instruction: Instruction, shown: str) -> Instruction:
    """A GM with two pages open has two fights. Each page acts in its own, and pauses no other."""
    table, command = work.transaction.world().table, instruction.command
    own = table.ruled_in.get(work.actor.name, ())
    if instruction.fight is not None or own[-1:] == (shown,):
        return instruction
    if vars(command).get("alongside") is not None and shown not in own:
        return replace(instruction, command=command.but(alongside=True)) if own else instruction
    return replace(instruction, fight=f"@{shown}") if shown in table.open_fights else instruction
