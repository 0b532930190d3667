"""The columns of a roster: what each is called, and how its cells are read."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from scarbook.domain.decider.messages import Command
from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import quoted
from scarbook.domain.text.limits import clean_alias, clean_name

# A spreadsheet saves TRUE and FALSE in its own language.
_YES = "yes y true t x 1 pc player ✓ ✔ ☑ ja j oui si sí sim wahr vrai verdadero vero waar"
_NO = "no n false f 0 npc ✗ ☐ nein nee non não falsch faux falso onwaar"
_ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)


@dataclass(frozen=True)
class Column:
    """A field of the game's `add`, or with `gear`, a list of things that each take a command."""

    name: str
    read: Callable[[str], object]
    spellings: tuple[str, ...] = ()
    gear: type[Command] | None = None
    looks_like: str | None = None
    """A pattern by which plain notes give a value away, without naming its column."""

    @property
    def field(self) -> str:
        return self.name.replace(" ", "_")


def yes_or_no(text: str) -> bool:
    answer = _ANSWERS.get(text.strip().lower())
    if answer is None:
        raise Refusal(f"{quoted(text)} is neither yes nor no. Write one of them, or nothing.")
    return answer


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(f"{quoted(text)} is not a whole number. Write one, such as 3.")
    return int(text)


NAME = Column("name", clean_name, ("names", "character", "character name", "combatant"))
SHARED_COLUMNS = (
    NAME,
    Column("pc", yes_or_no, ("is pc", "player character", "pc or npc", "pc/npc")),
    Column("alias", clean_alias, ("shown name", "known as")),
    Column("hidden", yes_or_no),
    Column("template", yes_or_no),
)
