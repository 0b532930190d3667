"""The GM's own word on one combatant: a number, a condition, or a cure."""

from typing import Self

from scarbook.games import kit
from scarbook.games.files.rules.actions import key_called, pool_called
from scarbook.games.files.rules.body import Body
from scarbook.games.files.rules.interpreter import Frame, Run
from scarbook.games.files.rules.sheet import book_of
from scarbook.games.files.rules.state import Character
from scarbook.games.kit.text import key_of, pick, quoted


class SetPool(kit.Command):
    """Say what a pool holds, within its limits. No step of the file follows."""

    topic = "file.set_pool"
    for_each = "who"
    who: kit.Who
    pool: str
    value: int

    def resolve(self, find: kit.Finder) -> Self:
        return super().resolve(find).but(pool=pool_called(self.pool, book_of(find.world)))

    def decide(self, draft: kit.Draft) -> None:
        name, body = draft.active(Character, self.who).name, Body(draft, self.who).refit()
        was = body.who.pool(self.pool)
        if was.now == self.value:
            raise kit.Needless(f"{name} has {self.value} for {was.title} already.")
        if (now := body.set(self.pool, self.value)) != self.value:
            raise kit.Refusal(
                f"{name}'s {was.title} can't be {self.value}. The nearest is {now}.",
                *[kit.Way("To raise its maximum", "edit", name, **{self.pool: self.value})]
                * (was.starts_full and now < self.value),
            )


class Mark(kit.Command):
    """Give someone one of the game's conditions, or with `holds=False` end it."""

    topic = "file.mark"
    for_each = "who"
    who: kit.Who
    condition: str
    holds: bool = True

    def resolve(self, find: kit.Finder) -> Self:
        book = book_of(find.world)
        key = key_called(
            self.condition,
            {key: e.title for key, e in book.conditions.items()},
            f"{book.title} has no condition",
        )
        return super().resolve(find).but(condition=key)

    def decide(self, draft: kit.Draft) -> None:
        name, body = draft.living(Character, self.who).name, Body(draft, self.who).refit()
        if self.condition not in body.book.conditions:
            raise kit.Refusal(f"The game has no condition {quoted(self.condition)} at that point.")
        if not body.mark(self.condition, self.holds):
            raise kit.Needless(f"{name} is {'already' if self.holds else 'not'} {self.condition}.")


class Heal(kit.HealWounds):
    """Heal all of someone's wounds, or one `harm`: a part, a pool, or what is written in a slot."""

    topic = "file.heal"
    harm: str | None = None

    def resolve(self, find: kit.Finder) -> Self:
        who = find.one(Character, self.who)
        if self.harm is None:
            return self.but(who=who.id)
        hurts = {key_of(each.name): each for each in who.open_wounds}
        found = pick(
            self.harm, [*hurts.values()] or who.hurts, f"{who.name} has no wound or injury"
        )
        return self.but(who=who.id, harm=found.name)

    def heal(self, draft: kit.Draft) -> None:
        who, before = draft.active(Character, self.who), len(draft.facts)
        body, named = Body(draft, self.who, scar=self.scar).refit(), key_of(self.harm or "")
        if self.harm is None:
            body.make_whole()
        for hurt in [each for each in who.open_wounds if key_of(each.name) == named][:1]:
            body.close(hurt.id)
        if self.harm is None or len(draft.facts) > before:
            finish_healing(body)
        if len(draft.facts) == before:
            raise kit.no_wound(who)


def finish_healing(body: Body) -> None:
    """Once no wound is left, conditions end and the file's own steps run."""
    if not body.who.open_wounds:
        body.end_conditions("heal")
        if "heal" in body.book.actions:
            Run(body).action("heal", Frame("healing"))
