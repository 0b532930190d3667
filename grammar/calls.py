"""A verb with its fields, whether it was typed or tapped."""

from dataclasses import dataclass
from typing import Any

import typer

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.instruction import Instruction
from scarbook.grammar.params import Fields
from scarbook.grammar.verbs import Verb, WrongUsage


@dataclass(frozen=True)
class Call:
    """Nothing has been done yet."""

    verb: Verb
    fields: Fields
    json: bool = False
    note: str | None = None
    fight: str | None = None
    typed: str | None = None
    """The line. For a tap, it is written from the fields."""

    def make(self, shell: object = None) -> Any:
        """An `Instruction`, a request or `Help`. A local verb takes the shell, and is run."""
        fields = {
            key: value.instruction(shell) if isinstance(value, Call) else value
            for key, value in self.fields.items()
        }
        try:
            made = self.verb.make(*[shell] * self.verb.wants_shell, **fields)
        except typer.TyperException as error:  # A plug-in may refuse in typer's way.
            raise WrongUsage(error.format_message()) from None
        if isinstance(made, Command):
            return Instruction.of(made, self.note, self.typed, self.fight)
        return made

    def instruction(self, shell: object = None) -> Instruction:
        """The ruling that it would make, for a command that takes another."""
        if self.json:
            name = self.verb.name
            raise WrongUsage(f"--json belongs before the inner command, not after `{name}`.")
        made = self.make(shell) if self.verb.is_ruling else None
        if not isinstance(made, Instruction):
            raise WrongUsage(
                f"`{self.typed}` makes no ruling. Give a command that changes the game."
            )
        return made
