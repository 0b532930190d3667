"""Asking a person for dice without keeping a transaction open while they roll."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from scarbook.domain.decider.dice import Ask, Die, Pool, RulingDice

T = TypeVar("T")
Show = Callable[[Sequence[str]], object]
"""Is given, before each question, the lines of the ruling that are settled but not stored."""


def checked(asked: Die | Pool, typed: int) -> int:
    """What a typed face or count of heads stands for. One that can't be is refused."""
    dice = RulingDice(0, 0)
    return (dice.roll(asked, typed) if isinstance(asked, Die) else dice.throw(asked, typed)).value


class Unanswered(Exception):
    """Abandons an attempt. `so_far` tells what the dice before this one have settled."""

    def __init__(self, asked: Die | Pool) -> None:
        self.asked = asked
        self.so_far: Sequence[str] = ()


class Asker:
    """Keeps its answers, so that no die is asked for twice."""

    def __init__(self, ask: Ask | None, show: Show | None = None) -> None:
        self._ask = ask
        self._show = show
        self._answers: dict[Die | Pool, int | None] = {}

    def run(self, attempt: Callable[[Ask | None], T]) -> T:
        """Run `attempt`. Each time that it lacks a die, abandon it, ask, and run it again."""
        if self._ask is None:
            return attempt(None)

        def answered(asked: Die | Pool) -> int | None:
            if asked not in self._answers:
                raise Unanswered(asked)
            return self._answers[asked]

        while True:
            try:
                return attempt(answered)
            except Unanswered as question:
                asked, so_far = question.asked, question.so_far
            if self._show:
                self._show(so_far)
            self._answers[asked] = self._ask(asked)
