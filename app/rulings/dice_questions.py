"""Asking a person for dice without keeping a transaction open while they roll."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from scarbook.domain.decider.dice import Ask, Die, Pool

T = TypeVar("T")


class _Unanswered(Exception):
    def __init__(self, asked: Die | Pool, turn: int) -> None:
        self.asked = asked
        self.turn = turn


class Asker:
    """Keeps its answers, so that no die is asked for twice."""

    def __init__(self, ask: Ask | None) -> None:
        self._ask = ask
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
                raise _Unanswered(asked, turns[asked])
            return self._answers[asked, turns[asked]]

        while True:
            turns.clear()
            try:
                return attempt(answered)
            except _Unanswered as question:
                asked, turn = question.asked, question.turn
            self._answers[asked, turn] = self._ask(asked)
