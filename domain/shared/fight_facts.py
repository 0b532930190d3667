"""The facts of fights: which are open, who is in them, and on which side."""

from typing import ClassVar, Literal

from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.messages import Id, Public, Who
from scarbook.domain.decider.routing import close
from scarbook.domain.decider.state import Combatant, Fight, Member
from scarbook.domain.decider.world import World


class FightStarted(Event):
    """A fight began. One that an attack opened has no name."""

    topic = "fight.started"
    fight: Id
    name: str | None

    def evolve(self, world: World) -> None:
        table, number = world.table, world.table.fights + 1
        world.put(world.game.fight(id=self.fight, number=number, name=self.name))
        world.put(table.but(open_fights=(*table.open_fights, self.fight), fights=number))


class FightJoined(Event):
    """Someone entered a fight, came back to it or changed sides. Sides count from 0."""

    topic = "fight.joined"
    stages = True
    fight: Id
    who: Who
    side: Public

    def evolve(self, world: World) -> None:
        fight, member = world.get(Fight, self.fight), world.member(self.fight, self.who)
        order = member.order if member else fight.joined + 1
        id = Member.id_of(self.fight, self.who)
        world.put(Member(id=id, fight=self.fight, who=self.who, order=order, side=self.side))
        of_party = self.who if world.get(Combatant, self.who).party else None
        world.put(
            fight.but(
                joined=max(fight.joined, order),
                side_count=max(fight.side_count, self.side + 1),
                first_of_party=fight.first_of_party or of_party,
            )
        )


class SideTaken(Remark):
    """Where `join` put someone: `beside` these, or if no one is there, `against` these."""

    topic = "fight.side_taken"
    who: Who
    changed: bool
    new_side: bool
    beside: tuple[Who, ...]
    against: tuple[Who, ...]


class FightLeft(Event):
    how: ClassVar[Literal["fled", "yielded"]]
    fight: Id
    who: Who
    side: Public

    def evolve(self, world: World) -> None:
        world.change(Member, Member.id_of(self.fight, self.who), left=self.how)


class FightFled(FightLeft):
    """Someone left a fight. They still count as having taken part."""

    topic = "fight.fled"
    how = "fled"


class FightYielded(FightLeft):
    """Someone gave up. They are beaten, alive and out of the fight."""

    topic = "fight.yielded"
    how = "yielded"


class FightWon(Event):
    """The GM gave a fight to one side. `winners` are those of it who are still there."""

    topic = "fight.won"
    fight: Id
    side: Public
    winners: tuple[Who, ...]

    def evolve(self, world: World) -> None:
        world.change(Fight, self.fight, winner=self.side)


class FightEnded(Event):
    """A fight is over."""

    topic = "fight.ended"
    fight: Id

    def evolve(self, world: World) -> None:
        world.change(Fight, self.fight, state="ended")
        close(world, self.fight)
