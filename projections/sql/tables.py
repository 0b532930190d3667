"""The projections' tables. They show the current branch, at every position along it.

A row holds from `from_position` up to, but not including, `until_position`. So the past is a
query, and going back needs no inverse of any event.
"""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

VERSION = 6
"""Raise this when a table, a state model, a ledger or the wording of a ruling changes.

Campaigns then rebuild themselves.
"""

FOREVER = 2**31 - 1
"""The `until_position` of a row that still holds."""

metadata = MetaData()

version = Table("projection_version", metadata, Column("version", Integer, nullable=False))

timeline = Table(
    "timeline",
    metadata,
    Column("from_position", Integer, primary_key=True, autoincrement=False),
    Column("ruling", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("session", Integer),
    Column("fight", Text),
)

mentions = Table(
    "mentions",
    metadata,
    Column("who", Text, primary_key=True),
    Column("from_position", Integer, primary_key=True),
    Column("life_or_death", Boolean, nullable=False),
    Column("milestone", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

gear_history = Table(
    "gear_history",
    metadata,
    Column("from_position", Integer, primary_key=True),
    Column("sequence", Integer, primary_key=True),
    Column("gear", Text, nullable=False),
    Column("who", Text, nullable=False),
    Column("change", Text, nullable=False),
    Column("hits_left", Integer),
    sqlite_with_rowid=False,
)

words = Table(
    "words",
    metadata,
    Column("word", LargeBinary, primary_key=True),
    Column("from_position", Integer, primary_key=True),
    Column("owner", Text, primary_key=True),
    sqlite_with_rowid=False,
)


def _entities(name: str, *extra: Column[Any]) -> Table:
    """A table of one kind of entity. Each extra column is an attribute of it, to search by."""
    return Table(
        name,
        metadata,
        Column("id", Text, nullable=False),
        Column("from_position", Integer, nullable=False),
        Column("until_position", Integer, nullable=False),
        Column("state", Text, nullable=False),
        *extra,
        Index(f"ix_{name}_id", "id", "until_position"),
    )


def holds_at(table: Table, at: int | ColumnElement[int]) -> ColumnElement[bool]:
    """Whether a row of entities holds at a position."""
    # "+ 0" keeps the planner off the from_position index, which would mean reading all the past.
    return (table.c.until_position > at) & (table.c.from_position + 0 <= at)


_FLAGS = {
    "combatants": ("active", "secret", "party", "timed", "template"),
    "fights": ("paused",),
    "encounters": ("waiting",),
}


def _flags(table: str) -> list[Column[bool]]:
    return [Column(flag, Boolean, nullable=False) for flag in _FLAGS[table]]


ENTITIES = {
    "combatant": _entities(
        "combatants", Column("name_key", Text, nullable=False), *_flags("combatants")
    ),
    "injury": _entities("injuries", Column("who", Text, nullable=False)),
    "scars": _entities("scars"),
    "fight": _entities("fights", *_flags("fights")),
    "encounter": _entities("encounters", *_flags("encounters")),
    "member": _entities("members", Column("fight", Text, nullable=False)),
    "sighting": _entities("sightings", Column("words", Text, nullable=False)),
    "fight_sighting": _entities("fight_sightings"),
    "session": _entities("sessions"),
    "series": _entities("series"),
    "factions": _entities("factions"),
    "game_file": _entities("game_files"),
    "table": _entities("table_state"),
}
"""By the entity's `kind`."""

RECORDS = (timeline, mentions, gear_history, words)
"""The tables whose rows never change once they are written."""

# These are SQL because a partial `Index` imports PostgreSQL's dialect, on every start.
SEARCH_INDEXES = {
    "ix_timeline_ruling": "timeline (ruling)",
    "ix_timeline_session": "timeline (session)",
    "ix_timeline_fight": "timeline (fight)",
    "ix_mentions_from": "mentions (from_position)",
    "ix_words_from": "words (from_position)",
    "ix_gear_history_gear": "gear_history (gear)",
    "ix_combatants_name": "combatants (name_key, until_position)",
    "ix_injuries_who": "injuries (who, until_position)",
    "ix_members_fight": "members (fight, until_position)",
    **{
        f"ix_{table}_{flag}": f"{table} (until_position, from_position) WHERE {flag}"
        for table, flags in _FLAGS.items()
        for flag in flags
    },
    **{f"ix_{table.name}_from": f"{table.name} (from_position)" for table in ENTITIES.values()},
}
"""The indexes that projecting forward doesn't use, so a rebuild makes them last.

Each index that a ruling touches is one more page to write before the GM sees the result.
"""
