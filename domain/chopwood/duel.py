"""A duel: both roll, the higher roll hits, and on a tie both do (C5 to C7)."""

from collections.abc import Iterator
from typing import Self

from scarbook.domain.chopwood.attacks import resolve_attack, roll_attacks
from scarbook.domain.chopwood.hits import land, saves_against
from scarbook.domain.chopwood.state import Attack, Fighter
from scarbook.domain.decider.dice import TypesDice
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Command


class Duel(Command, TypesDice):
    """One exchange between two fighters. Each attack's `part` is the opponent's."""

    topic = "chopwood.duel"
    first: Attack
    second: Attack

    def resolve(self, find: Finder) -> Self:
        one, other = find.one(Fighter, self.first.who), find.one(Fighter, self.second.who)
        return self.but(
            first=resolve_attack(self.first, one, other, find),
            second=resolve_attack(self.second, other, one, find),
        )

    def spare_dice(self) -> Iterator[tuple[str, int | None]]:
        for attack in (self.first, self.second):
            yield from saves_against(attack, attack.target, attack.who)

    def decide(self, draft: Draft) -> None:
        rolls = roll_attacks(draft, (self.first, self.second))
        highest = rolls[0][0]
        for total, attack in rolls:
            if total == highest:
                land(draft, attack.target, attack, attack.who)
