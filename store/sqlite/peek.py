"""Which game a file plays, for help and completion, which must not wait for SQLAlchemy."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from scarbook.store.sqlite.address import FROZEN, address


def peek_system(location: str) -> str | None:
    """The campaign's game, or None if that can't be told at a glance."""
    try:
        # The first event is never in the WAL, and reading this way leaves no files beside it.
        frozen = address(Path(location).expanduser().absolute(), FROZEN)
        with closing(sqlite3.connect(frozen, uri=True)) as connection:
            (state,) = connection.execute("SELECT state FROM events ORDER BY id LIMIT 1").fetchone()
        return str(json.loads(state)["system"])
    except (sqlite3.Error, OSError, ValueError, LookupError, TypeError, RuntimeError):
        return None
