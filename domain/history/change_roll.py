"""Changing one die of a past ruling, in any game."""

from collections.abc import Sequence

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.world import Rules
from scarbook.domain.errors import Refusal
from scarbook.domain.history.amendment import Retouch
from scarbook.domain.shared.groups import Group
from scarbook.domain.shared.loose_dice import RollDice


class ChangeRoll(Retouch):
    """`facts` are all those of the ruling, and the one at `index` is the roll to change."""

    facts: tuple[Event, ...]
    index: int
    result: int

    @classmethod
    def of(cls, facts: Sequence[Event], nth: int, result: int) -> "ChangeRoll":
        places = [place for place, fact in enumerate(facts) if isinstance(fact, Roll)]
        if nth not in range(len(places)):
            raise Refusal("That ruling has no such die.")
        return cls(facts=tuple(facts), index=places[nth], result=result)

    @property
    def roll(self) -> Roll:
        roll = self.facts[self.index]
        assert isinstance(roll, Roll)
        return roll

    def applied_to(self, command: Command, find: Finder) -> Command:
        if isinstance(command, Group):
            parts = (
                self.applied_to(each, find) if self._is_for(each) else each
                for each in command.commands
            )
            return command.but(commands=tuple(parts))
        if isinstance(command, RollDice):
            faces = [*command.faces, *[None] * (command.count - len(command.faces))]
            before = (fact for fact in self.facts[: self.index] if isinstance(fact, Roll))
            faces[sum(fact.who == self.roll.who for fact in before)] = self.result
            return command.but(faces=tuple(faces))
        if changed := find.world.game_as(RollChanger).with_roll(command, self, find):
            return changed
        raise Refusal("That die can't be changed alone. Change the ruling's command.")

    def _is_for(self, part: Command) -> bool:
        return not part.for_each or getattr(part, part.for_each) == self.roll.who


class RollChanger(Rules):
    def with_roll(self, command: Command, change: ChangeRoll, find: Finder) -> Command | None:
        """A stored command with one die typed anew, if it has a place for that die."""
        return None
