"""What a request may have to ask, and the answers with which it is sent again.

No lock is held while a person looks for a die. The request is abandoned, and done afresh.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from scarbook.domain.decider.dice import Ask, Die, Pool
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.errors import Refusal

T = TypeVar("T")
Show = Callable[[Sequence[str]], object]
"""Is given, before each die, the lines of the ruling that are settled but not stored."""


class Question(Exception):
    """A handler raises it, and `Campaign.run` returns it. Nothing has been changed."""


@dataclass(frozen=True)
class SheetRow:
    """One die of a ruling. One that is "left" is left to Scarbook."""

    asked: Die | Pool
    state: Literal["wanted", "entered", "left", "given"]
    result: int | None = None
    was: tuple[int, ...] = ()
    """What its player gave before they changed it."""
    players: tuple[str, ...] = ()
    """The characters whose players may throw it."""

    @property
    def key(self) -> str:
        return key_for(self.asked)


@dataclass(kw_only=True)
class DiceSheet(Question):
    """The dice of a ruling that is not stored yet: those so far, and all that are sure to come."""

    rows: Sequence[SheetRow] = ()
    so_far: Sequence[str] = ()
    """What they have settled."""
    can_wait: bool = False
    """Whether the request may be sent again with `hold`."""


@dataclass
class DieWanted(DiceSheet):
    """Answer it in `dice`, under its `key`."""

    asked: Die | Pool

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
    players_throw: bool = False
    """Whether those of player characters are asked for, even if no other is."""
    hold: bool = False
    """Whether a ruling that has all its dice gives its `DiceSheet`, and is not stored."""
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
            raise DieWanted(asked, rows=[self.row(e) for e in (*self.used.values(), asked)])
        return self.dice.get(key)

    def row(self, asked: Die | Pool) -> SheetRow:
        if (key := key_for(asked)) not in self.dice:
            return SheetRow(asked, "wanted")
        return SheetRow(asked, "left" if self.dice[key] is None else "entered", self.dice[key])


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
