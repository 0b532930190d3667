"""Changing one die of a past ruling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scarbook.domain.decider.dice import Roll
from scarbook.domain.history.change_roll import ChangeRoll

if TYPE_CHECKING:
    from scarbook.app.reading.reader import Reader


def changeable_rolls(reader: Reader, ruling: int) -> list[range]:
    """What each of a ruling's rolls might have been."""
    return [fact.results for fact in reader.ruling(ruling).facts if isinstance(fact, Roll)]


def changed_roll(reader: Reader, ruling: int, nth: int, result: int) -> ChangeRoll:
    """Pass it to `amend`."""
    return ChangeRoll.of(reader.ruling(ruling).facts, nth, result)
