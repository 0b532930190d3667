"""What a ruling can do to one combatant. Actions and the GM's own word come down to these."""

from typing import Any

from scarbook.games import kit
from scarbook.games.files.rules import facts
from scarbook.games.files.rules.sheet import book_of, given_of, holding, numbers_of, sheet_for
from scarbook.games.files.rules.state import Character, Gauge, Harm, Marked


class Body:
    """`by` is credited with any harm, and `scar` is left by the first cure."""

    def __init__(
        self, draft: kit.Draft, id: str, by: str | None = None, scar: str | None = None
    ) -> None:
        self.draft, self.id, self.by, self.scar = draft, id, by, scar
        self.book = book_of(draft.world)
        self.is_struck = self._is_harmed = False

    @property
    def who(self) -> Character:
        return self.draft.world.get(Character, self.id)

    def fill(self, given: dict[str, int], *, refit: bool = False) -> None:
        """Give them the sheet of the file in force. Whatever it has no place for goes."""
        who = self.who
        sheet = sheet_for(who, self.book, given).but(refit=refit)
        if not refit or (sheet.stats, sheet.pools, sheet.rows) != (who.stats, who.pools, who.rows):
            self.draft.emit(sheet)
        left, rows = {e.key: e for e in sheet.pools}, {(e.slots, e.level) for e in sheet.rows}
        for gauge in who.pools:
            if (now := left.get(gauge.key)) is None or now.now == now.most:
                self._mend(gauge)
        for harm in (each for each in who.harms if (each.slots, each.level) not in rows):
            self.ease_to(harm, 0)
        for each in (each for each in who.conditions if each.key not in self.book.conditions):
            self.draft.emit(facts.ConditionChanged(who=self.id, condition=each, holds=False))

    def refit(self) -> "Body":
        """The dead and the retired keep their old sheet through a change of file, until now."""
        self.fill(given_of(self.who), refit=True)
        return self

    def set(self, key: str, wanted: int) -> int:
        """Gives what the pool then holds."""
        who = self.who
        was = who.pool(key)
        now = holding(was, wanted, self.book.pools[key], numbers_of(who, self.book))
        if now.now != was.now:
            is_wound = was.is_health and now.now < was.now
            self.draft.emit(
                facts.PoolChanged(
                    **self._harm(is_wound),
                    **now.model_dump(include={"title", "now", "most", "word", "is_part"}),
                    pool=key,
                    new_word=now.word != was.word,
                    wound=self.draft.new_id("w") if is_wound else None,
                )
            )
        if now.now == now.most:
            self._mend(now)
        return now.now

    def _harm(self, is_harm: bool) -> dict[str, Any]:
        first, self._is_harmed = is_harm and not self._is_harmed, self._is_harmed or is_harm
        return {"who": self.id, "by": self.by if is_harm else None, "first": first}

    def _mend(self, gauge: Gauge) -> None:
        if wounds := tuple(each.id for each in self.who.losses if each.pool == gauge.key):
            fields = gauge.model_dump(include={"title", "is_part"})
            scar = self._scar() or next(filter(None, map(self.who.scar_due, wounds)), None)
            self.draft.emit(facts.Mended(who=self.id, wounds=wounds, scar=scar, **fields))

    def _scar(self) -> str | None:
        scar, self.scar = self.scar, None
        return scar

    def mark(self, key: str, holds: bool) -> bool:
        """Whether that changes anything. One that stacks gains or loses one."""
        count = max(self.who.marks(key) + (1 if holds else -1), 0)
        return self._mark(key, count if self.book.conditions[key].stacks else min(count, 1))

    def _mark(self, key: str, count: int) -> bool:
        own, had = self.book.conditions[key], self.who.marks(key)
        if count != had:
            condition = Marked(key=key, name=own.title, down=own.down, count=max(count, 1))
            changed = facts.ConditionChanged(who=self.id, condition=condition, holds=count > 0)
            self.draft.emit(changed.but(by_blow=self.is_struck, eased=0 < count < had))
        return count != had

    def end_conditions(self, cause: str) -> None:
        for key, condition in self.book.conditions.items():
            if cause in condition.ends:
                self._mark(key, 0)

    def write(self, slots: str, level: int, text: str) -> bool:
        """In the first row from that level up that has room. It gives whether one had."""
        own = self.book.slots[slots]
        for row, size in enumerate(own.rows, 1):
            if row >= level and len(self.who.written(slots, row)) < size:
                harm = Harm(id=self.draft.new_id("w"), slots=slots, level=row, text=text, day=0)
                self.draft.emit(facts.HarmWritten(**self._harm(True), title=own.title, harm=harm))
                return True
        return False

    def ease(self, slots: str) -> None:
        """All move a level down, but for any that finds no room there."""
        sizes = self.book.slots[slots].rows
        for harm in sorted((e for e in self.who.harms if e.slots == slots), key=lambda e: e.level):
            lower = harm.level - 1
            if not lower or len(self.who.written(slots, lower)) < sizes[lower - 1]:
                self.ease_to(harm, lower)

    def ease_to(self, harm: Harm, level: int, *, with_time: bool = False) -> None:
        scar = None if level else self._scar() or self.who.scar_due(harm.id)
        eased = facts.HarmEased(who=self.id, harm=harm.id, text=harm.text, level=level)
        self.draft.emit(eased.but(scar=scar, with_time=with_time))

    def close(self, wound: str, *, with_time: bool = False) -> None:
        """The losses of one pool close together."""
        for harm in (each for each in self.who.harms if each.id == wound):
            self.ease_to(harm, 0, with_time=with_time)
        for loss in (each for each in self.who.losses if each.id == wound):
            self.set(loss.pool, self.who.pool(loss.pool).most or 0)

    def make_whole(self) -> None:
        for gauge in (each for each in self.who.pools if each.is_health):
            self.set(gauge.key, gauge.most or 0)
        for harm in self.who.harms:
            self.ease_to(harm, 0)
