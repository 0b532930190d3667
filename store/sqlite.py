"""A campaign in one SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, QueuePool, create_engine, event
from sqlalchemy.exc import DBAPIError

from scarbook.domain.errors import Harmed, Misshapen, Refusal
from scarbook.store.database import PATIENCE_SECONDS, Database
from scarbook.store.sqlite_connection import (
    Frozen,
    Live,
    connect,
    discard_frozen,
    error_code,
    has_wal,
)

_CAUSES = {
    "FULL": "can't grow, because the disk is full. Free some space and try again",
    "IOERR": "can't be written or read: its disk is full, over a limit or failing. "
    "Free some space and try again, or `backup` to another disk",
    "READONLY": "is read-only. Make it and its folder writable, or play on a copy",
    "CANTOPEN": "can't be opened. Check that you may use it and its folder",
    "BUSY": "is being held by another program. Close that, and try again",
}


class SqliteDatabase(Database):
    def __init__(self, path: Path, *, label: str | None = None) -> None:
        self.path = path.absolute()
        self._hindrance = "READONLY"
        """Why a write fails on a frozen connection."""
        engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, pool_timeout=PATIENCE_SECONDS
        )
        super().__init__(engine, label or str(path))

    def _connect(self) -> sqlite3.Connection:
        self._hindrance = "READONLY"
        # On a read-only file SQLite would leave read-only companions, which outlast a chmod.
        if has_wal(self.path) or os.access(self.path, os.W_OK):
            try:
                return connect(f"{self.path.as_uri()}?mode=rw", Live)
            except sqlite3.OperationalError as error:
                if has_wal(self.path) or error_code(error) not in ("READONLY", "CANTOPEN", "IOERR"):
                    raise
                if error_code(error) == "IOERR":
                    self._hindrance = "IOERR"
        if not event.contains(self.engine, "checkin", discard_frozen):
            event.listen(self.engine, "checkin", discard_frozen)
        return connect(f"{self.path.as_uri()}?immutable=1&mode=ro", Frozen)

    def begin(self, connection: Connection, *, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    def forbid_changes(self, connection: Connection) -> None:
        for action in ("update", "delete"):
            connection.exec_driver_sql(
                f"CREATE TRIGGER IF NOT EXISTS events_no_{action} BEFORE {action} ON events "
                "BEGIN SELECT RAISE(ABORT, 'events never change'); END"
            )

    def explain(self, error: DBAPIError) -> Refusal:
        code = error_code(error.orig)
        if code in ("ERROR", "CONSTRAINT", "MISMATCH"):
            return Misshapen(f"{self.label} is not as Scarbook made it: {error.orig}")
        if code == "CORRUPT":
            return Harmed(f"{self.label} is damaged or cut short")
        if code == "NOTADB":
            return Harmed(
                f"{self.label} is not a Scarbook campaign",
                "Check the path, or make one with `init`. An exported log needs `import log`, "
                "and a campaign whose start was overwritten needs `export log --salvage`",
            )
        if code == "CANTOPEN" and has_wal(self.path) and os.access(self.path, os.R_OK):
            return Refusal(
                f"{self.label} has rulings in {self.path.name}-wal, which can't be read in a "
                "read-only folder. Copy both files to a folder that you can write to."
            )
        unknown = f"can't be used: {error.orig}. Try again, or restore a backup"
        cause = _CAUSES.get(self._hindrance if code == "READONLY" else code, unknown)
        return Refusal(f"{self.label} {cause}.")


class ScratchDatabase(SqliteDatabase):
    """A nameless temporary file for one transaction. Not even a kill leaves it behind."""

    def __init__(self) -> None:
        super().__init__(Path(), label="A scratch file in the folder for temporary files")

    def _connect(self) -> sqlite3.Connection:
        return connect("", sqlite3.Connection)


def check_file(database: Database) -> None:
    """Have SQLite check its own pages and indexes. A server looks after its own."""
    if isinstance(database, SqliteDatabase):
        with database.transaction(write=False) as connection:
            finding = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
        if finding != "ok":
            fault = str(finding).splitlines()[-1]
            raise Harmed(f"{database.label} is damaged ({fault})")


def open_file(path: Path) -> SqliteDatabase:
    if path.is_dir():
        raise Refusal(f"{path} is a folder, not a campaign. Name the .scarbook file in it.")
    if not path.is_file():
        raise Refusal(f"There is no campaign at {path}. Check the path, or make one with `init`.")
    if not path.stat().st_size:
        # Opening an empty file would also make SQLite delete any -wal beside it.
        raise Refusal(
            f"{path} is an empty file, not a Scarbook campaign. "
            "Restore a backup, or delete it and make one with `init`."
        )
    return SqliteDatabase(path)


@contextmanager
def creating_file(path: Path) -> Iterator[SqliteDatabase]:
    """Build a campaign beside `path`, and give it that name only once it is whole."""
    taken = Refusal(f"{path} already exists, and is left as it is. Choose another name or folder.")
    orphan = has_wal(path)
    if os.path.lexists(path):
        raise taken
    if orphan:
        # SQLite would pour it into the new file, and ruin both.
        raise Refusal(
            f"{path}-wal holds the last rulings of a campaign that had this name. "
            "Move it to that campaign's side or delete it, or choose another name."
        )
    draft = path.parent / f".{os.urandom(6).hex()}.scarbook-draft"
    database = SqliteDatabase(draft, label=str(path))
    try:
        with _making(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.touch()
        yield database
        # A draft has no WAL until now, so no commit can be left behind under the draft's name.
        database.close()
        with database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        database.close()
        with _making(path):
            if not _name(draft, path):
                raise taken
    except DBAPIError as error:
        raise database.explain(error) from error
    finally:
        database.close()
        for suffix in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{draft}{suffix}").unlink()


@contextmanager
def _making(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"{path} can't be made: {error.strerror or error}. "
            "Choose a folder that you can write to, on a disk with room."
        ) from error


def _name(draft: Path, path: Path) -> bool:
    """Give a draft its name durably, unless that is taken."""
    try:
        try:
            path.hardlink_to(draft)
        except OSError:  # A file system without hard links, such as a memory stick's.
            path.touch(exist_ok=False)
            draft.replace(path)
    except FileExistsError:
        return False
    with suppress(OSError):  # Windows can't open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return True
