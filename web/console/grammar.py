"""What the console borrows from the command line, which lies above it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol

from scarbook.app import Amendment, Campaign
from scarbook.app.rulings.questions import Show
from scarbook.domain.decider.dice import Ask
from scarbook.domain.decider.instruction import Instruction

Effect = Literal["read", "preview", "change"]
"""What a line does. A preview becomes a change once it is confirmed."""


class Listening(NamedTuple):
    """Someone who can be asked for dice, and about a correction."""

    ask: Ask | None
    show: Show
    review: Callable[[Amendment], Amendment]


class Suggestions(NamedTuple):
    stem: str
    """The line without the word that has been begun."""
    choices: list[tuple[str, str]]
    """Each word, with a hint."""


class Answer(NamedTuple):
    lines: tuple[str, ...]
    result: object


class Grammar(Protocol):
    def join(self, words: Sequence[str]) -> str: ...

    def spelled_out(self, campaign: Campaign, line: str) -> str:
        """The line without the prompt's aliases."""

    def effect(self, campaign: Campaign, line: str) -> Effect: ...

    def do(
        self,
        campaign: Campaign,
        line: str,
        listening: Listening | None = None,
        fight: str | None = None,
    ) -> Answer:
        """`fight` is the id of the one to act in, unless the line has a `--fight` of its own."""

    def instruction(self, campaign: Campaign, line: str) -> Instruction:
        """The ruling that a line would make."""

    def suggestions(self, campaign: Campaign, line: str) -> Suggestions: ...

    def examples(self, system: str) -> dict[str, str]:
        """A line for each command that can be used from afar."""
