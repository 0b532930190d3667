"""The log's tables. `events` is the campaign; everything else in the database is disposable."""

from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text, UniqueConstraint

from scarbook.store.database import Database

metadata = MetaData()

events = Table(
    "events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("originator_id", Text, nullable=False),
    Column("originator_version", Integer, nullable=False),
    Column("topic", Text, nullable=False),
    Column("topic_version", Integer, nullable=False),
    Column("ruling", Integer),
    Column("session", Integer),
    Column("recorded_at", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("hash", Text, nullable=False),
    UniqueConstraint("originator_id", "originator_version"),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("originator_id", Text, primary_key=True),
    Column("originator_version", Integer, nullable=False),
    Column("topic", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("hash", Text, nullable=False),
)


def create_log(database: Database) -> None:
    """Create the log's tables. Doing it under the write lock keeps first opens from racing."""
    with database.transaction(write=True) as connection:
        metadata.create_all(connection)
        database.forbid_changes(connection)
