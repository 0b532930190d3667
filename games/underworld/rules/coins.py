"""The Head Count: throw a pool of coins, and count the heads (U1)."""

from typing import Annotated, Literal, Self

from scarbook.games import kit
from scarbook.games.kit.text import counted
from scarbook.games.underworld.rules.state import Fighter

MOST_COINS = 100
_SKILL_COINS = {None: 0, "secondary": 1, "guild": 2}


class CoinsThrown(kit.Roll):
    """`who` threw a pool of coins."""

    of_coins = True
    coins: kit.Secret
    heads: kit.Secret

    @classmethod
    def pool(cls, thrower: kit.Combatant, coins: int) -> kit.Pool:
        """No one throws twice for one purpose in a ruling, so the key names no opponent.

        An attack that is amended to another target therefore keeps the attacker's coins.
        """
        return kit.Pool(cls.purpose, thrower.id, "", coins, f"{thrower.name}'s {cls.purpose}")

    @classmethod
    def throw(
        cls, draft: kit.Draft, thrower: Fighter, coins: int, typed: int | None, **fields: object
    ) -> Self:
        """Throw the coins. The fact is yet to be emitted."""
        pool = cls.pool(thrower, coins)
        check_coins(coins, pool.label)
        if not coins and typed is None:
            # Nothing is recorded, so a pool that an amendment fills is asked for as a new one.
            return cls(who=thrower.id, source="rolled", coins=0, heads=0, **fields)
        heads, source, _ = draft.dice.throw(pool, typed)
        return cls(who=thrower.id, source=source, coins=coins, heads=heads, **fields)

    @property
    def result(self) -> int:
        return self.heads

    @property
    def highest(self) -> int:
        return self.coins


class CheckThrown(CoinsThrown):
    """Someone made a check, which passes with at least the heads `needed`."""

    topic = "underworld.check_thrown"
    purpose = "check"
    needed: kit.Public
    passed: bool


class Check(kit.Command):
    """Make a Head Count. The pool is `coins`, or else 1 coin and whatever fits the task."""

    topic = "underworld.check"
    version = 2
    open_to_players = True
    for_each = "who"
    who: kit.Who
    needed: int
    coins: int | None = None
    trait: int = False
    """How many fit the task."""
    ability: int = False
    skill: Literal["guild", "secondary"] | None = None
    heads: Annotated[int | None, kit.Face("check")] = None

    def decide(self, draft: kit.Draft) -> None:
        fighter = draft.active(Fighter, self.who)
        if not 1 <= self.needed <= MOST_COINS:
            raise kit.Refusal(
                f"A check needs 1 to {MOST_COINS} heads. Give a number in that range."
            )
        bonus = max(self.trait, 0) + max(self.ability, 0) + _SKILL_COINS[self.skill]
        if bonus and self.coins is not None:
            raise kit.Refusal(
                "The coins given are the whole pool. Give either them or what adds to it."
            )
        coins = pool_of(draft, fighter, 1 + bonus) if self.coins is None else self.coins
        fact = CheckThrown.throw(
            draft, fighter, coins, self.heads, needed=self.needed, passed=False
        )
        draft.emit(fact.but(passed=fact.heads >= self.needed))


def changed(coins: int, by: int) -> int:
    """No effect takes a pool below none, or past the most there can be."""
    return max(0, min(coins + by, max(coins, MOST_COINS)))


def pool_of(draft: kit.Draft, fighter: Fighter, usual: int) -> int:
    """Their coins for a throw, with their effects, which the ruling then names."""
    return changed(usual, kit.apply_effects(draft, fighter.id, fighter.effects))


def check_coins(coins: int, what: str) -> None:
    if not 0 <= coins <= MOST_COINS:
        raise kit.Refusal(
            f"{what} can't be {counted(coins, 'coin')}.",
            advice=f"Keep a throw to 0 to {MOST_COINS} coins.",
        )
