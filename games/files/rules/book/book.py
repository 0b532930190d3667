"""A game file, once it has been read. docs/reference/game-files.md is the format."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scarbook.games.files.rules.book.formulas import Formula
from scarbook.games.files.rules.book.steps import Step

Steps = tuple[Step, ...]

NUMBERS = ("amount", "count", "level")
ENDINGS = ("fight", "rest", "heal")
"""What may end a condition."""
HOOKS = ("heal", "revive", "rest")
"""An action of such a name is no command of its own. It is what that shared command does."""


@dataclass(frozen=True, kw_only=True)
class Stat:
    title: str
    default: Formula
    least: int
    most: int
    secret: bool
    of_part: bool = False
    """Whether it is one part's armour, which is worth showing only where it differs."""


@dataclass(frozen=True, kw_only=True)
class Pool:
    title: str
    most: Formula | None
    least: Formula | None
    starts_full: bool
    words: Mapping[str, Formula]
    """The first that holds is how players see an NPC."""
    boxes: bool
    is_part: bool = False
    faces: range = range(0)
    """For a part, those of the die that picks one."""


@dataclass(frozen=True, kw_only=True)
class Slots:
    title: str
    rows: tuple[int, ...]
    """How many each level holds, from 1."""


@dataclass(frozen=True, kw_only=True)
class Condition:
    ends: frozenset[str]
    down: bool
    title: str
    stacks: bool


@dataclass(frozen=True, kw_only=True)
class Table:
    title: str
    dice: Formula | None
    rows: tuple[tuple[range, Steps], ...]
    """In order, with no gap."""

    def row(self, number: int) -> Steps:
        """A number beyond either end gets the row at that end."""
        return next((steps for span, steps in self.rows if number < span.stop), self.rows[-1][1])


@dataclass(frozen=True, kw_only=True)
class Action:
    title: str
    help: str
    takes: tuple[str, ...]
    """Of `NUMBERS`, then "part" or "pool", with a ? if it may be left out, and then "text"."""
    choices: tuple[str, ...]
    """The keys of the parts or pools that it may be given."""
    words: tuple[str, ...]
    says: str
    needs: Formula | None
    unless: str
    """Why it is refused, if it is."""
    steps: Steps
    blow: bool
    players: bool
    hidden: bool
    recap: bool

    @property
    def numbers(self) -> list[str]:
        return [each for each in self.takes if each in NUMBERS]

    @property
    def may_leave_out(self) -> bool:
        return any(each.endswith("?") for each in self.takes)

    @property
    def chooses(self) -> str | None:
        """Either "part" or "pool", if it takes one."""
        return next((e.rstrip("?") for e in self.takes if e.startswith(("part", "pool"))), None)


@dataclass(frozen=True, kw_only=True)
class Example:
    line: int
    given: tuple[str, ...]
    when: tuple[str, ...]
    then: tuple[Formula, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Book:
    """Each thing is under its key, which has hyphens between its words."""

    name: str
    title: str
    credit: str
    initiative: Formula | None
    roll_low: bool
    stats: Mapping[str, Stat]
    pools: Mapping[str, Pool]
    slots: Mapping[str, Slots]
    conditions: Mapping[str, Condition]
    tables: Mapping[str, Table]
    actions: Mapping[str, Action]
    examples: tuple[Example, ...]

    @property
    def commands(self) -> dict[str, Action]:
        return {key: each for key, each in self.actions.items() if not each.hidden}

    def throws(self, action: str) -> bool:
        """Whether it may throw dice of its own, in any table or action that it leads to."""
        seen, waiting = set(), [("run", action)]
        while waiting:
            seen.add(here := waiting.pop())
            for step in self._steps_of(*here):
                rolls = (e for e in step.statements if e.verb == "table" and not e.amount)
                if step.throws or any(rolls):
                    return True
                leads = ((e.verb, e.name) for e in step.statements if e.verb in ("run", "table"))
                waiting += (each for each in leads if each not in seen)
        return "part?" in self.actions[action].takes

    def _steps_of(self, verb: str, name: str) -> Iterator[Step]:
        if verb == "run":
            return iter(self.actions[name].steps)
        return (step for _, steps in self.tables[name].rows for step in steps)
