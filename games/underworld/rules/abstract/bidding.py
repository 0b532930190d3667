"""The throw of the tokens, and the bidding war that turns them over (U9, U10)."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal, Self, cast

from scarbook.games import kit
from scarbook.games.kit.text import key_of, matches, only, pick
from scarbook.games.underworld.rules.detailed.initiative import able
from scarbook.games.underworld.rules.fight import (
    TOKENS,
    Advantage,
    Token,
    Tokens,
    UnderworldFight,
    fight_in,
)
from scarbook.games.underworld.rules.notation import parse_tokens
from scarbook.games.underworld.rules.state import Fighter

_FLIP = kit.Way(
    "To turn a token over", "flip", *map(kit.Blank, ("WHO", "ADVANTAGE", "WHOSE", "TOKEN"))
)
_SETTLE = kit.Way("To settle the fight", "settle")


class TokensThrown(kit.Roll):
    """A side threw its tokens. `who` is its first member, and `physical` the tokens typed."""

    topic = "underworld.tokens_thrown"
    purpose = "tokens"
    of_coins = True
    highest: ClassVar[int] = len(TOKENS)
    results: ClassVar[range] = range(0)
    """A count of heads would not say which tokens show them."""
    fight: kit.Id
    side: kit.Public
    tokens: Tokens
    physical: tuple[Token, ...]

    def evolve(self, world: kit.World) -> None:
        world.put(world.get(UnderworldFight, self.fight).with_side(self.side, tokens=self.tokens))

    @property
    def result(self) -> int:
        return self.tokens.count("H")


class TokenFlipped(kit.Event):
    """`who`, of `side`, spent an advantage on a token of `token_side`, which now has `tokens`."""

    topic = "underworld.token_flipped"
    fight: kit.Id
    side: kit.Public
    who: kit.Who
    advantage: kit.Id
    name: str
    token_side: kit.Public
    token: Token
    face: Literal["heads", "tails"]
    tokens: Tokens

    def evolve(self, world: kit.World) -> None:
        fight = world.get(UnderworldFight, self.fight)
        had = fight.sides[self.side].advantages
        advantages = tuple(a.but(spent=True) if a.id == self.advantage else a for a in had)
        fight = fight.with_side(self.side, advantages=advantages)
        world.put(fight.with_side(self.token_side, tokens=self.tokens))


class Hand(kit.Model):
    """One side of a bidding war as the table sees it."""

    members: tuple[kit.Who, ...]
    goal: str
    tokens: Tokens
    unspent: tuple[Advantage, ...]


class HandsEvent(kit.Event):
    """A fact about both sides. It is no one's own, so it is public even if a bidder is hidden."""

    fight: kit.Id
    hands: tuple[Hand, ...]

    def seen(self, visible: Callable[[str], object]) -> Self:
        """The goal of a side that is all hidden is hidden too."""
        hands = (h if any(map(visible, h.members)) else h.but(goal="") for h in self.hands)
        return self.but(hands=tuple(hands))

    def mentions(self) -> list[str]:
        members = [who for hand in self.hands for who in hand.members]
        return members + [each.who for hand in self.hands for each in hand.unspent]


class HandsShown(HandsEvent):
    """How both sides stand after a throw or a flip."""

    topic = "underworld.hands_shown"


class ThrowTokens(kit.Command):
    """Throw both sides' tokens, once. "HTH" is a physical throw of attack, defence and goal."""

    topic = "underworld.throw_tokens"
    first: str | None = None
    second: str | None = None

    def decide(self, draft: kit.Draft) -> None:
        typed = [parse_tokens(self.first), parse_tokens(self.second)]
        fight = fight_in("abstract", draft)
        if fight.thrown:
            raise kit.Refusal("The tokens are thrown only once.", _FLIP, _SETTLE)
        leaders = [_leader(draft.world, fight, side) for side in (0, 1)]
        for side, leader in enumerate(leaders):
            faces = []
            for token, heads in zip(TOKENS, typed[side], strict=True):
                label = f"The {token} token of {leader.name}'s side"
                # The key names the side and no member, so it outlives a change of members.
                members = fight.on_side(draft.world, side)
                pool = kit.Pool(token, f"side {side}", "", 1, label, side=members)
                faces.append(draft.dice.throw(pool, heads))
            physical = tuple(t for t, f in zip(TOKENS, faces, strict=True) if f.source == "typed")
            draft.emit(
                TokensThrown(
                    who=leader.id,
                    source="typed" if physical else "rolled",
                    fight=fight.id,
                    side=side,
                    tokens=cast(Tokens, "".join("TH"[face.value] for face in faces)),
                    physical=physical,
                )
            )
        draft.emit(HandsShown(fight=fight.id, hands=hands(draft)))


class Flip(kit.Command):
    """Spend an advantage of the side of `who`, to turn over a token of either side."""

    topic = "underworld.flip"
    open_to_players = True
    who: kit.Who
    advantage: kit.Id
    whose: Literal["own", "theirs"]
    token: Token

    def resolve(self, find: kit.Finder) -> Self:
        fighter = find.one(Fighter, self.who)
        draft = kit.Draft.to_look_at(find.world)
        fight = bidding_war(draft, fighter.id)
        side = kit.member_of(find.world, fight, fighter.id).side
        if not fight.sides[side].advantages:
            raise kit.Refusal(f"{fighter.name}'s side declared no advantage.", _SETTLE)

        def preference(each: Advantage) -> tuple[bool, ...]:
            can_be_spent = kit.possible(lambda: _check_owner(draft, fight, side, each))
            is_seen = not find.world.get(Fighter, each.who).hidden
            return not each.spent, each.who == fighter.id, can_be_spent, is_seen

        # Of allies' advantages that have one name, the last in this order is meant.
        ranked = sorted(fight.sides[side].advantages, key=preference)
        held = list({key_of(each.name): each for each in ranked}.values())
        if unspent := [each for each in matches(self.advantage, held) if not each.spent]:
            meant = only(self.advantage, unspent)
        else:
            meant = pick(self.advantage, held, f"{fighter.name}'s side has no advantage")
        return self.but(who=fighter.id, advantage=meant.id)

    def decide(self, draft: kit.Draft) -> None:
        fight, fighter = bidding_war(draft, self.who), draft.world.get(Fighter, self.who)
        side = kit.member_of(draft.world, fight, self.who).side
        advantage = next((a for a in fight.sides[side].advantages if a.id == self.advantage), None)
        if advantage is None:
            raise kit.Refusal(f"{fighter.name}'s side does not have that advantage at that point.")
        if advantage.spent:
            raise kit.Refusal(
                f"{advantage.name} is spent.", _SETTLE, advice="Use another advantage."
            )
        _check_can_bid(draft, fight, side, self.who)
        _check_owner(draft, fight, side, advantage)
        owner = draft.world.get(Fighter, advantage.who)
        token_side = side if self.whose == "own" else 1 - side
        heads = {token: fight.sides[token_side].shows_heads(token) for token in TOKENS}
        heads[self.token] = not heads[self.token]
        draft.emit(
            TokenFlipped(
                fight=fight.id,
                side=side,
                # Spent in an ally's name, it would give its owner away.
                who=owner.id if owner.hidden else self.who,
                advantage=advantage.id,
                name=advantage.name,
                token_side=token_side,
                token=self.token,
                face="heads" if heads[self.token] else "tails",
                tokens=cast(Tokens, "".join("TH"[each] for each in heads.values())),
            )
        )
        draft.emit(HandsShown(fight=fight.id, hands=hands(draft)))

    def check_is_as_meant(self, was: Sequence[kit.Event], now: Sequence[kit.Event]) -> None:
        old, new = ([f.face for f in facts if isinstance(f, TokenFlipped)] for facts in (was, now))
        if old != new:
            raise kit.Refusal(f"The {self.token} token shows {old[0]} already.")


def _check_owner(draft: kit.Draft, fight: UnderworldFight, side: int, advantage: Advantage) -> None:
    """One that is someone's for good needs them to be there."""
    if any(each.id == advantage.id for each in draft.world.get(Fighter, advantage.who).talents):
        _check_can_bid(draft, fight, side, advantage.who)


def _check_can_bid(draft: kit.Draft, fight: UnderworldFight, side: int, who: str) -> None:
    name, member = able(draft, who).name, kit.member_of(draft.world, fight, who)
    if member.left or member.side != side:
        raise kit.Refusal(
            f"{name} is no longer on that side, and can't bid.", advice="Name someone who is."
        )


def bidding_war(draft: kit.Draft, *fighters: str) -> UnderworldFight:
    """The ruling's fight, whose tokens must have been thrown."""
    fight = fight_in("abstract", draft, *fighters)
    if not fight.thrown:
        raise kit.Refusal(
            "The tokens are not thrown yet.",
            kit.Way("To throw them", "throw"),
            kit.Way("To call the fight off", "end"),
        )
    return fight


def hands(draft: kit.Draft) -> tuple[Hand, ...]:
    fight = bidding_war(draft)
    return tuple(
        Hand(
            members=fight.on_side(draft.world, index),
            goal=cast(str, side.goal),
            tokens=cast(Tokens, side.tokens),
            unspent=tuple(each for each in side.advantages if not each.spent),
        )
        for index, side in enumerate(fight.sides)
    )


def _leader(world: kit.World, fight: UnderworldFight, side: int) -> Fighter:
    """The first member of a side that is ready to throw."""
    members = fight.on_side(world, side)
    if not members:
        raise kit.Refusal(f"{fight.title} has only one side left.", kit.Way("To end it", "end"))
    leader = world.get(Fighter, members[0])
    if all(each.side != side for each in fight.able(world)):
        raise kit.Refusal(
            f"No one on {leader.name}'s side is there and conscious, so it can't throw.",
            kit.Way("To bring someone round", "wake", kit.Blank("WHO")),
            kit.Way("To end the fight", "end", winner=kit.Blank("WHO")),
        )
    if fight.sides[side].goal is None:
        raise kit.Refusal(
            f"{leader.name}'s side has no goal, and the throw fixes the goals.",
            kit.Way("To declare one", "goal", leader.name, kit.Blank("GOAL")),
        )
    return leader
