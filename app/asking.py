"""Asking a person for dice without keeping a transaction open while they roll."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from scarbook.domain.dice import Ask, Die, Pool

T = TypeVar("T")


class _Unanswered(Exception):
    def __init__(self, asked: Die | Pool, turn: int) -> None:
        self.asked = asked
        self.turn = turn


def asking(ask: Ask | None, attempt: Callable[[Ask | None], T]) -> T:
    """Run `attempt`. Each time that it lacks a die, abandon it, ask, and run it again."""
    if ask is None:
        return attempt(None)
    # An amendment may need the same die in several rulings, so each asking has its own answer.
    answers: dict[tuple[Die | Pool, int], int | None] = {}
    turns = Counter[Die | Pool]()

    def answered(asked: Die | Pool) -> int | None:
        turns[asked] += 1
        if (asked, turns[asked]) not in answers:
            raise _Unanswered(asked, turns[asked])
        return answers[asked, turns[asked]]

    while True:
        turns.clear()
        try:
            return attempt(answered)
        except _Unanswered as question:
            asked, turn = question.asked, question.turn
        answers[asked, turn] = ask(asked)
