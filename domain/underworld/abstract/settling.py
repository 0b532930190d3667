"""The end of a bidding war: its outcome, and the damage that it suggests (U11, U12)."""

from typing import Literal

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.messages import Command, Event, Id, Who
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.fights import EndFight
from scarbook.domain.underworld.abstract.bidding import HandsEvent, bidding_war, hands
from scarbook.domain.underworld.fight import TOKENS, Outcome, Side, UnderworldFight
from scarbook.domain.underworld.state import Fighter, Scale, Severity
from scarbook.domain.underworld.wounds import wound


class FightSettled(HandsEvent):
    """An abstract fight has its outcome. `winner` is the side with a victory, whole or partial."""

    topic = "underworld.fight_settled"
    outcome: Outcome
    winner: int | None

    def evolve(self, world: World) -> None:
        world.change(UnderworldFight, self.fight, outcome=self.outcome, winner=self.winner)


class DamageSuggested(Event):
    """The tokens suggest a wound. It follows as a fact of its own only if it is "applied"."""

    topic = "underworld.damage_suggested"
    who: Who
    scale: Scale
    severity: Severity
    verdict: Literal["applied", "spared", "not applied"]


class FightLeftUnsettled(Event):
    """An abstract fight was ended with no outcome."""

    topic = "underworld.fight_left_unsettled"
    fight: Id


class Settle(Command):
    """Record the outcome and end the fight. `apply` deals the suggested damage, but for `spare`."""

    topic = "underworld.settle"
    apply: bool = False
    spare: tuple[Who, ...] = ()

    def decide(self, draft: Draft) -> None:
        world = draft.world
        fight = bidding_war(world)
        for who in self.spare:
            if not fight.member(who):
                name = world.get(Fighter, who).name
                raise Refusal(f"{name} is not in {fight.title}. Spare someone who is.")
        outcome, winner = _outcome(*(side.heads for side in fight.sides))
        draft.emit(FightSettled(fight=fight.id, hands=hands(world), outcome=outcome, winner=winner))
        # The blows are simultaneous, so both sides are counted before anyone falls.
        sides: tuple[list[str], ...] = ([], [])
        for fighter in fight.present(world):
            sides[fight.side_of(fighter)].append(fighter.id)
        for side, dealers in enumerate(sides):
            if damage := _damage(fight.sides[side], fight.sides[1 - side]):
                # The tokens don't say which member of a group struck.
                dealer = dealers[0] if len(dealers) == 1 else None
                self._deal(draft, sides[1 - side], *damage, dealer)
        EndFight().decide(draft)

    def _deal(
        self, draft: Draft, targets: list[str], scale: Scale, severity: Severity, dealer: str | None
    ) -> None:
        hurt = [who for who in targets if self.apply and who not in self.spare]
        for who in targets:
            verdict: Literal["applied", "spared", "not applied"] = (
                "spared" if who in self.spare else "applied" if self.apply else "not applied"
            )
            draft.emit(DamageSuggested(who=who, scale=scale, severity=severity, verdict=verdict))
        for who in hurt:
            wound(draft, who, scale, severity, dealer)


def _outcome(first: int, second: int) -> tuple[Outcome, int | None]:
    """From each side's count of heads."""
    achieved = max(first, second) == len(TOKENS)
    if first == second:
        return ("mutual" if achieved else "stalemate"), None
    return ("victory" if achieved else "partial"), int(second > first)


def _damage(side: Side, against: Side) -> tuple[Scale, Severity] | None:
    scale: Scale = "lethal" if side.goal == "kill" else "non-lethal"
    if side.heads == len(TOKENS) and side.goal in ("kill", "knockout"):
        return scale, "out"
    if side.shows_heads("attack") and not against.shows_heads("defence"):
        return scale, "light"
    return None
