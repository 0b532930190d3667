"""The groups that a reader knows of."""

from dataclasses import dataclass

from scarbook.app.reading.reader import Reader


@dataclass(frozen=True)
class GroupView:
    name: str
    members: tuple[str, ...]


def groups(reader: Reader) -> list[GroupView]:
    known = reader.viewer.screen.finder(reader.finder).world.factions.all
    return [GroupView(each.name, tuple(map(reader.viewer.who, each.members))) for each in known]
