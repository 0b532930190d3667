"""Asking a person for dice without keeping a transaction open while they roll."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from scarbook.domain.decider.dice import Ask, Die, Pool

T = TypeVar("T")
Show = Callable[[Sequence[str]], object]
"""Is given, before each question, the lines of the ruling that are settled but not stored."""


class Unanswered(Exception):
    """Abandons an attempt. `so_far` tells what the dice before this one have settled."""

    def __init__(self, asked: Die | Pool, turn: int) -> None:
        self.asked = asked
        self.turn = turn
        self.so_far: Sequence[str] = ()


class Asker:
    """Keeps its answers, so that no die is asked for twice."""

    def __init__(self, ask: Ask | None, show: Show | None = None) -> None:
        self._ask = ask
        self._show = show
        # An amendment may need the same die in several rulings, so each asking has its own answer.
        self._answers: dict[tuple[Die | Pool, int], int | None] = {}

    def run(self, attempt: Callable[[Ask | None], T]) -> T:
        """Run `attempt`. Each time that it lacks a die, abandon it, ask, and run it again."""
        if self._ask is None:
            return attempt(None)
        turns = Counter[Die | Pool]()

        def answered(asked: Die | Pool) -> int | None:
            turns[asked] += 1
            if (asked, turns[asked]) not in self._answers:
                raise Unanswered(asked, turns[asked])
            return self._answers[asked, turns[asked]]

        while True:
            turns.clear()
            try:
                return attempt(answered)
            except Unanswered as question:
                asked, turn, so_far = question.asked, question.turn, question.so_far
            if self._show:
                self._show(so_far)
            self._answers[asked, turn] = self._ask(asked)
