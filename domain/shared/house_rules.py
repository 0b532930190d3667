"""House rules: the numbers and options that a table may change. A change applies from then on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Fixed, Public
from scarbook.domain.decider.world import Rules, World
from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import listed, quoted
from scarbook.domain.text.matching import N, pick


@dataclass(frozen=True)
class HouseRule:
    name: str
    default: int | str
    meaning: str
    words: tuple[str, ...] = ()
    numbers: range = range(0)

    def value(self, world: World) -> int | str:
        return world.table.house_rules.get(self.name, self.default)

    def number(self, world: World) -> int:
        return int(self.value(world))

    @property
    def choices(self) -> str:
        numbers = [f"{self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
        return listed([*self.words, *numbers], "or")

    def parse(self, typed: int | str) -> int | str:
        word = str(typed).strip().lower()
        if word in self.words:
            return word
        if word.isdecimal() and len(word) < 10 and int(word) in self.numbers:
            return int(word)
        raise Refusal(f"{self.name} can't be {quoted(word)}. Choose {self.choices}.")


PC_NUMBERS = HouseRule(
    "pc-numbers",
    "shared",
    "Whether players see each other's numbers and dice, or only their own",
    words=("shared", "own"),
)


class HasHouseRules(Rules):
    house_rules: tuple[HouseRule, ...] = ()

    @property
    def all_house_rules(self) -> tuple[HouseRule, ...]:
        """With those that every game has."""
        return (*self.house_rules, PC_NUMBERS)


def pick_house_rule(typed: str, rules: Sequence[N]) -> N:
    return pick(typed.lower().replace("armor", "armour"), rules, "This game has no house rule")


class HouseRuleChanged(Event):
    """A house rule has a new value."""

    topic = "table.house_rule_changed"
    name: Fixed
    value: Public | Fixed
    was: Public | Fixed

    def evolve(self, world: World) -> None:
        table = world.table
        world.put(table.but(house_rules={**table.house_rules, self.name: self.value}))


class SetRule(Command):
    """Change a house rule."""

    topic = "table.set_rule"
    sets = ("name",)
    name: str
    value: int | str

    def resolve(self, find: Finder) -> Self:
        rule = pick_house_rule(self.name, find.world.game_as(HasHouseRules).all_house_rules)
        return self.but(name=rule.name, value=rule.parse(self.value))

    def decide(self, draft: Draft) -> None:
        rule = pick_house_rule(self.name, draft.world.game_as(HasHouseRules).all_house_rules)
        was = rule.value(draft.world)
        draft.emit(HouseRuleChanged(name=self.name, value=self.value, was=was))
