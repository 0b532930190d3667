"""A campaign in one SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from scarbook.domain.errors import Refusal
from scarbook.store.database import Database

PATIENCE_SECONDS = 60
_CAUSES = {
    "SQLITE_NOTADB": "is not a Scarbook campaign. Check the path, or make one with `init`",
    "SQLITE_CORRUPT": "is damaged or cut short. Restore a backup",
    "SQLITE_FULL": "can't grow, because the disk is full. Free some space and try again",
    "SQLITE_READONLY": "is read-only. Make it and its folder writable, or play on a copy",
    "SQLITE_CANTOPEN": "can't be opened. Check that you may use it and its folder",
    "SQLITE_BUSY": "is being held by another program. Close that, and try again",
}


class SqliteDatabase(Database):
    def __init__(self, path: Path, *, label: str | None = None) -> None:
        self.path = path
        engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        super().__init__(engine, label or str(path))

    def _connect(self) -> sqlite3.Connection:
        # With isolation_level=None, sqlite3 leaves BEGIN to us, and DDL stays in the transaction.
        connection = sqlite3.connect(
            f"{self.path.absolute().as_uri()}?mode=rw",
            uri=True,
            isolation_level=None,
            timeout=PATIENCE_SECONDS,
            check_same_thread=False,
        )
        connection.execute("PRAGMA synchronous=FULL")
        return connection

    def begin(self, connection: Connection, *, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    def forbid_changes(self, connection: Connection) -> None:
        for action in ("update", "delete"):
            connection.exec_driver_sql(
                f"CREATE TRIGGER IF NOT EXISTS events_no_{action} BEFORE {action} ON events "
                "BEGIN SELECT RAISE(ABORT, 'events never change'); END"
            )

    def explain(self, error: DBAPIError) -> Refusal:
        name = getattr(error.orig, "sqlite_errorname", "")
        cause = _CAUSES.get("_".join(name.split("_")[:2]), f"can't be used: {error.orig}")
        return Refusal(f"{self.label} {cause}.")


def open_file(path: Path) -> SqliteDatabase:
    if not path.is_file():
        raise Refusal(f"There is no campaign at {path}. Check the path, or make one with `init`.")
    return SqliteDatabase(path)


@contextmanager
def creating_file(path: Path) -> Iterator[SqliteDatabase]:
    """Build a campaign beside `path`, and give it that name only once it is whole."""
    taken = Refusal(f"{path} already exists, and is left as it is. Choose another name or folder.")
    if path.exists():
        raise taken
    draft = path.with_name(f".{os.urandom(6).hex()}.scarbook-draft")
    database = SqliteDatabase(draft, label=str(path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        with database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        yield database
        # Closing the last connection checkpoints the WAL, so that the one file is everything.
        database.close()
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            raise taken from None
        except OSError:  # A file system without hard links, such as a memory stick's.
            path.touch(exist_ok=False)
            draft.replace(path)
    except DBAPIError as error:
        raise database.explain(error) from error
    finally:
        database.close()
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{draft}{suffix}").unlink()
