"""One value that both sides of a merge have set: a detail, a name, a house rule, a Fight Die."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from scarbook.domain.decider.commands import Command
from scarbook.domain.history.sides import Entry, Side
from scarbook.domain.shared.combatants import EditCombatant
from scarbook.domain.shared.groups import Group
from scarbook.domain.shared.tags import tag_key

Key = tuple[Hashable, ...]


class Overruled(NamedTuple):
    by: Entry
    """The later ruling."""
    left: Command | None
    """The command, without whatever would put the earlier value back."""


def overruled(
    lines: Mapping[Side, Sequence[Entry]], own: Collection[Entry], order: Sequence[str]
) -> dict[str, Overruled]:
    """The rulings whose value gives way to a later one of the other side's."""
    one, other = (_set_last([e for e in line if e in own], line) for line in lines.values())
    position = {identity: index for index, identity in enumerate(order)}
    by: dict[Entry, Entry] = {}
    lost: defaultdict[Entry, set[Key]] = defaultdict(set)
    for key in (key for key in one if key in other):
        earlier, later = sorted((one[key], other[key]), key=lambda entries: entries[-1].at)
        winner = later[-1]
        if _values(earlier[-1].command)[key] != _values(winner.command)[key]:
            by[earlier[-1]] = winner
            for each in earlier:
                if position[each.identity] > position[winner.identity]:
                    by[each] = winner
                    lost[each].add(key)
    return {e.identity: Overruled(by[e], _without(e.command, lost[e])) for e in by}


def _set_last(own: Sequence[Entry], line: Sequence[Entry]) -> dict[Key, list[Entry]]:
    """For each value, a side's own rulings that set it after any that both sides have."""
    found: dict[Key, list[Entry]] = {}
    is_own = set(own)
    for each in line[line.index(own[0]) :] if own else ():
        for key in _values(each.command):
            found[key] = [*found.get(key, ()), each] if each in is_own else []
    return {key: entries for key, entries in found.items() if entries}


def _values(command: Command) -> dict[Key, object]:
    if isinstance(command, Group):
        return {key: value for each in command.commands for key, value in _values(each).items()}
    if isinstance(command, EditCombatant):
        fields = command.model_dump(exclude_none=True, exclude={"who"})
        return {(command.who, name): value for name, value in fields.items()}
    if not command.sets:
        return {}
    key = command.topic, *(tag_key(getattr(command, name)) for name in command.sets)
    return {key: command.model_dump(exclude=set(command.sets))}


def _without(command: Command, keys: set[Key]) -> Command | None:
    if isinstance(command, Group):
        kept = tuple(filter(None, (_without(each, keys) for each in command.commands)))
        return command.but(commands=kept) if kept else None
    values = _values(command).keys()
    if values and values <= keys:
        return None
    return command.but(**{str(key[-1]): None for key in values & keys})
