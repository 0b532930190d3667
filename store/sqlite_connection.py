"""Connections to a SQLite file, and the write-ahead log (WAL) that may lie beside it."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy.pool import ConnectionPoolEntry

from scarbook.store.database import PATIENCE_SECONDS


class Live(sqlite3.Connection):
    def close(self) -> None:
        # SQLite does this only for the last to close, and the one file must be the whole campaign.
        with suppress(sqlite3.Error):
            self.execute("PRAGMA wal_checkpoint(PASSIVE)")
        super().close()


class Frozen(sqlite3.Connection):
    """Reads a file without the -wal and -shm beside it, which can't be made."""


def connect(address: str, kind: type[sqlite3.Connection]) -> sqlite3.Connection:
    # With isolation_level=None, sqlite3 leaves BEGIN to us, and DDL stays in the transaction.
    connection = sqlite3.connect(
        address,
        uri=True,
        isolation_level=None,
        timeout=PATIENCE_SECONDS,
        check_same_thread=False,
        factory=kind,
    )
    try:
        connection.execute("PRAGMA synchronous=FULL")
    except sqlite3.Error:
        sqlite3.Connection.close(connection)
        raise
    return connection


def discard_frozen(connection: object, entry: ConnectionPoolEntry) -> None:
    """It would never see a later ruling, nor that the file has become writable."""
    if isinstance(connection, Frozen):
        entry.invalidate()


def error_code(error: BaseException | None) -> str:
    """IOERR for SQLITE_IOERR_WRITE. Python's own errors, such as on garbled text, have no name."""
    return getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]


def has_wal(path: Path) -> bool:
    """Whether there are commits that may not have reached the file itself."""
    try:
        return Path(f"{os.path.realpath(path)}-wal").stat().st_size > 0
    except OSError:
        return False
