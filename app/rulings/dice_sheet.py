"""Finding all the dice that a ruling is sure to need, so that they can be entered in any order.

Rules ask for one die at a time. So the ruling is tried with several guesses for those that are
missing, and a die that every try asks for goes on the sheet.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from scarbook.app.rulings.given_dice import GivenDice
from scarbook.app.rulings.questions import Answers, DieWanted, SheetRow, key_for
from scarbook.domain.decider.commands import Command, decide
from scarbook.domain.decider.dice import Die, Pool, Roll
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal

_TRIES_AT_RANDOM = 6

Guess = Callable[[range], int]


@dataclass(frozen=True)
class Throwing:
    """The dice of one ruling: who gives them, and which are still missing."""

    world: World
    command: Command
    number: int
    given: GivenDice
    answers: Answers

    def ask(self, asked: Die | Pool) -> int | None:
        is_theirs = self.answers.players_throw and self._players(asked)
        if is_theirs and key_for(asked) not in self.answers.dice:
            raise DieWanted(asked)
        return self.answers.ask(asked) if self.answers.ask else None

    def rows(self, *sure: Die | Pool) -> list[SheetRow]:
        tries = list(self._tries())
        first = tries[0][0] if tries else {}
        needed = {key: each for key, each in first.items() if all(key in own for own, _ in tries)}
        secret = {who for _, rollers in tries for who in rollers}
        rows = (self._row(each) for each in (needed | {key_for(e): e for e in sure}).values())
        return [replace(e, players=()) if secret.intersection(e.players) else e for e in rows if e]

    def _tries(self) -> Iterator[tuple[dict[str, Die | Pool], set[str]]]:
        """For each, the dice that it had no typed face for, and who rolled in secret."""
        guesses: list[Guess] = [min, max, *(Random(n).choice for n in range(_TRIES_AT_RANDOM))]
        for guess in guesses:
            asked: list[Die | Pool] = []
            dice = self.given.dice(self.number, partial(self._guess, guess, asked))
            with suppress(Refusal):
                facts = decide(self.world, self.command, self.number, dice).facts
                own = (each for each, _ in dice.used if each in asked or self.given.of(each))
                secret = {each.who for each in facts if isinstance(each, Roll) and each.gm_only}
                yield {key_for(each): each for each in own}, secret

    def _guess(self, guess: Guess, asked: list[Die | Pool], die: Die | Pool) -> int | None:
        asked.append(die)
        with suppress(DieWanted):
            return self.ask(die)
        return guess(die.results)

    def _row(self, asked: Die | Pool) -> SheetRow | None:
        if found := self.given.of(asked):
            return SheetRow(asked, "given", found[1].result.value, found[1].was)
        row = replace(self.answers.row(asked), players=self._players(asked))
        return row if self.answers.physical or row.players or row.state != "wanted" else None

    def _players(self, asked: Die | Pool) -> tuple[str, ...]:
        people = (isinstance(asked, Pool) and asked.side) or (asked.roller,)
        return tuple(e.id for e in self.world.find_all(Combatant, people) if e.pc and not e.hidden)
