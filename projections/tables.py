"""The projections' tables. They show the current branch, at every position along it.

A row holds from `from_position` up to, but not including, `until_position`. So the past is a
query, and going back needs no inverse of any event.
"""

from sqlalchemy import Boolean, Column, Index, Integer, MetaData, Table, Text
from sqlalchemy.schema import SchemaItem

VERSION = 1
"""Raise this when a table, a state model or a ledger changes. Campaigns then rebuild themselves."""

FOREVER = 2**31 - 1
"""The `until_position` of a row that still holds."""

metadata = MetaData()

version = Table("projection_version", metadata, Column("version", Integer, nullable=False))

timeline = Table(
    "timeline",
    metadata,
    Column("from_position", Integer, primary_key=True, autoincrement=False),
    Column("ruling", Integer, nullable=False, index=True),
    Column("revision", Integer, nullable=False),
    Column("session", Integer, index=True),
    Column("fight", Text, index=True),
)

mentions = Table(
    "mentions",
    metadata,
    Column("who", Text, primary_key=True),
    Column("from_position", Integer, primary_key=True, index=True),
    Column("life_or_death", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

gear_history = Table(
    "gear_history",
    metadata,
    Column("from_position", Integer, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("gear", Text, nullable=False, index=True),
    Column("who", Text, nullable=False),
    Column("change", Text, nullable=False),
    Column("hits_left", Integer),
    sqlite_with_rowid=False,
)


def _entities(name: str, *extra: SchemaItem) -> Table:
    """A table of one kind of entity. `state` is `evolve`'s result; other columns are for search."""
    return Table(
        name,
        metadata,
        Column("id", Text, nullable=False),
        Column("from_position", Integer, nullable=False, index=True),
        Column("until_position", Integer, nullable=False, index=True),
        Column("state", Text, nullable=False),
        *extra,
        Index(f"ix_{name}_id", "id", "until_position"),
    )


combatants = _entities(
    "combatants",
    Column("name_key", Text, nullable=False),
    Column("active", Boolean, nullable=False),
    Column("secret", Boolean, nullable=False),
    Index("ix_combatants_name", "name_key", "until_position"),
    Index("ix_combatants_active", "active", "until_position"),
    Index("ix_combatants_secret", "secret", "until_position"),
)
injuries = _entities(
    "injuries",
    Column("who", Text, nullable=False),
    Index("ix_injuries_who", "who", "until_position"),
)

ENTITIES = {
    "combatant": combatants,
    "injury": injuries,
    "fight": _entities("fights"),
    "session": _entities("sessions"),
    "series": _entities("series"),
    "table": _entities("table_state"),
}
"""By the entity's `kind`."""

RECORDS = (timeline, mentions, gear_history)
"""The tables whose rows never change once they are written."""
