"""An UnderWorld fight, which is fought in one of two modes (U13)."""

from collections.abc import Callable
from typing import Literal, Self, cast, get_args

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.messages import Id, Model, Public, Secret, Who
from scarbook.domain.decider.routing import NEW_FIGHT, START_ONE
from scarbook.domain.decider.state import Fight, Member
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Blank, Refusal, Way
from scarbook.games.underworld.rules.state import Fighter

Mode = Literal["detailed", "abstract"]
Outcome = Literal["victory", "mutual", "partial", "stalemate"]
Token = Literal["attack", "defence", "goal"]
Tokens = Literal["HHH", "HHT", "HTH", "HTT", "THH", "THT", "TTH", "TTT"]
"""The faces of a side's three tokens, in the order of `TOKENS`."""

TOKENS: tuple[Token, ...] = get_args(Token)

_START_ABSTRACT = Way("To start an abstract fight", "fight", *NEW_FIGHT, abstract=True)
_WAYS_ON: dict[Mode, tuple[Way, ...]] = {
    "detailed": (Way("To attack", "attack", Blank("WHO"), Blank("TARGET")), _START_ABSTRACT),
    "abstract": (
        Way("To throw the tokens", "throw"),
        Way("To settle it", "settle"),
        Way("For a wound by your own say-so", "hit", Blank("TARGET"), Blank("SEVERITY")),
    ),
}


class Standing(Model):
    """Someone's place in the initiative order, from 1. Those who tie share a place."""

    who: Who
    heads: Secret
    place: Public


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
    round: Public = 0
    acting: tuple[Who, ...] = ()
    turn: Secret = 0
    """The heads of those whose turn it is, who may since have left the order."""

    sides: tuple[Side, ...] = (Side(), Side())
    outcome: Outcome | None = None

    @property
    def thrown(self) -> bool:
        return self.sides[0].tokens is not None

    @property
    def mid_round(self) -> bool:
        return self.round > 0

    @property
    def most_sides(self) -> int:
        return 2 if self.mode == "abstract" else super().most_sides

    def seen(self, visible: Callable[[str], object]) -> Self:
        """The turn of the hidden seems to be that of those before them, or else of the first."""
        order = [each for each in self.initiative if visible(each.who)]
        if not order or not self.acting or any(map(visible, self.acting)):
            return self
        earlier = [each.heads for each in order if each.heads > self.turn]
        turn = min(earlier) if earlier else order[0].heads
        acting = tuple(each.who for each in order if each.heads == turn)
        return self.but(acting=acting, turn=turn)

    def on_side(self, world: World, side: int) -> tuple[str, ...]:
        """Its members, but for those who have left, unless all have."""
        members = [each for each in world.members(self.id) if each.side == side]
        staying = [each for each in members if not each.left]
        return tuple(each.who for each in staying or members)

    def able(self, world: World) -> list[Member]:
        """Those who are there, and conscious."""
        return [each for each in world.present(self.id) if world.get(Fighter, each.who).conscious]

    def with_side(self, index: int, **changes: object) -> "UnderworldFight":
        sides = (s.but(**changes) if i == index else s for i, s in enumerate(self.sides))
        return self.but(sides=tuple(sides))


def fight_in(mode: Mode, draft: Draft, *fighters: str) -> UnderworldFight:
    """The ruling's fight, which must be in this mode."""
    if_none = _START_ABSTRACT if mode == "abstract" else START_ONE
    fight = cast(UnderworldFight, draft.open_fight(*fighters, if_none=if_none))
    if fight.mode != mode:
        raise Refusal(f"{fight.title} is in {fight.mode} combat.", *_WAYS_ON[fight.mode])
    return fight
