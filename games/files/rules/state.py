"""A combatant of a game file. They hold all that it takes to show them, so no formula is run."""

from typing import Annotated

from scarbook.games import kit

Hidden = Annotated[bool, kit.Role.SECRET]


class Score(kit.Model):
    """A stat. Its number is in `public` if players may see an NPC's, and else in `secret`."""

    key: kit.Fixed
    title: kit.Fixed
    secret: kit.Secret | None = None
    public: kit.Public | None = None
    given: Hidden = False
    """Whether the GM gave it, so that it doesn't follow its formula."""
    of_part: bool = False

    @property
    def value(self) -> int:
        return self.secret if self.public is None else self.public  # type: ignore[return-value]


class Gauge(kit.Model):
    """A pool, or the hit points of a part."""

    key: kit.Fixed
    title: kit.Fixed
    now: kit.Secret
    most: kit.Secret | None
    given: kit.Secret | None = None
    """What the GM gave for it: its most if it starts full, and else its start."""
    word: kit.Fixed | None = None
    starts_full: bool = True
    is_health: bool = False
    """Whether what it loses is a wound, which anyone can see."""
    is_part: bool = False
    boxes: bool = False


class Row(kit.Model):
    """One level of some slots."""

    slots: kit.Fixed
    title: kit.Fixed
    level: kit.Public
    size: kit.Public

    @property
    def key(self) -> str:
        return f"{self.slots}-{self.level}"


class Harm(kit.Model):
    """What is written in a row."""

    id: kit.Id
    slots: kit.Fixed
    level: kit.Public
    text: str
    day: kit.Public

    @property
    def hurt(self) -> kit.Hurt:
        return kit.Hurt(self.id, self.text, f"wound “{self.text}”", f"level {self.level}", self.day)


class Loss(kit.Model):
    """An open entry of the ledger. It closes when its pool is full again."""

    id: kit.Id
    pool: kit.Fixed
    day: kit.Public

    def hurt(self, gauge: Gauge) -> kit.Hurt:
        label = f"{'wound to the' if gauge.is_part else 'loss of'} {gauge.title}"
        return kit.Hurt(self.id, gauge.title, label, "hurt", self.day, gauge.title)


class Marked(kit.Model):
    key: kit.Fixed
    name: kit.Fixed
    down: bool = False
    """Whether it keeps them from fighting on."""
    count: kit.Public = 1

    @property
    def title(self) -> str:
        return self.name + f" ×{self.count}" * (self.count > 1)


class Character(kit.Combatant):
    stats: tuple[Score, ...] = ()
    pools: tuple[Gauge, ...] = ()
    rows: tuple[Row, ...] = ()
    harms: tuple[Harm, ...] = ()
    losses: tuple[Loss, ...] = ()
    conditions: tuple[Marked, ...] = ()

    @property
    def body_parts(self) -> list[str]:
        return [each.title for each in self.pools if each.is_part]

    @property
    def wound_sites(self) -> list[str]:
        return self.body_parts or [each.title for each in self.pools if each.is_health]

    @property
    def open_wounds(self) -> list[kit.Hurt]:
        losses = (e.hurt(pool) for e in self.losses for pool in self.pools if pool.key == e.pool)
        return [*losses, *(each.hurt for each in self.harms)]

    def pool(self, key: str) -> Gauge:
        for each in self.pools:
            if each.key == key:
                return each
        raise kit.Refusal(f"{self.name} has no {key} at that point.")

    def marks(self, condition: str) -> int:
        return sum(each.count for each in self.conditions if each.key == condition)

    def written(self, slots: str, level: int) -> list[Harm]:
        return [each for each in self.harms if (each.slots, each.level) == (slots, level)]


class Standing(kit.Standing):
    scored_in = "total"
    total: kit.Secret


class FileFight(kit.OrderedFight):
    initiative: tuple[Standing, ...] = ()
