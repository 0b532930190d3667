"""Dice and coins, asked for by what they are for and never by the order of asking.

Keys are what let an amendment decide a ruling again: each die finds its old face, however many
others have come or gone around it.
"""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import ClassVar, Literal, NamedTuple, Protocol

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Secret, Who
from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import counted

Chance = Fraction | float
"""A fraction is exact, and a float is an estimate."""

DieSource = Literal["typed", "rolled"]


@dataclass(frozen=True)
class Die:
    """One die. `label` is what the GM is asked: "Mara's torso save, 3 or under"."""

    purpose: str
    roller: str
    subject: str
    sides: int
    label: str
    index: int = 0
    ruling: int | None = None
    """The past ruling that needs it, if it is for an amendment."""
    lowest: int = 1
    """Its least face, which on a Fate die is -1."""

    @property
    def key(self) -> str:
        return f"{self.purpose}|{self.roller}|{self.subject}|{self.sides}|{self.index}"

    @property
    def results(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    def face(self, typed: int) -> int:
        """A real d10 shows its 10 as 0, and percentile dice their 100 as 00."""
        return self.sides if typed == 0 and self.sides in (10, 100, 1000) else typed

    def check(self, face: int) -> None:
        if self.face(face) not in self.results:
            raise WrongFace(self, f"a d{self.sides if self.lowest == 1 else 'F'} has no {face}")


@dataclass(frozen=True)
class Pool:
    """A throw of coins, whose result is its count of heads.

    The key leaves out the size, because a count that was typed outlives a change to the pool.
    """

    purpose: str
    roller: str
    subject: str
    coins: int
    label: str
    ruling: int | None = None
    side: tuple[str, ...] = ()
    """Those who may throw it, if its roller is no one combatant."""

    @property
    def key(self) -> str:
        return f"{self.purpose}|{self.roller}|{self.subject}|heads"

    @property
    def results(self) -> range:
        return range(self.coins + 1)

    def coin(self, index: int) -> Die:
        return Die(self.purpose, self.roller, self.subject, 2, self.label, index)

    def check(self, heads: int) -> None:
        if heads not in self.results:
            coins = counted(self.coins, "coin")
            raise WrongFace(self, f"{coins} can't show {counted(heads, 'head')}")


class WrongFace(Refusal):
    """A die or a throw can't show what was typed for it."""

    def __init__(self, asked: Die | Pool, cause: str) -> None:
        faces = asked.results
        super().__init__(f"{asked.label}: {cause}.", advice=f"Give {faces[0]} to {faces[-1]}.")
        self.asked = asked


class Result(NamedTuple):
    """A face or a count of heads, where it came from, and the sides or coins behind it."""

    value: int
    source: DieSource
    size: int


Ask = Callable[[Die | Pool], int | None]
"""Asks the GM for a physical die or throw. None has Scarbook roll it."""


class Dice(Protocol):
    """Where a ruling gets its chance from. `typed` is the value in the command, if any."""

    def roll(self, die: Die, typed: int | None = None) -> Result: ...

    def throw(self, pool: Pool, typed: int | None = None) -> Result: ...


def fair_face(seed: int, ruling: int, die: Die) -> int:
    """The face that this die has in this ruling. Asking twice can't fish for a better one."""
    unbiased = 2**64 - 2**64 % die.sides
    draws = (
        int.from_bytes(hashlib.sha256(f"{seed}|{ruling}|{die.key}|{n}".encode()).digest()[:8])
        for n in count()
    )
    return next(draw for draw in draws if draw < unbiased) % die.sides + die.lowest


class RulingDice:
    """One ruling's dice: from the command, else an earlier revision, else the GM, else the seed."""

    def __init__(
        self,
        seed: int,
        ruling: int,
        earlier: Mapping[str, Result] | None = None,
        ask: Ask | None = None,
        luck: Callable[[Die], int] | None = None,
        given: Callable[[Die | Pool], Mapping[str, Result]] = lambda asked: {},
    ) -> None:
        """`given` has what was thrown beforehand for just that die, or pool of that size."""
        self._given = given
        self._seed = seed
        self._ruling = ruling
        self._earlier = dict(earlier or {})
        self._ask = ask
        self._luck = luck
        """In a merge it stands in for the seed, since a ruling's number differs between copies."""
        self.record = dict(self._earlier)
        """Every die that any revision has used, so that none is ever rolled twice."""
        self.used: list[tuple[Die | Pool, Result]] = []

    def roll(self, die: Die, typed: int | None = None) -> Result:
        self._take_given(die)
        if typed is None and die.key in self._earlier:
            return self._use(die, self._earlier[die.key]._replace(size=die.sides))
        if typed is None and self._ask:
            typed = self._ask(die)
        if typed is None:
            return self._use(die, Result(self.face(die), "rolled", die.sides))
        return self._use(die, Result(die.face(typed), "typed", die.sides))

    def throw(self, pool: Pool, typed: int | None = None) -> Result:
        self._take_given(pool)
        earlier = self._earlier.get(pool.key)
        if typed is None and earlier and earlier.source == "typed":
            typed = earlier.value
        if typed is None and not earlier and self._ask and pool.coins:
            typed = self._ask(pool)
        if typed is not None:
            return self._use(pool, Result(typed, "typed", pool.coins))
        # Each coin has its own key, so a pool that grows keeps the coins already thrown.
        faces = [self.coin(pool.coin(n)) for n in range(pool.coins)]
        return self._use(pool, Result(faces.count(2), "rolled", pool.coins))

    def coin(self, coin: Die) -> int:
        """Coins are on record only where a merge has brought them from under another number."""
        known = self._earlier.get(coin.key)
        return known.value if known else self.face(coin)

    def face(self, die: Die) -> int:
        """What Scarbook rolls for a die that no one has given."""
        if not self._luck:
            return fair_face(self._seed, self._ruling, die)
        # Even a coin is written down, since the ruling's number would give another.
        self.record[die.key] = result = Result(self._luck(die), "rolled", die.sides)
        return result.value

    def _take_given(self, asked: Die | Pool) -> None:
        self._earlier |= (given := self._given(asked))
        self.record |= given

    def _use(self, asked: Die | Pool, result: Result) -> Result:
        asked.check(result.value)
        self.record[asked.key] = result
        self.used.append((asked, result))
        return result


class Roll(Event):
    """A fact of chance in any game, as the audit, the statistics and the exports see it."""

    purpose: ClassVar[str]
    of_coins: ClassVar[bool] = False
    low_is_good: ClassVar[bool] = False
    who: Who
    source: DieSource

    @property
    def result(self) -> int:
        """The face or the count of heads, before any modifier."""
        raise NotImplementedError

    @property
    def highest(self) -> int:
        """The sides of the die, or the number of coins."""
        raise NotImplementedError

    @property
    def results(self) -> range:
        """All that it might have been, if it is one number."""
        return range(0 if self.of_coins else 1, self.highest + 1)

    @property
    def thrown(self) -> str:
        """What was thrown: "d6", "4 coins"."""
        return counted(self.highest, "coin") if self.of_coins else f"d{self.highest}"

    @property
    def expected(self) -> float:
        """The mean of `result` for fair dice."""
        return self.highest / 2 if self.of_coins else (self.highest + 1) / 2

    @property
    def variance(self) -> float:
        """How far `result` strays from that."""
        return self.highest / 4 if self.of_coins else (self.highest**2 - 1) / 12


class DieRoll(Roll):
    """One die, on which a high face is a good one."""

    sides: Secret
    face: Secret

    @property
    def result(self) -> int:
        return self.face

    @property
    def highest(self) -> int:
        return self.sides
