"""An UnderWorld fight, which is fought in one of two modes (U13)."""

from typing import Literal, cast, get_args

from scarbook.domain.decider.messages import Id, Model, Secret, Who
from scarbook.domain.decider.state import Fight
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.underworld.state import Fighter

Mode = Literal["detailed", "abstract"]
Outcome = Literal["victory", "mutual", "partial", "stalemate"]
Token = Literal["attack", "defence", "goal"]
Tokens = Literal["HHH", "HHT", "HTH", "HTT", "THH", "THT", "TTH", "TTT"]
"""The faces of a side's three tokens, in the order of `TOKENS`."""

TOKENS: tuple[Token, ...] = get_args(Token)

_WAYS_ON: dict[Mode, str] = {
    "detailed": "Use `attack`, or start another with `fight NAME WHO vs WHO --abstract`.",
    "abstract": "Use `throw`, `flip` and `settle`, or `hit` for a wound by your own say-so.",
}


class Standing(Model):
    """Someone's place in the initiative order, from 1. Those who tie share a place."""

    who: Who
    heads: Secret
    place: int


class Advantage(Model):
    """It belongs to the side. `who` declared it, and it is as secret as they are."""

    id: Id
    who: Who
    name: str
    spent: bool = False


class Side(Model):
    """What one side has staked in abstract combat."""

    goal: str | None = None
    advantages: tuple[Advantage, ...] = ()
    tokens: Tokens | None = None

    def shows_heads(self, token: Token) -> bool:
        return self.tokens is not None and self.tokens[TOKENS.index(token)] == "H"

    @property
    def heads(self) -> int:
        return sum(map(self.shows_heads, TOKENS))


class UnderworldFight(Fight):
    mode: Mode = "detailed"

    initiative: tuple[Standing, ...] = ()
    round: int = 0
    acting: tuple[Who, ...] = ()

    sides: tuple[Side, ...] = (Side(), Side())
    outcome: Outcome | None = None
    winner: int | None = None

    @property
    def thrown(self) -> bool:
        return self.sides[0].tokens is not None

    def side_of(self, fighter: Fighter) -> int:
        if member := self.member(fighter.id):
            return member.side
        raise Refusal(f"{fighter.name} is not in {self.title}. `join` brings them in.")

    def on_side(self, side: int) -> tuple[str, ...]:
        """Its members, but for those who have fled, unless all have."""
        members = [each for each in self.members if each.side == side]
        staying = [each for each in members if not each.fled]
        return tuple(each.who for each in staying or members)

    def present(self, world: World) -> list[Fighter]:
        """The members who can still be hurt, on both sides."""
        members = (world.get(Fighter, each.who) for each in self.members if not each.fled)
        return [fighter for fighter in members if fighter.active]

    def with_side(self, index: int, **changes: object) -> "UnderworldFight":
        sides = (s.but(**changes) if i == index else s for i, s in enumerate(self.sides))
        return self.but(sides=tuple(sides))


def fight_in(mode: Mode, world: World) -> UnderworldFight:
    """The open fight, which must be in this mode."""
    fight = cast("UnderworldFight | None", world.fight)
    if fight is None:
        flag = " --abstract" if mode == "abstract" else ""
        raise Refusal(f"No fight is open. Start one with `fight NAME WHO vs WHO{flag}`.")
    if fight.mode != mode:
        raise Refusal(f"{fight.title} is in {fight.mode} combat. {_WAYS_ON[fight.mode]}")
    return fight
