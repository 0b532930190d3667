"""Naming groups, and listing them."""

from scarbook.app.reading.groups import GroupView, groups
from scarbook.app.reading.reader import Reader
from scarbook.app.request import Reading
from scarbook.grammar.verbs import Section, verb


@verb("groups", Section.ROSTER, "groups")
class ListGroups(Reading[dict[str, list[GroupView]]]):
    """List the groups, with their members. A player sees only their own."""

    def read(self, reader: Reader) -> dict[str, list[GroupView]]:
        return {"groups": groups(reader)}
