"""What a request may have to ask, and the answers with which it is sent again.

No lock is held while a person looks for a die. The request is abandoned, and done afresh.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from scarbook.domain.decider.dice import Ask, Die, Pool
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.errors import Refusal

T = TypeVar("T")
Show = Callable[[Sequence[str]], object]
"""Is given, before each die, the lines of the ruling that are settled but not stored."""


class Question(Exception):
    """A handler raises it, and `Campaign.run` returns it. Nothing has been changed."""


@dataclass
class DieWanted(Question):
    """Answer it in `dice`, under its `key`."""

    asked: Die | Pool
    so_far: Sequence[str] = ()
    """What the dice before this one have settled."""
    entered: Mapping[str, tuple[Die | Pool, int | None]] = field(default_factory=dict)
    """Those dice, by their keys."""

    @property
    def key(self) -> str:
        return key_for(self.asked)


@dataclass
class Confirm(Question):
    """To say yes, send its `mark` as `confirmed`. If things have changed, it is asked again."""

    text: str
    mark: str
    refusal: Refusal
    """What to say where there is no one to ask."""


def key_for(asked: Die | Pool) -> str:
    """A count of heads is no answer for a pool of another size."""
    return f"{asked.ruling} {asked.key} {len(asked.results)}"


@dataclass(frozen=True)
class Answers:
    dice: Mapping[str, int | None] = field(default_factory=dict)
    """Physical dice, by their questions' keys. None has that one rolled."""
    physical: bool = False
    """Whether any other die is asked for, and not rolled."""
    resolutions: Mapping[int, Instruction | None] = field(default_factory=dict)
    """For a correction's conflicts, by ruling: another command, or None to drop it."""
    keep_outcomes: bool | None = None
    """For a correction that was offered both ways, the one that was chosen."""
    confirmed: str = ""
    lasting: bool = False
    """Whether `dice` are kept until a ruling uses them, though this request may never finish."""
    forget: Sequence[str] = ()
    """The keys of kept dice that are taken back."""
    used: dict[str, Die | Pool] = field(default_factory=dict, init=False, compare=False)
    """Those of `dice` that have been needed, in order."""

    @property
    def ask(self) -> Ask | None:
        return self._die if self.dice or self.physical else None

    def _die(self, asked: Die | Pool) -> int | None:
        if (key := key_for(asked)) in self.dice:
            self.used[key] = asked
        elif self.physical:
            raise DieWanted(asked, entered={k: (e, self.dice[k]) for k, e in self.used.items()})
        return self.dice.get(key)


class Asker:
    """Puts each die to someone who can be waited for. No die is asked for twice."""

    def __init__(self, ask: Ask | None = None, show: Show | None = None) -> None:
        self._ask, self._show = ask, show
        self._dice: dict[str, int | None] = {}

    def run(self, send: Callable[[Answers], T], answers: Answers | None = None) -> T:
        """What `send` gives once it wants no more dice."""
        answers = replace(answers or Answers(), dice=self._dice, physical=bool(self._ask))
        while isinstance(result := send(answers), DieWanted) and self._ask:
            if self._show:
                self._show(result.so_far)
            self._dice[result.key] = self._ask(result.asked)
        return result
