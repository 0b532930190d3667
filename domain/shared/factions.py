"""`group`: a faction or a squad, whose name works wherever `party` does."""

from typing import Self

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import PARTY, Finder
from scarbook.domain.decider.messages import Target, Who
from scarbook.domain.decider.state import Combatant, Faction
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Needless, Refusal, Way
from scarbook.domain.text.english import quoted
from scarbook.domain.text.limits import Name
from scarbook.domain.text.matching import key_of, pick

MOST_FACTIONS = 100


class FactionEvent(Event):
    """Of the players, only its members know of it."""

    name: str
    members: tuple[Who, ...]

    def for_reader(self, character: str | None) -> Self | None:
        return self if character in self.members else None


class FactionFormed(FactionEvent):
    """A group has these members, in the place of any that it had."""

    topic = "table.faction_formed"

    def evolve(self, world: World) -> None:
        others = world.factions.without(self.name)
        world.put(others.but(all=(*others.all, Faction(name=self.name, members=self.members))))


class FactionDisbanded(FactionEvent):
    """A group is no more."""

    topic = "table.faction_disbanded"

    def evolve(self, world: World) -> None:
        world.put(world.factions.without(self.name))


class SetGroup(Command):
    """Name a group, or give it other members. With none, drop it."""

    topic = "table.set_group"
    sets = ("name",)
    name: Name
    members: tuple[Target, ...] = ()

    def resolve(self, find: Finder) -> Self:
        factions = find.world.factions
        if not self.members:
            return self.but(name=pick(self.name, factions.all, "There is no group").name)
        is_taken = find.is_group(self.name) and not factions.called(self.name)
        if is_taken or key_of(self.name) in (PARTY, "vs"):
            raise Refusal(f"{quoted(self.name)} means something already. Choose another name.")
        return self.but(members=tuple(dict.fromkeys(find.everyone(self.members))))

    def decide(self, draft: Draft) -> None:
        world = draft.world
        had = world.factions.called(self.name)
        if not self.members:
            if not had:
                raise Needless(f"There is no group {quoted(self.name)}.")
            draft.emit(FactionDisbanded(name=had.name, members=had.members))
            return
        if namesake := world.named(key_of(self.name)):
            raise Refusal(f"{namesake.name} has that name. Choose another for the group.")
        if not had and len(world.factions.all) >= MOST_FACTIONS:
            raise Refusal(
                f"There are {MOST_FACTIONS} groups, the limit.", Way("To see them", "groups")
            )
        for who in (world.get(Combatant, each) for each in self.members):
            if who.template:
                raise Refusal(f"{who.name} is a template, and can be in no group.")
        draft.emit(FactionFormed(name=had.name if had else self.name, members=self.members))

    def mend(self, world: World) -> Self | None:
        """One that has lost all its members must not come to mean dropping it."""
        mended = super().mend(world)
        return mended if mended and mended.members else None
