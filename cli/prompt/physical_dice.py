"""Asking the GM for each die and throw, just when the rules need it."""

import re
from collections.abc import Callable

from scarbook.app import Refusal
from scarbook.app.basics import Die, Pool, counted, quoted
from scarbook.cli.console import Console
from scarbook.cli.words import is_number


class PhysicalDice:
    """An `Ask`. `answer` gets a line from the GM, or raises KeyboardInterrupt."""

    def __init__(self, console: Console, answer: Callable[[str], str]) -> None:
        self._console = console
        self._answer = answer
        self.abandoned = False
        """Whether the GM broke off at the last question."""

    def __call__(self, asked: Die | Pool) -> int | None:
        while True:
            try:
                typed = self._answer(f"  {asked.label}? ({_what(asked)})").strip()
            except KeyboardInterrupt:
                self.abandoned = True
                raise
            try:
                return _result(asked, typed) if typed not in ("", "_") else None
            except Refusal as refusal:
                self._console.warn([f"  {refusal} Enter rolls it, and Ctrl-C abandons the ruling."])


def _what(asked: Die | Pool) -> str:
    if isinstance(asked, Die):
        return f"d{asked.sides}"
    return "H or T" if asked.coins == 1 else f"heads of {counted(asked.coins, 'coin')}"


def _result(asked: Die | Pool, typed: str) -> int:
    if isinstance(asked, Pool) and re.fullmatch(rf"[ht]{{{asked.coins}}}", typed, re.IGNORECASE):
        return typed.lower().count("h")
    if not is_number(typed):
        raise Refusal(
            f"{quoted(typed)} is not a number from {asked.results[0]} to {asked.results[-1]}."
        )
    asked.check(int(typed))
    return int(typed)
