"""Connections to SQLite."""

import sqlite3
from pathlib import Path
from typing import Any
from weakref import WeakSet

from scarbook.store.database import PATIENCE_SECONDS
from scarbook.store.sqlite.address import address


class SqliteConnection(sqlite3.Connection):
    """It reads nothing until it is first used, and holds no lock once it is closed."""

    def __init__(self, path: Path | None, options: str = "mode=rw") -> None:
        """With no path, the file is a nameless temporary one."""
        # With isolation_level=None, sqlite3 leaves BEGIN to us, and DDL stays in the transaction.
        super().__init__(
            address(path, options) if path else "",
            uri=True,
            isolation_level=None,
            timeout=PATIENCE_SECONDS,
            check_same_thread=False,
        )
        self._cursors = WeakSet[sqlite3.Cursor]()

    def configure(self) -> None:
        """Have each commit wait for the disk. On macOS a plain fsync stops at its cache."""
        self.execute("PRAGMA fullfsync = ON")
        self.execute("PRAGMA synchronous = FULL")
        self.execute("PRAGMA cache_size = -20000")  # In kB, at most. A rebuild fills it.

    def value(self, query: str) -> Any:
        return self.execute(query).fetchall()[0][0]

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
        self._cursors.add(cursor := super().cursor())
        return cursor

    def end_queries(self) -> None:
        """A query that was never read to its end would keep its lock until it is collected."""
        while self._cursors:
            self._cursors.pop().close()

    def close(self) -> None:
        self.end_queries()
        super().close()


def error_code(error: BaseException | None) -> str:
    """IOERR for SQLITE_IOERR_WRITE. Python's own errors, such as on garbled text, have no name."""
    return getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]
