"""Any SQLite database: a campaign's file, a draft of one, or a scratch file."""

import os
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from scarbook.domain.errors import Blank, Refusal, Way
from scarbook.store.database import Database
from scarbook.store.errors import IMPORT_LOG, INIT, Harmed, Misshapen, Unavailable
from scarbook.store.sqlite.connection import SqliteConnection, error_code
from scarbook.store.sqlite.wal import Wal

_CAUSES = {
    "FULL": "can't grow, because the disk is full. Free some space and try again",
    "IOERR": "can't be written or read: its disk is full, over a limit or failing. "
    "Free some space and try again",
    "READONLY": "is read-only. Make it and its folder writable, or play on a copy",
    "CANTOPEN": "can't be opened. Check that you may use it and its folder",
    "NO_WAL": "is on a drive that can't hold the files which SQLite keeps beside it, as a network "
    "share on macOS can't. Copy it, with any -wal file, to this machine's own disk and play "
    "there, or share it with PostgreSQL",
    "BUSY": "is being held by another program. Close that, and try again",
}


class SqliteDatabase(Database):
    """Each transaction has a connection of its own, so the file is open only while it is used."""

    def __init__(self, path: Path, label: str) -> None:
        self.path = path.absolute()
        self.hindrance = "READONLY"
        """Why a write fails on a connection that can only read."""
        super().__init__(
            create_engine("sqlite://", creator=self._connect, poolclass=NullPool), label
        )

    def _connect(self) -> SqliteConnection:
        connection = SqliteConnection(self.path)
        connection.configure()
        return connection

    def begin(self, connection: Connection, *, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    def forbid_changes(self, connection: Connection) -> None:
        for action in ("update", "delete"):
            connection.exec_driver_sql(
                f"CREATE TRIGGER IF NOT EXISTS events_no_{action} BEFORE {action} ON events "
                "BEGIN SELECT RAISE(ABORT, 'events never change'); END"
            )

    def fault_of(self, error: BaseException | None) -> str:
        """SQLite's code, or NO_WAL where it can't open a WAL although it may write there."""
        code, file = error_code(error), Wal(self.path).file
        no_shared_memory = getattr(error, "sqlite_errorname", "") == "SQLITE_IOERR_SHMMAP"
        may_write = all(os.access(each, os.R_OK | os.W_OK) for each in (file, file.parent))
        return "NO_WAL" if no_shared_memory or (code == "CANTOPEN" and may_write) else code

    def explain(self, error: DBAPIError) -> Refusal:
        code = self.fault_of(error.orig)
        if code in ("ERROR", "CONSTRAINT", "MISMATCH"):
            return Misshapen(f"{self.label} is not as Scarbook made it: {error.orig}")
        if code == "CORRUPT":
            return Harmed(f"{self.label} is damaged or cut short")
        if code == "NOTADB":
            return Harmed(
                f"{self.label} is not a Scarbook campaign",
                INIT,
                IMPORT_LOG,
                Way("If its start was overwritten", "export log", salvage=True),
                advice="Check the path.",
            )
        if code == "CANTOPEN" and not Wal(self.path).is_empty and os.access(self.path, os.R_OK):
            return Unavailable(
                f"{self.label} has rulings in {self.path.name}-wal, which can't be read in a "
                "read-only folder. Copy both files to a folder that you can write to."
            )
        unknown = f"can't be used: {error.orig}. Try again, or restore a backup"
        cause = _CAUSES.get(self.hindrance if code == "READONLY" else code, unknown)
        ways = [Way("To copy it to another disk", "backup", Blank("PATH"))] * (code == "IOERR")
        return Unavailable(f"{self.label} {cause}.", *ways)


class ScratchDatabase(SqliteDatabase):
    """A nameless temporary file for one transaction. Not even a kill leaves it behind."""

    def __init__(self) -> None:
        super().__init__(Path(), "A scratch file in the folder for temporary files")

    def _connect(self) -> SqliteConnection:
        return SqliteConnection(None)


def check_file(database: Database) -> None:
    """Have SQLite check its own pages and indexes. A server looks after its own."""
    if isinstance(database, SqliteDatabase):
        with database.transaction(write=False) as connection:
            finding = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
        if finding != "ok":
            fault = str(finding).splitlines()[-1]
            raise Harmed(f"{database.label} is damaged ({fault})")
