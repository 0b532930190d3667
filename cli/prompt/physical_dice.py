"""Asking the GM for each die and throw, just when the rules need it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from scarbook.app import Answers, Die, DieWanted, Pool, Refusal
from scarbook.cli.prompt.present import Present
from scarbook.cli.running.correcting import Send
from scarbook.cli.running.shell import Outcome
from scarbook.domain.text.english import counted, quoted
from scarbook.grammar.words import is_number, number

HOW_TO_ANSWER = "Enter rolls it, b goes back one, and Ctrl-C abandons the ruling."


class PhysicalDice:
    """`answer` gets a line from the GM, or raises KeyboardInterrupt."""

    def __init__(self, view: Present, answer: Callable[[str], str]) -> None:
        self._view, self._answer = view, answer
        self._given: dict[Die | Pool, int | None] = {}
        self._asked_at: str | None = None
        self._shown: Sequence[str] = ()
        self._in_script = self._abandoned = False

    def during(self, command: Callable[[], Outcome], *, is_script: bool) -> Outcome:
        """A correction's dice outlast its refusal, until anything is stored or the GM says no."""
        kept = {asked: result for asked, result in self._given.items() if asked.ruling}
        self._given = kept if kept and self._asked_at == self._view.head else {}
        self._in_script, self._abandoned, self._shown = is_script, False, ()
        outcome = command()
        if is_script or outcome.code == "stopped":
            self._given.clear()
        stored = "Nothing of that ruling" if is_script else "Nothing"
        return Outcome(130, f"Abandoned. {stored} was stored.") if self._abandoned else outcome

    def asking(self, send: Send) -> Send:
        """Sends one request until it wants no more dice. In a script, none can be taken back."""
        if self._in_script:
            self._given.clear()
        dice: dict[str, int | None] = {}

        def send_with_dice(answers: Answers) -> object:
            while isinstance(result := send(replace(answers, dice=dice, physical=True)), DieWanted):
                if result.asked in self._given:
                    dice[result.key] = self._given[result.asked]
                else:
                    self._ask(result, dice)
            return result

        return send_with_dice

    def _ask(self, wanted: DieWanted, dice: dict[str, int | None]) -> None:
        """Add the answer to `dice`. Going back empties them, to be filled from what is left."""
        asked, warn = wanted.asked, self._view.shell.console.warn
        self._asked_at, question = self._view.head, self._question(asked)
        # After going back, the blows may come out differently from some line on.
        pairs = zip(self._shown, wanted.so_far, strict=False)
        told = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        warn(f"  (not stored yet) {line}" for line in wanted.so_far[told:])
        self._shown = wanted.so_far
        while True:
            try:
                typed = self._answer(question).strip().lower()
                if typed in ("b", "back") and self._given and not self._in_script:
                    self._given.popitem()
                    dice.clear()
                else:
                    dice[wanted.key] = self._given[asked] = _result(asked, typed)
                return
            except KeyboardInterrupt:
                self._abandoned = True
                raise
            except Refusal as refusal:
                warn([f"  {refusal}", f"  {HOW_TO_ANSWER}"])

    def _question(self, asked: Die | Pool) -> str:
        other = self._view.find(f"@{asked.subject}") if asked.subject else None
        roller = self._view.find(f"@{asked.roller}") if asked.roller else None
        tags = "".join(f"; {tag.text}" for tag in roller.tags) if roller else ""
        where = f"#{asked.ruling}: " if asked.ruling else ""
        against = f", against {other.name}" if other else ""
        return f"  {where}{asked.label}? ({_what(asked)}{against}{tags})"


def _what(asked: Die | Pool) -> str:
    if isinstance(asked, Die):
        return f"d{asked.sides}"
    return "H or T" if asked.coins == 1 else f"heads of {counted(asked.coins, 'coin')}"


def _result(asked: Die | Pool, typed: str) -> int | None:
    if typed in ("", "_"):
        return None
    if isinstance(asked, Pool) and re.fullmatch(rf"[ht]{{{asked.coins}}}", typed):
        return typed.count("h")
    if typed in ("b", "back"):
        raise Refusal("There is no answer to go back to.")
    if not is_number(typed):
        lowest, highest = asked.results[0], asked.results[-1]
        raise Refusal(f"{quoted(typed)} is not a number from {lowest} to {highest}.")
    asked.check(result := number(typed, "A die"))
    return result
