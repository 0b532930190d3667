"""Abstract combat before the throw: the two sides, their goals and their advantages (U8)."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Self

from scarbook.games import kit
from scarbook.games.kit.text import key_of
from scarbook.games.underworld.rules.fight import Advantage, UnderworldFight, fight_in
from scarbook.games.underworld.rules.gear import AdvantageKept
from scarbook.games.underworld.rules.state import Fighter

GOALS = ("kill", "knockout", "capture", "subdue")


class AbstractCombatChosen(kit.Event):
    """A fight that has just begun is to be decided by one throw of tokens."""

    topic = "underworld.abstract_combat_chosen"
    fight: kit.Id

    def evolve(self, world: kit.World) -> None:
        world.change(UnderworldFight, self.fight, mode="abstract")


class GoalDeclared(kit.Event):
    """`who` declared a side's goal: kill, knockout, capture, subdue, or free text."""

    topic = "underworld.goal_declared"
    fight: kit.Id
    side: kit.Public
    who: kit.Who
    goal: str

    def evolve(self, world: kit.World) -> None:
        world.put(world.get(UnderworldFight, self.fight).with_side(self.side, goal=self.goal))


class GoalInOwnWords(kit.Remark):
    """A goal is none of the four that the rules know, so it never kills, knocks out or captures."""

    topic = "underworld.goal_in_own_words"
    gm_only: ClassVar[bool] = True
    who: kit.Who


class AdvantageDeclared(kit.Event):
    """`who` named an advantage of their side."""

    topic = "underworld.advantage_declared"
    fight: kit.Id
    side: kit.Public
    who: kit.Who
    advantage: kit.Id
    name: str

    def evolve(self, world: kit.World) -> None:
        fight = world.get(UnderworldFight, self.fight)
        new = Advantage(id=self.advantage, who=self.who, name=self.name)
        world.put(fight.with_side(self.side, advantages=(*fight.sides[self.side].advantages, new)))


class StartAbstractFight(kit.StartFight):
    """Start a fight in abstract combat, perhaps with the `goals` of its two sides."""

    topic = "underworld.start_abstract_fight"
    goals: tuple[kit.Text, kit.Text] | None = None

    def decide(self, draft: kit.Draft) -> None:
        if self.others:
            raise kit.Refusal(
                "An abstract fight has two sides. Put some together, or fight it in detail."
            )
        super().decide(draft)
        fight = draft.open_fight().id
        draft.emit(AbstractCombatChosen(fight=fight))
        for number, goal in enumerate(self.goals or ()):
            side = [each.who for each in draft.world.members(fight) if each.side == number]
            seen = (who for who in side if not draft.world.get(Fighter, who).hidden)
            DeclareGoal(who=next(seen, side[0]), goal=goal).decide(draft)


class _SideCommand(kit.Petition):
    def resolve(self, find: kit.Finder) -> Self:
        return self.but(who=kit.side_named(find, self.who))


class DeclareGoal(_SideCommand):
    """Say what the side of `who` wants. Until the throw, a second goal replaces the first."""

    topic = "underworld.declare_goal"
    goal: kit.Text

    def wish(self, name: Callable[[str], str], reader: str | None) -> str:
        return f"{name(self.who)} asks for the goal “{self.goal}”."

    def decide(self, draft: kit.Draft) -> None:
        fight, side = _before_the_throw(draft, self.who, "goals")
        goal = key if (key := key_of(self.goal)) in GOALS else self.goal
        draft.emit(GoalDeclared(fight=fight.id, side=side, who=self.who, goal=goal))
        if goal not in GOALS:
            draft.emit(GoalInOwnWords(who=self.who))


class DeclareAdvantage(_SideCommand):
    """Give the side of `who` an advantage, which is worth one flip."""

    topic = "underworld.declare_advantage"
    name: kit.Name

    def wish(self, name: Callable[[str], str], reader: str | None) -> str:
        return f"{name(self.who)} asks for the advantage “{self.name}”."

    def decide(self, draft: kit.Draft) -> None:
        fight, side = _before_the_throw(draft, self.who, "advantages")
        if had := _namesake(fight, side, self.who, self.name):
            name = draft.world.get(Fighter, self.who).name
            raise kit.Refusal(
                f"{name} has {had.name} already.", advice="Name a different advantage."
            )
        fields = dict(self, advantage=draft.new_id("a"))
        draft.emit(AdvantageDeclared(fight=fight.id, side=side, **fields))


def bring_talents(draft: kit.Draft) -> None:
    """Until the throw, whoever joins an abstract fight or gains a talent in it declares theirs."""
    world = draft.world
    people = [fact.who for fact in draft.facts if isinstance(fact, kit.FightJoined | AdvantageKept)]
    gifted = [each for each in world.find_all(Fighter, people) if each.talents]
    for fighter in gifted:
        fight = kit.fight_of(world, fighter.id)
        if not isinstance(fight, UnderworldFight) or fight.mode != "abstract" or fight.thrown:
            continue
        side = kit.member_of(world, fight, fighter.id).side
        declared = partial(AdvantageDeclared, fight=fight.id, side=side, who=fighter.id)
        for talent in fighter.talents:
            if not _namesake(fight, side, fighter.id, talent.name):
                draft.emit(declared(advantage=talent.id, name=talent.name))


def _namesake(fight: UnderworldFight, side: int, who: str, name: str) -> Advantage | None:
    """An ally's advantage of the same name is another one."""
    own = (each for each in fight.sides[side].advantages if each.who == who)
    return next((each for each in own if key_of(each.name) == key_of(name)), None)


def _before_the_throw(draft: kit.Draft, who: str, what: str) -> tuple[UnderworldFight, int]:
    fight = fight_in("abstract", draft, who)
    if fight.thrown:
        blanks = kit.Blank("RULING"), kit.Blank("COMMAND")
        raise kit.Refusal(
            f"The tokens are thrown, so the {what} are fixed.",
            kit.Way("To put one that was forgotten before the throw", "insert", *blanks),
        )
    return fight, kit.member_of(draft.world, fight, who).side
