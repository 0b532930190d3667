"""The physical dice that a GM has entered for a ruling that is not stored yet.

They outlast the tap that asked for them, which may be cancelled, refused or cut off by a reload.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.recent import thrown_since
from scarbook.app.rulings.questions import key_for
from scarbook.domain.decider.dice import Die, Pool, RulingDice


class Entry(NamedTuple):
    asked: Die | Pool
    result: int | None
    """None for one that is to be rolled."""
    after: int
    """The highest number that a ruling had been given before it was entered."""


def _checked(asked: Die | Pool, typed: int) -> int:
    """What a typed face or count of heads stands for. One that can't be is refused."""
    dice = RulingDice(0, 0)
    return (dice.roll(asked, typed) if isinstance(asked, Die) else dice.throw(asked, typed)).value


class EnteredDice:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self._asked: dict[str, Die | Pool] = {}

    def expect(self, dice: Iterable[Die | Pool]) -> None:
        self._asked |= {key_for(asked): asked for asked in dice}

    def enter(self, reader: Reader, answers: Mapping[str, int | None]) -> None:
        """Only a question that is still open takes one, so a repeated tap brings none back."""
        self.unused(reader)
        for key, typed in answers.items():
            if asked := self._asked.get(key):
                result = None if typed is None else _checked(asked, typed)
                self.entries[key] = Entry(asked, result, reader.transaction.history.last_ruling)
                self._asked.pop(key, None)

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.entries.pop(key, None)

    def unused(self, reader: Reader) -> dict[str, Entry]:
        """One goes once a ruling has had that die from anywhere: a player's phone, or a line."""
        self.forget(
            key
            for key, each in self.entries.copy().items()
            if not each.asked.ruling
            and thrown_since(reader.transaction, each.after, each.asked.key)
        )
        return self.entries.copy()
