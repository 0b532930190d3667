"""Abstract combat before the throw: the two sides, their goals and their advantages (U8)."""

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.messages import Command, Event, Id, Who
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.fights import StartFight, open_fight
from scarbook.domain.text.limits import Name, Text
from scarbook.domain.text.matching import key_of
from scarbook.domain.underworld.fight import Advantage, UnderworldFight, fight_in
from scarbook.domain.underworld.state import Fighter

GOALS = ("kill", "knockout", "capture", "subdue")


class AbstractCombatChosen(Event):
    """A fight that has just begun is to be decided by one throw of tokens."""

    topic = "underworld.abstract_combat_chosen"
    fight: Id

    def evolve(self, world: World) -> None:
        world.change(UnderworldFight, self.fight, mode="abstract")


class GoalDeclared(Event):
    """`who` declared a side's goal: kill, knockout, capture, subdue, or free text."""

    topic = "underworld.goal_declared"
    fight: Id
    side: int
    who: Who
    goal: str

    def evolve(self, world: World) -> None:
        world.put(world.get(UnderworldFight, self.fight).with_side(self.side, goal=self.goal))


class AdvantageDeclared(Event):
    """`who` named an advantage of their side."""

    topic = "underworld.advantage_declared"
    fight: Id
    side: int
    who: Who
    advantage: Id
    name: str

    def evolve(self, world: World) -> None:
        fight = world.get(UnderworldFight, self.fight)
        new = Advantage(id=self.advantage, who=self.who, name=self.name)
        world.put(fight.with_side(self.side, advantages=(*fight.sides[self.side].advantages, new)))


class StartAbstractFight(StartFight):
    """Start a fight in abstract combat. A fight that is open is paused."""

    topic = "underworld.start_abstract_fight"

    def decide(self, draft: Draft) -> None:
        super().decide(draft)
        draft.emit(AbstractCombatChosen(fight=open_fight(draft).id))


class DeclareGoal(Command):
    """Say what the side of `who` wants. Until the throw, a second goal replaces the first."""

    topic = "underworld.declare_goal"
    who: Who
    goal: Text

    def decide(self, draft: Draft) -> None:
        fight, side = _before_the_throw(draft, self.who, "goals")
        goal = key if (key := key_of(self.goal)) in GOALS else self.goal
        draft.emit(GoalDeclared(fight=fight.id, side=side, who=self.who, goal=goal))


class DeclareAdvantage(Command):
    """Give the side of `who` an advantage, which is worth one flip."""

    topic = "underworld.declare_advantage"
    who: Who
    name: Name

    def decide(self, draft: Draft) -> None:
        fight, side = _before_the_throw(draft, self.who, "advantages")
        for had in fight.sides[side].advantages:
            if key_of(had.name) == key_of(self.name):
                raise Refusal(f"That side has {had.name} already. Name a different advantage.")
        draft.emit(
            AdvantageDeclared(
                fight=fight.id, side=side, who=self.who, advantage=draft.new_id("a"), name=self.name
            )
        )


def _before_the_throw(draft: Draft, who: str, what: str) -> tuple[UnderworldFight, int]:
    fight = fight_in("abstract", draft.world)
    if fight.thrown:
        raise Refusal(
            f"The tokens are thrown, so the {what} are fixed. "
            "For one that was forgotten, `insert` it before the throw."
        )
    return fight, fight.side_of(draft.world.get(Fighter, who))
