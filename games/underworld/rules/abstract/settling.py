"""The end of a bidding war: its outcome, and the damage that it suggests (U11, U12)."""

from typing import Literal, Self, cast

from scarbook.games import kit
from scarbook.games.underworld.rules.abstract.bidding import HandsEvent, bidding_war, hands
from scarbook.games.underworld.rules.fight import TOKENS, Outcome, Side, UnderworldFight
from scarbook.games.underworld.rules.state import Fighter, Scale, Severity
from scarbook.games.underworld.rules.wounds import wound

Verdict = Literal["applied", "spared", "not applied"]
_Damage = tuple[Scale, Severity]

_TAGS = {"capture": "captured", "subdue": "subdued"}


class FightSettled(HandsEvent):
    """An abstract fight has its outcome. `winner` is the side with a victory, whole or partial."""

    topic = "underworld.fight_settled"
    outcome: Outcome
    winner: kit.Public | None

    def evolve(self, world: kit.World) -> None:
        world.change(UnderworldFight, self.fight, outcome=self.outcome, winner=self.winner)


class DamageSuggested(kit.Event):
    """The tokens suggest a wound. It follows as a fact of its own only if it is "applied"."""

    topic = "underworld.damage_suggested"
    who: kit.Who
    scale: Scale
    severity: Severity
    verdict: Verdict


class FightLeftUnsettled(kit.Event):
    """An abstract fight was ended with no outcome."""

    topic = "underworld.fight_left_unsettled"
    fight: kit.Id


class Settle(kit.Command):
    """Record the outcome and end the fight. `winner` is the GM's judgement of an unclear one.

    `apply` deals the suggested damage, but for `spare`, and tags the captured and the subdued.
    """

    topic = "underworld.settle"
    version = 2
    apply: bool = False
    spare: tuple[kit.Target, ...] = ()
    winner: kit.Target | None = None

    def resolve(self, find: kit.Finder) -> Self:
        winner = None if self.winner is None else kit.side_named(find, self.winner)
        return self.but(spare=find.everyone(self.spare), winner=winner)

    def decide(self, draft: kit.Draft) -> None:
        world = draft.world
        fight = bidding_war(draft, *self.spare, *([self.winner] if self.winner else []))
        for who in self.spare:
            if not world.member(fight.id, who):
                name = world.get(Fighter, who).name
                raise kit.Refusal(
                    f"{name} is not in {fight.title}.", advice="Spare someone who is."
                )
        outcome, winner = _outcome(*(side.heads for side in fight.sides))
        judged = kit.member_of(world, fight, self.winner).side if self.winner else None
        if outcome == "victory" and judged not in (None, winner):
            raise kit.Refusal(
                "The other side has three heads, so the outcome is clear.",
                kit.Way("To overrule the tokens", "end", winner=kit.Blank("WHO")),
                advice="Name no winner.",
            )
        draft.emit(FightSettled(fight=fight.id, hands=hands(draft), outcome=outcome, winner=winner))
        if judged is not None and outcome != "victory":
            kit.give_to(draft, fight, cast(str, self.winner))
        # The blows are simultaneous, so both sides are counted before anyone falls.
        sides: tuple[list[str], ...] = ([], [])
        for member in world.present(fight.id):
            sides[member.side].append(member.who)
        for side, dealers in enumerate(sides):
            if damage := _damage(fight.sides[side], fight.sides[1 - side]):
                # The tokens don't say which member of a group struck.
                dealer = dealers[0] if len(dealers) == 1 else None
                self._deal(draft, sides[1 - side], damage, dealer)
        for side, losers in enumerate(sides):
            other = fight.sides[1 - side]
            tag = _TAGS.get(other.goal or "") if other.heads == len(TOKENS) else None
            if tag and self.apply and side != judged:
                for who in losers:
                    draft.emit(kit.Tagged(who=who, tag=kit.Tag(text=tag)))
        kit.EndFight().decide(draft)

    def _deal(self, draft: kit.Draft, targets: list[str], damage: _Damage, by: str | None) -> None:
        scale, severity = damage
        usual: Verdict = "applied" if self.apply else "not applied"
        for who in targets:
            verdict: Verdict = "spared" if who in self.spare else usual
            draft.emit(DamageSuggested(who=who, scale=scale, severity=severity, verdict=verdict))
        for who in targets:
            if self.apply and who not in self.spare:
                wound(draft, who, scale, severity, by)


def _outcome(first: int, second: int) -> tuple[Outcome, int | None]:
    """From each side's count of heads."""
    achieved = max(first, second) == len(TOKENS)
    if first == second:
        return ("mutual" if achieved else "stalemate"), None
    return ("victory" if achieved else "partial"), int(second > first)


def _damage(side: Side, against: Side) -> _Damage | None:
    scale: Scale = "lethal" if side.goal == "kill" else "non-lethal"
    if side.heads == len(TOKENS) and side.goal in ("kill", "knockout"):
        return scale, "out"
    if side.shows_heads("attack") and not against.shows_heads("defence"):
        return scale, "light"
    return None
