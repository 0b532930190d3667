"""The columns of a roster: what each is called, and how its cells are read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from scarbook.domain.decider.commands import Command, possible
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.combatants import MOST_AT_ONCE
from scarbook.domain.text.english import quoted
from scarbook.domain.text.limits import clean_alias, clean_name

# A spreadsheet saves TRUE and FALSE in its own language.
_YES = "yes y true t x 1 pc player ✓ ✔ ✔️ ☑ ✅ [x] ja j oui si sí sim wahr vrai verdadero vero waar"
_NO = "no n false f 0 npc ✗ ✘ ❌ ☐ nein nee non não falsch faux falso onwaar"
_ANSWERS = dict.fromkeys([*_YES.split(), "player character"], True)
_ANSWERS |= dict.fromkeys([*_NO.split(), "[ ]"], False)


@dataclass(frozen=True)
class Column:
    """A field of the game's `add`, or with `gear`, a list of things that each take a command."""

    name: str
    read: Callable[[str], object]
    spellings: tuple[str, ...] = ()
    gear: type[Command] | None = None
    looks_like: str | None = None
    """A pattern by which plain notes give a value away, without naming its column."""
    doubt: str | None = None
    """What to say of gear that is known only by its looks."""
    numeric: bool = False
    or_detail: bool = False
    """Whether its name is common enough that a cell which it can't read is a detail."""
    write: Callable[[Any], Iterable[str]] | None = None
    """A combatant's cells, if they are more than the field as text."""

    @property
    def field(self) -> str:
        return self.name.replace(" ", "_")

    def reads(self, text: str) -> bool:
        return possible(lambda: self.read(text))

    def cells(self, who: object) -> Iterable[str]:
        if self.write:
            return self.write(who)
        value = getattr(who, self.field, None)
        return [] if value is None or value is False else ["yes" if value is True else str(value)]


def is_yes_or_no(text: str) -> bool:
    return text.strip().lower() in _ANSWERS


def yes_or_no(text: str) -> bool:
    answer = _ANSWERS.get(text.strip().lower())
    if answer is None:
        raise Refusal(f"{quoted(text)} is neither yes nor no. Write one of them, or nothing.")
    return answer


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(f"{quoted(text)} is not a whole number. Write one, such as 3.")
    return int(text)


def _count(text: str) -> int:
    if (count := whole_number(text.strip("xX× "))) > MOST_AT_ONCE:
        raise Refusal(f"A count is at most {MOST_AT_ONCE}. Give the rest another row.")
    return count


NAME = Column(
    "name",
    clean_name,
    (
        *("names", "character name", "character", "combatant", "char name", "full name"),
        *("pc name", "npc name", "monster name", "creature name", "who", "nom", "nombre", "nome"),
    ),
)
SHARED_COLUMNS = (
    NAME,
    Column("pc", yes_or_no, ("is pc", "player character", "pc or npc", "pc/npc")),
    Column("ally", yes_or_no, or_detail=True),
    Column("alias", clean_alias, ("shown name", "known as")),
    Column("hidden", yes_or_no),
    Column("met", yes_or_no, ("encountered", "on stage"), or_detail=True),
    Column("template", yes_or_no),
    Column("count", _count, ("qty", "quantity", "how many"), numeric=True, or_detail=True),
)
