"""A challenge: all of one against one up to the bidding war, in one ruling (U8, U9)."""

from collections.abc import Callable
from typing import Self

from scarbook.games import kit
from scarbook.games.kit.text import listed
from scarbook.games.underworld.rules.abstract.bidding import ThrowTokens
from scarbook.games.underworld.rules.abstract.stakes import (
    DeclareAdvantage,
    DeclareGoal,
    StartAbstractFight,
    bring_talents,
)
from scarbook.games.underworld.rules.state import Fighter

MOST_ADVANTAGES = 10


class Challenge(kit.Petition):
    """Start an abstract fight beside any other. If both have a goal, throw the tokens."""

    topic = "underworld.challenge"
    target: kit.Who
    goal: kit.Text
    advantages: tuple[kit.Name, ...] = ()
    their_goal: kit.Text | None = None
    their_advantages: tuple[kit.Name, ...] = ()

    @property
    def askers(self) -> tuple[str, ...]:
        has_answered = self.their_goal or self.their_advantages
        return (self.who, self.target) if has_answered else (self.who,)

    @property
    def _stakes(self) -> list[tuple[str, str | None, tuple[str, ...]]]:
        theirs = self.target, self.their_goal, self.their_advantages
        return [(self.who, self.goal, self.advantages), theirs]

    def wish(self, name: Callable[[str], str], reader: str | None) -> str:
        """Neither reads the other's stakes before the GM has allowed them."""
        said = [f"{name(self.who)} challenges {name(self.target)}."]
        for who, goal, advantages in self._stakes:
            if goal and reader in (None, who):
                helped = f", with {listed(f'“{e}”' for e in advantages)}" * bool(advantages)
                said.append(f"{name(who)}'s goal is “{goal}”{helped}.")
        return " ".join(said)

    def awaits(self, world: kit.World) -> str | None:
        target = world.find(Fighter, self.target)
        return self.target if target and target.pc and not self.their_goal else None

    def answered_by(self, other: kit.Petition) -> Self | None:
        if not isinstance(other, Challenge) or (other.who, other.target) != (self.target, self.who):
            return None
        return self.but(their_goal=other.goal, their_advantages=other.advantages)

    def decide(self, draft: kit.Draft) -> None:
        if max(len(self.advantages), len(self.their_advantages)) > MOST_ADVANTAGES:
            raise kit.Refusal(f"A challenge has at most {MOST_ADVANTAGES} advantages a side.")
        challenger = draft.active(Fighter, self.who)
        name = f"{(challenger.alias or challenger.name)[:60].strip()}'s challenge"
        start = StartAbstractFight(name=name, side=(self.who,), against=(self.target,))
        start.but(alongside=True).decide(draft)
        for who, goal, advantages in self._stakes:
            if goal:
                DeclareGoal(who=who, goal=goal).decide(draft)
            for each in advantages:
                DeclareAdvantage(who=who, name=each).decide(draft)
        bring_talents(draft)
        if self.their_goal:
            ThrowTokens().decide(draft)
