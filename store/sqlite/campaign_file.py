"""A campaign's file, which people copy, move and replace, also while it is being played.

So nothing is held between transactions. Each one opens whatever file has the name, and folds its
commit from the -wal into that file before it returns.
"""

import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection

from scarbook.domain.errors import Refusal
from scarbook.store.errors import INIT, RESTORE, Unavailable, Unconfirmed
from scarbook.store.sqlite.address import FROZEN
from scarbook.store.sqlite.connection import SqliteConnection
from scarbook.store.sqlite.database import SqliteDatabase
from scarbook.store.sqlite.folders import dated, folder_lock, how_to_bring_back
from scarbook.store.sqlite.wal import Wal, stamp, stamp_of

SECONDS_FOR_READERS = 1.0
"""How long a commit waits for earlier readers, which keep it out of the file."""
_COARSEST_CLOCK = 2.5
"""A memory stick keeps a file's time to two seconds."""

_READER = "something else is still reading the campaign", "Let that finish"
_DISK = "the disk is full or failing", "Free some space, and run `status`"


class _Attached(SqliteConnection):
    """A connection that knows which file it has open, whatever that is called by now."""

    def __init__(self, wal: Wal, identity: Hashable, leave: Callable[["_Attached"], None]) -> None:
        super().__init__(wal.file)
        self.wal = wal
        self.identity = identity
        self._leave = leave

    def fold_in(self) -> tuple[int, int]:
        """Copy what can be copied at once. Gives the WAL's pages, and how many the file has."""
        self.execute("PRAGMA busy_timeout = 0")
        ((busy, pages, folded),) = self.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        # While another program is at it, SQLite gives no counts.
        return (sys.maxsize, 0) if busy and pages < 0 else (pages, folded)

    def close(self) -> None:
        self.end_queries()
        self._leave(self)


class CampaignFile(SqliteDatabase):
    def __init__(self, path: Path) -> None:
        super().__init__(path, str(path))
        self.identity = self._identify()
        self._behind = False
        """Whether the GM has been told that the file lacks something."""

    def _connect(self) -> SqliteConnection:
        self.hindrance = "READONLY"
        wal = Wal(self.path)
        with folder_lock(wal.file):
            self.identity = self._identify()
            # On a read-only file SQLite would leave read-only companions, which outlast a chmod.
            if not wal.is_empty or os.access(self.path, os.W_OK):
                try:
                    if os.path.lexists(wal.index):
                        # It may describe a file that had this name. The last to close removes it.
                        with suppress(sqlite3.Error):
                            SqliteConnection.close(self._attach(wal))
                    return self._attach(wal)
                except sqlite3.OperationalError as error:
                    fault = self.fault_of(error)
                    if not wal.is_empty or fault not in ("READONLY", "CANTOPEN", "IOERR", "NO_WAL"):
                        raise
                    self.hindrance = "READONLY" if fault == "CANTOPEN" else fault
            return SqliteConnection(self.path, FROZEN)

    def _attach(self, wal: Wal) -> _Attached:
        connection = _Attached(wal, self._identify(), self._leave)
        try:
            self._set_aside_if_stray(wal)
            if self._has_moved(connection):
                raise self._moved()
            connection.configure()  # This is its first read, which opens the WAL.
        except BaseException:
            SqliteConnection.close(connection)
            raise
        return connection

    def _identify(self) -> Hashable:
        """Which file has the campaign's name just now."""
        if not self.path.is_file():
            if self.path.is_dir():
                raise Refusal(
                    f"{self.label} is a folder, not a campaign. Name the .scarbook file in it.",
                    code="no_campaign",
                )
            raise self._missing()
        found = self.path.stat()
        if not found.st_size:
            # Opening an empty file would also make SQLite delete any -wal beside it.
            raise Refusal(
                f"{self.label} is an empty file, not a Scarbook campaign. "
                "A new one can have its name once it is deleted.",
                RESTORE,
                INIT,
                code="no_campaign",
            )
        return found.st_dev, found.st_ino

    def _missing(self) -> Refusal:
        ways, advice = [INIT], "Check the path."
        if self.identity is not None:
            ways = []
            advice = (
                "It has been moved or deleted, so nothing was stored. "
                "Put it back, or start again where it is now."
            )
        if not (wal := Wal(self.path)).is_empty:
            advice += f" Its last rulings may be in {wal.path.name}, which must go with it."
        ways += how_to_bring_back(Path(self.label).parent, self.path.name)
        return Refusal(f"There is no campaign at {self.label}. {advice}", *ways, code="no_campaign")

    def _has_moved(self, connection: _Attached) -> bool:
        with suppress(Refusal, OSError):
            return self._identify() != connection.identity
        return True

    def _moved(self) -> Refusal:
        return Unavailable(
            f"{self.label} was moved or replaced just now, so nothing was stored. Try again."
        )

    def _set_aside_if_stray(self, wal: Wal) -> None:
        try:
            if not wal.is_stray():
                return
            aside = shutil.copyfile(wal.path, f"{dated(wal.file, 'stray')}-wal")
            os.truncate(wal.path, 0)  # A connection that has it open would still fold it in.
            wal.index.unlink(missing_ok=True)
            wal.path.unlink()
        except OSError as error:
            raise Unavailable(
                f"{wal.path.name}, beside {self.label}, may be from another copy of the campaign, "
                f"and can't be dealt with: {error.strerror}. Copy both files to a folder that "
                "you can write to."
            ) from error
        self.notice(
            f"{wal.path.name} was left by another file that had this name, so it was set aside as "
            f"{Path(aside).name}. {self.label} itself is as it was."
        )

    def commit(self, connection: Connection) -> None:
        attached = connection.connection.driver_connection
        if not isinstance(attached, _Attached):  # It can only read, so it has nothing to store.
            return
        attached.end_queries()
        with folder_lock(attached.wal.file):
            # A copy that is written over the file leaves its identity, but not its stamp.
            if self._has_moved(attached) or not attached.wal.leads_to(stamp_of(attached)):
                raise self._moved()
            stamp(attached)
            connection.commit()
            hindrance, pages = self._fold_in(attached)
        deadline = time.monotonic() + (0 if self._behind else SECONDS_FOR_READERS)
        while hindrance is _READER and time.monotonic() < deadline:
            time.sleep(0.002)
            with folder_lock(attached.wal.file):
                if self._has_moved(attached) or attached.wal.is_stray():
                    raise self._unconfirmed()
                hindrance, _ = self._fold_in(attached, pages)
        if self._has_moved(attached):
            raise self._unconfirmed()
        if hindrance:
            self._fall_behind(attached.wal, *hindrance)

    def _unconfirmed(self) -> Unconfirmed:
        return Unconfirmed(
            f"{self.label} was moved or replaced while this was being stored, so the file may or "
            "may not hold it."
        )

    def _fold_in(
        self, connection: _Attached, wanted: int | None = None
    ) -> tuple[tuple[str, str] | None, int]:
        """What keeps the WAL, or its first `wanted` pages, out of the file; and its pages."""
        try:
            pages, folded = connection.fold_in()
        except sqlite3.Error:
            return _DISK, 0
        return (None if folded >= min(pages, wanted or pages) else _READER), pages

    def _fall_behind(self, wal: Wal, cause: str, remedy: str) -> None:
        self._behind = True
        self.notice(
            f"The latest rulings are stored in {wal.path.name}, and not yet in {self.label}, as "
            f"{cause}. {remedy}. Until then keep the two files together, and copy only with "
            "`backup`."
        )

    def _leave(self, connection: _Attached) -> None:
        """SQLite folds in only when the last user leaves, and doesn't say if it fails."""
        wal = connection.wal
        with folder_lock(wal.file), suppress(Refusal):
            try:
                if self._has_moved(connection):
                    return
                self._set_aside_if_stray(wal)
                hindrance = None if wal.is_empty else self._fold_in(connection)[0]
                if hindrance is _DISK and not self._behind and os.access(wal.file, os.W_OK):
                    self._fall_behind(wal, *_DISK)
                elif self._behind and not hindrance:
                    self._behind = False
                    self.notice(f"{self.label} holds the whole campaign again.")
            finally:
                SqliteConnection.close(connection)

    def fingerprint(self) -> Hashable | None:
        with suppress(OSError):
            found = self.path.stat()
            if Wal(self.path).is_empty and time.time() - found.st_mtime > _COARSEST_CLOCK:
                return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
        return None
