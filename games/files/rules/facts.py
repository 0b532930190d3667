"""The facts of any game file. Each says what changed, so a replay needs no file."""

from typing import ClassVar

from scarbook.games import kit
from scarbook.games.files.rules.state import Character, Gauge, Harm, Loss, Marked, Row, Score


class RulesAdopted(kit.Event):
    """The campaign plays by this file from now on."""

    topic = "file.rules_adopted"
    gm_only: ClassVar[bool] = True
    title: kit.Fixed
    text: kit.Fixed

    def evolve(self, world: kit.World) -> None:
        world.put(kit.GameFile(text=self.text))


class SheetFilled(kit.Event):
    """Someone has these stats, pools and rows. A `refit` follows from a change of file."""

    topic = "file.sheet_filled"
    prepares = True
    who: kit.Who
    stats: tuple[Score, ...]
    pools: tuple[Gauge, ...]
    rows: tuple[Row, ...]
    refit: bool = False

    def evolve(self, world: kit.World) -> None:
        world.change(Character, self.who, stats=self.stats, pools=self.pools, rows=self.rows)


class Number(kit.Model):
    key: kit.Fixed
    value: kit.Secret


class Acted(kit.Event):
    """One of the file's actions befell someone. `says` is its wording, with blanks for the rest."""

    topic = "file.acted"
    who: kit.Who
    title: kit.Fixed
    says: kit.Fixed
    numbers: tuple[Number, ...] = ()
    chosen: kit.Fixed = ""
    text: str = ""
    words: tuple[kit.Fixed, ...] = ()
    by: kit.Who | None = None
    for_recap: bool = False


class Struck(Acted):
    """The same, for an action that is a blow."""

    topic = "file.struck"
    is_blow = True


class DieThrown(kit.DieRoll):
    """An action threw a die for `what`. It is private, as their number could tell a stat."""

    topic = "file.die_thrown"
    purpose = "roll"
    what: kit.Fixed
    low: bool = False
    lowest: kit.Public = 1
    is_private: ClassVar[bool] = True

    @property
    def low_is_good(self) -> bool:  # type: ignore[override]
        return self.low

    @property
    def results(self) -> range:
        return range(self.lowest, self.lowest + self.sides)

    @property
    def expected(self) -> float:
        return super().expected + self.lowest - 1


class FacesUnused(kit.Remark):
    """More dice were typed than an action threw."""

    topic = "file.faces_unused"
    who: kit.Who
    faces: tuple[kit.Secret, ...]
    is_private: ClassVar[bool] = True


class Harmful(kit.Event):
    who: kit.Who
    by: kit.Who | None = None
    first: bool = False
    """Whether it is the first harm of its action, which then counts as a hit."""


class PoolChanged(Harmful):
    """A pool holds `now`. A loss of health opens a `wound`. Only that, or a new word, is public."""

    topic = "file.pool_changed"
    pool: kit.Fixed
    title: kit.Fixed
    now: kit.Secret
    most: kit.Secret | None
    word: kit.Fixed | None
    new_word: bool
    is_part: bool = False
    wound: kit.Id | None = None

    @property
    def is_private(self) -> bool:
        return not (self.wound or self.new_word)

    def check_applies(self, world: kit.World) -> None:
        world.get(Character, self.who).pool(self.pool)

    def evolve(self, world: kit.World) -> None:
        who, change = world.get(Character, self.who), {"now": self.now, "word": self.word}
        pools = tuple(each.but(**change) if each.key == self.pool else each for each in who.pools)
        opened = [Loss(id=self.wound, pool=self.pool, day=world.table.day)] if self.wound else []
        world.put(who.but(pools=pools, losses=(*who.losses, *opened)))


class Mended(kit.Event):
    """A pool is full again, which closes its `wounds`. The last of them leaves the `scar`."""

    topic = "file.mended"
    who: kit.Who
    title: kit.Fixed
    is_part: bool
    wounds: tuple[kit.Id, ...]
    scar: str | None = None

    def evolve(self, world: kit.World) -> None:
        had = world.get(Character, self.who).losses
        world.change(Character, self.who, losses=tuple(e for e in had if e.id not in self.wounds))


class ConditionChanged(kit.Event):
    """Someone now has a condition, or no longer does."""

    topic = "file.condition_changed"
    who: kit.Who
    condition: Marked
    holds: bool
    by_blow: bool = False
    eased: bool = False
    """Whether it stacks, and they have one fewer."""

    def evolve(self, world: kit.World) -> None:
        had = world.get(Character, self.who).conditions
        others = (each for each in had if each.key != self.condition.key)
        world.change(Character, self.who, conditions=(*others, *[self.condition] * self.holds))


class HarmWritten(Harmful):
    """Harm went into a row of some slots."""

    topic = "file.harm_written"
    title: kit.Fixed
    harm: Harm

    def evolve(self, world: kit.World) -> None:
        who = world.get(Character, self.who)
        world.put(who.but(harms=(*who.harms, self.harm.but(day=world.table.day))))


class HarmEased(kit.Event):
    """Harm moved down to a `level`. At 0 it is gone, and may leave a `scar`."""

    topic = "file.harm_eased"
    who: kit.Who
    harm: kit.Id
    text: str
    level: kit.Public
    with_time: bool = False
    scar: str | None = None

    def evolve(self, world: kit.World) -> None:
        had = world.get(Character, self.who).harms
        moved = (each.but(level=self.level) if each.id == self.harm else each for each in had)
        world.change(Character, self.who, harms=tuple(each for each in moved if each.level))


class Said(kit.Event):
    """The file `says` something of someone, with blanks for the rest. It follows their name."""

    topic = "file.said"
    who: kit.Who
    says: kit.Fixed
    numbers: tuple[Number, ...] = ()
    chosen: kit.Fixed = ""
    text: str = ""
    for_recap: bool = False
    explains: bool = False

    @property
    def is_private(self) -> bool:
        return self.explains
