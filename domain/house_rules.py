"""House rules: the numbers and options that a table may change. A change applies from then on."""

from dataclasses import dataclass
from typing import Self

from scarbook.domain.draft import Draft
from scarbook.domain.errors import Refusal
from scarbook.domain.finder import Finder
from scarbook.domain.model import Command, Event
from scarbook.domain.names import pick
from scarbook.domain.wording import listed, quoted
from scarbook.domain.world import World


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


class HouseRuleChanged(Event):
    """A house rule has a new value."""

    topic = "table.house_rule_changed"
    name: str
    value: int | str
    was: int | str

    def evolve(self, world: World) -> None:
        table = world.table
        world.put(table.but(house_rules={**table.house_rules, self.name: self.value}))


class SetRule(Command):
    """Change a house rule."""

    topic = "table.set_rule"
    name: str
    value: int | str

    def resolve(self, find: Finder) -> Self:
        rule = self._rule(find.world)
        return self.but(name=rule.name, value=rule.parse(self.value))

    def decide(self, draft: Draft) -> None:
        was = self._rule(draft.world).value(draft.world)
        draft.emit(HouseRuleChanged(name=self.name, value=self.value, was=was))

    def _rule(self, world: World) -> HouseRule:
        name = self.name.lower().replace("armor", "armour")
        return pick(name, world.game.house_rules, "This game has no house rule")
