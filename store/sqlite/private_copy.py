"""A copy of a SQLite campaign that no one else sees, made page by page and so very fast."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import cast

from scarbook.store.database import Database
from scarbook.store.errors import Unavailable
from scarbook.store.sqlite.connection import SqliteConnection
from scarbook.store.sqlite.drafts import creating_file


def copy_pages(source: Database, path: Path) -> None:
    with creating_file(path) as copy, source.transaction(write=False) as connection:
        connection.exec_driver_sql("SELECT 1 FROM events LIMIT 1").all()  # This fixes the moment.
        try:
            with closing(SqliteConnection(copy.path)) as target:
                target.execute("PRAGMA journal_mode = OFF")
                cast(SqliteConnection, connection.connection.driver_connection).backup(target)
        except sqlite3.Error as error:
            raise Unavailable(f"{path} can't be made: {error}. Free some space.") from error


def claim(path: Path) -> SqliteConnection | None:
    """Hold a name until the result is closed or this process ends. None if another holds it."""
    path.touch(mode=0o600)
    connection = SqliteConnection(path)
    try:
        connection.executescript(
            "PRAGMA busy_timeout = 0; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE"
        )
    except sqlite3.OperationalError:
        connection.close()
        return None
    return connection
