"""Asking the GM for each die and throw, just when the rules need it."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile

from scarbook.app import Die, Pool, Refusal
from scarbook.cli.prompt.present import Present
from scarbook.cli.running.shell import Outcome
from scarbook.domain.text.english import counted, quoted
from scarbook.grammar.words import is_number, number

HOW_TO_ANSWER = "Enter rolls it, b goes back one, and Ctrl-C abandons the ruling."


class PhysicalDice:
    """An `Ask`. `answer` gets a line from the GM, or raises KeyboardInterrupt."""

    def __init__(self, view: Present, answer: Callable[[str], str]) -> None:
        self._view = view
        self._answer = answer
        self._given: dict[Die | Pool, int | None] | None = None
        self._broken_off: str | None = None
        self._settled: Sequence[str] = ()
        self._asked_at: str | None = None
        self._kept: tuple[str | None, dict[Die | Pool, int | None]] = None, {}
        self._shown: Sequence[str] = ()

    def during(self, command: Callable[[], Outcome], *, repeatable: bool) -> Outcome:
        """Run a command. Going back abandons it, and runs it again with one answer fewer.

        A script is not `repeatable`, since its earlier rulings have been stored.
        """
        head, kept = self._kept
        kept = kept if kept and head == self._view.head else {}
        self._given, self._shown = kept if repeatable else None, ()
        while True:
            self._broken_off = None
            outcome = command()
            if self._broken_off != "back":
                self._keep_for_a_retry(outcome)
                return Outcome(130, self._broken_off) if self._broken_off else outcome

    def _keep_for_a_retry(self, outcome: Outcome) -> None:
        """A correction's dice outlast its refusal, until anything is stored or the GM says no."""
        given = {} if outcome.code == "stopped" else self._given or {}
        kept = {asked: answer for asked, answer in given.items() if asked.ruling}
        self._kept = self._asked_at, kept

    def show(self, settled: Sequence[str]) -> None:
        """Those of these lines that are new are shown before the next question."""
        self._settled = settled

    def __call__(self, asked: Die | Pool) -> int | None:
        if self._given is None:
            return self._ask(asked)
        if asked not in self._given:
            self._given[asked] = self._ask(asked)
        return self._given[asked]

    def _ask(self, asked: Die | Pool) -> int | None:
        other = self._view.find(f"@{asked.subject}") if asked.subject else None
        roller = self._view.find(f"@{asked.roller}") if asked.roller else None
        tags = "".join(f"; {tag.text}" for tag in roller.tags) if roller else ""
        self._asked_at, where = self._view.head, f"#{asked.ruling}: " if asked.ruling else ""
        against = f", against {other.name}" if other else ""
        question = f"  {where}{asked.label}? ({_what(asked)}{against}{tags})"
        # After going back, the blows may come out differently from some line on.
        same = takewhile(
            lambda pair: pair[0] == pair[1], zip(self._shown, self._settled, strict=False)
        )
        told = len(list(same))
        self._view.shell.console.warn(f"  (not stored yet) {line}" for line in self._settled[told:])
        self._shown, self._settled = self._settled, ()
        while True:
            try:
                typed = self._answer(question).strip().lower()
            except KeyboardInterrupt:
                stored = "Nothing" if self._given is not None else "Nothing of that ruling"
                self._broken_off = f"Abandoned. {stored} was stored."
                raise
            if typed in ("b", "back") and self._given:
                self._given.popitem()
                self._broken_off = "back"
                raise KeyboardInterrupt
            try:
                return _result(asked, typed) if typed not in ("", "_") else None
            except Refusal as refusal:
                self._view.shell.console.warn([f"  {refusal}", f"  {HOW_TO_ANSWER}"])


def _what(asked: Die | Pool) -> str:
    if isinstance(asked, Die):
        return f"d{asked.sides}"
    return "H or T" if asked.coins == 1 else f"heads of {counted(asked.coins, 'coin')}"


def _result(asked: Die | Pool, typed: str) -> int:
    if isinstance(asked, Pool) and re.fullmatch(rf"[ht]{{{asked.coins}}}", typed):
        return typed.count("h")
    if typed in ("b", "back"):
        raise Refusal("There is no answer to go back to.")
    if not is_number(typed):
        lowest, highest = asked.results[0], asked.results[-1]
        raise Refusal(f"{quoted(typed)} is not a number from {lowest} to {highest}.")
    asked.check(result := number(typed, "A die"))
    return result
