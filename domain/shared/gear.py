"""Handing gear over and discarding it. What that means for a piece is up to its game."""

from typing import Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Id, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.errors import Refusal


class GearCommand(Command):
    """A command about one piece of someone's gear."""

    who: Who
    gear: Id

    def resolve(self, find: Finder) -> Self:
        owner = find.combatant(self.who)
        return super().resolve(find).but(gear=find.gear(owner, self.gear, owner.gear).id)

    def check_held(self, draft: Draft) -> None:
        owner = draft.world.get(Combatant, self.who)
        if all(gear.id != self.gear for gear in owner.gear):
            raise Refusal(f"{owner.name} does not have that gear at that point.")


class Give(GearCommand):
    """Hand gear to someone else, as worn as it is. The dead can be looted."""

    topic = "roster.give"
    to: Who

    def decide(self, draft: Draft) -> None:
        self.check_held(draft)
        receiver = draft.living(Combatant, self.to)
        if self.to == self.who:
            raise Refusal(f"{receiver.name} has it already. Name someone else to give it to.")
        draft.game.give(draft, self.who, self.gear, self.to)


class Drop(GearCommand):
    """Discard gear. Its history stays in the log."""

    topic = "roster.drop"
    for_each = "who"

    def decide(self, draft: Draft) -> None:
        self.check_held(draft)
        draft.game.drop(draft, self.who, self.gear)
