"""Ranges and `party`: one ruling about several people, which says whom it left out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, Self

from scarbook.domain.decider.commands import Command, stands
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Remark
from scarbook.domain.decider.faces import untyped
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Who
from scarbook.domain.decider.routing import fight_of
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Needless

Absence = Literal["dead", "retired", "a template", "fled", "yielded"]


class LeftOut(Remark):
    """Someone in a range or the party was no part of a ruling."""

    topic = "table.left_out"
    who: Who
    why: Absence | None


class Group(Command):
    """What a command with a range or `party` in it stands for. Each part is stored as a command."""

    topic = "table.group"
    commands: tuple[Command, ...]
    left_out: tuple[Who, ...] = ()

    def decide(self, draft: Draft) -> None:
        draft.group = tuple(getattr(each, each.for_each) for each in self.commands if each.for_each)
        needless: list[Needless] = []
        for command in self.commands:
            try:
                command.decide(draft)
            except Needless as refusal:
                needless.append(refusal)
        if len(needless) == len(self.commands):
            first, of_all = needless[0], "No one in that group needs it. " * (len(needless) > 1)
            raise Needless(of_all + first.reason, *first.ways, advice=first.advice)
        for each in draft.before.find_all(Combatant, self.left_out):
            draft.emit(LeftOut(who=each.id, why=absence(draft.before, each)))

    def spelled_out(self, world: World) -> Iterator[Self]:
        for parts in zip(*(each.spelled_out(world) for each in self.commands), strict=False):
            yield self.but(commands=parts)

    def mend(self, world: World) -> Self | None:
        def mended(part: Command) -> Command | None:
            if len(self.commands) == 1:
                return part.mend(world)
            forms = filter(None, (part, part.mend(world)))
            return next((each for each in forms if stands(world, untyped(each))), None)

        kept = tuple(filter(None, map(mended, self.commands)))
        return self.but(commands=kept) if kept else None

    def why_it_changed(self, then: World, now: World) -> str | None:
        return self.commands[0].why_it_changed(then, now)


def resolve_names(command: Command, find: Finder) -> Command:
    """The command as it is stored, with ids for its names and groups."""
    find, field = replace(find, left_out=[]), command.for_each
    if field and (typed := getattr(command, field)) and find.is_group(typed):
        people = _meant(command, typed, find)
        commands = [command.but(**{field: f"@{who}"}).resolve(find) for who in people]
    else:
        commands = [command.resolve(find)]
    if len(commands) == 1 and not find.left_out:
        return commands[0]
    return Group(commands=tuple(commands), left_out=tuple(dict.fromkeys(find.left_out)))


def _meant(command: Command, group: str, find: Finder) -> Sequence[str]:
    if command.brings_back:
        return [each.id for each in find.members(group)]
    return find.everyone([group], can_fight(find.world) if command.spares_those_who_left else bool)


def can_fight(world: World) -> Callable[[str], bool]:
    """Which of a group attack or are hit: not those who have left, nor those of another fight."""

    def fits(who: str) -> bool:
        if fight := fight_of(world, who):
            return world.routing.named in (None, fight.id)
        return absence(world, world.get(Combatant, who)) is None

    return fits


def absence(world: World, who: Combatant) -> Absence | None:
    if not who.active:
        return "dead" if not who.alive else "retired" if who.retired else "a template"
    members = filter(None, (world.member(id, who.id) for id in world.table.open_fights))
    left = [member.left for member in members]
    return left[-1] if left and all(left) else None
