"""A ruling that has been asked for, and not made."""

from dataclasses import dataclass
from typing import Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.text.limits import clean_text

LONGEST_TYPED = 12_000


@dataclass(frozen=True)
class Instruction:
    """A command as it was given, with what goes with it."""

    command: Command
    note: str | None = None
    typed: str | None = None
    fight: str | None = None

    @classmethod
    def of(cls, command: Command, note: str | None, typed: str | None, fight: str | None) -> Self:
        """The typed line is kept only for reading, so it may be cut short."""
        kept = typed and typed[:LONGEST_TYPED].encode(errors="replace").decode()
        return cls(command, None if note is None else clean_text(note), kept, fight)
