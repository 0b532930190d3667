"""Changing one die of a past ruling, in any game."""

from collections.abc import Sequence

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.faces import Place, places_in
from scarbook.domain.decider.finder import Finder
from scarbook.domain.errors import Refusal
from scarbook.domain.history.amendment import Retouch
from scarbook.domain.history.fix import AMEND_IT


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

    def applied_to(self, command: Command, find: Finder) -> Command:
        for form in command.spelled_out(find.world):
            if places := [each for each in places_in(form) if self._is_for(each, self.index)]:
                earlier = sum(self._is_for(places[0], index) for index in range(self.index))
                if earlier < len(places):
                    return places[earlier].filled(form, self.result)
        raise Refusal("That die can't be changed alone.", AMEND_IT)

    def _is_for(self, place: Place, index: int) -> bool:
        roll = self.facts[index]
        return (
            isinstance(roll, Roll)
            and (roll.purpose, roll.who or "") == (place.face.roll or place.name, place.roller)
            and (not place.subject or place.subject == self._opponent(roll.who, index))
        )

    def _opponent(self, who: str, index: int) -> str | None:
        """Whom the facts last named beside someone, as a hit names the attacker before a save."""
        named = (fact.mentions() for fact in reversed(self.facts[: index + 1]))
        return next((other for ids in named if who in ids for other in ids if other != who), None)
