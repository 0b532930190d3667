"""The write-ahead log (WAL) beside a file, and whether it is that file's own.

SQLite pairs the two by name alone. If a crash leaves a -wal, and a backup is then given the
campaign's name, SQLite pours the one into the other and ruins it. So each commit stamps the
file's header with a random number, and with the number before it:

    the file: 7      its own -wal: 7>3 3>9      a stray one: 4>8

The layout is that of https://www.sqlite.org/fileformat2.html#the_write_ahead_log.
"""

import os
import secrets
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from scarbook.domain.history.revisions import Amended, BranchSwitched, Redone, RulingMade, Undone
from scarbook.store.sqlite.address import FROZEN
from scarbook.store.sqlite.connection import SqliteConnection, error_code

UNSTAMPED = 0
"""The stamp of a file that only release 1.0 has written to."""

_HEADER = struct.Struct(">8xI4x8s8x")  # The size of a page, and the salt.
_FRAME = struct.Struct(">II8s8x")  # The page, the file's size if this ends a commit, and the salt.
_STAMPS = struct.Struct(">60xi4xi")  # On the first page: user_version and application_id.
_A_COMMIT_EACH = (RulingMade.topic, Amended.topic, BranchSwitched.topic)
_A_COMMIT_A_RUN = (Undone.topic, Redone.topic)


def stamp(connection: SqliteConnection) -> None:
    """Give the file a new stamp, as a part of any transaction that is open."""
    connection.execute(f"PRAGMA application_id = {stamp_of(connection)}")
    connection.execute(f"PRAGMA user_version = {1 + secrets.randbelow(2**31 - 1)}")


def stamp_of(connection: SqliteConnection) -> int:
    return int(connection.value("PRAGMA user_version"))


class _Frame(NamedTuple):
    ends_a_commit: bool
    stamps: tuple[int, ...]


class Wal:
    def __init__(self, file: Path) -> None:
        self.file = Path(os.path.realpath(file))
        self.path = Path(f"{self.file}-wal")
        self.index = Path(f"{self.file}-shm")

    @property
    def is_empty(self) -> bool:
        """If it is not, there may be commits that the file itself lacks."""
        try:
            return not self.path.stat().st_size
        except OSError:
            return True

    def leads_to(self, wanted: int) -> bool:
        """Whether the file has this stamp, or gets it from the WAL."""
        own = self._files_stamp()
        return own == wanted or any(own in frame.stamps for frame in self._frames())

    def is_stray(self) -> bool:
        """Whether it holds commits that were made to some other file."""
        if self.is_empty:
            return False
        header, own = self._header(), self._files_stamp()
        stamps, committed = set[int](), False
        for frame in self._frames():
            if own != UNSTAMPED and own in frame.stamps:
                return False
            stamps.update(frame.stamps)
            committed |= frame.ends_a_commit
        if not committed or own is None:
            return False
        stray = (own not in stamps and bool(stamps)) or self._fails_a_trial()
        # Another program, such as release 1.0, may have begun it anew meanwhile.
        return stray and header == self._header()

    def _header(self) -> bytes:
        with suppress(FileNotFoundError), self.path.open("rb") as wal:
            return wal.read(_HEADER.size)
        return b""

    def _frames(self) -> Iterator[_Frame]:
        # SQLite keeps its locks on the other two files, so closing this one drops none.
        with suppress(FileNotFoundError, struct.error), self.path.open("rb") as wal:
            size, salt = _HEADER.unpack(wal.read(_HEADER.size))
            while True:
                number, pages, its_salt = _FRAME.unpack(wal.read(_FRAME.size))
                if its_salt != salt or len(page := wal.read(min(size, 2**16))) < size:
                    return
                yield _Frame(pages > 0, _STAMPS.unpack_from(page) if number == 1 else ())

    def _files_stamp(self) -> int | None:
        with suppress(sqlite3.Error), closing(SqliteConnection(self.file, FROZEN)) as alone:
            # This lets SQLite read a file whose header counts pages that are yet to come.
            alone.execute("PRAGMA writable_schema = ON")
            return stamp_of(alone)
        return None

    def _fails_a_trial(self) -> bool:
        """With no stamps to go by: whether the file is sound alone, and not with the WAL."""
        try:
            with closing(SqliteConnection(self.file, FROZEN)) as alone:
                ((tip, hash),) = alone.execute(
                    "SELECT max(id), hash FROM events"  # The hash is that of the last row.
                ).fetchall()
                return not self._carries_on_from(tip, hash) and _is_intact(alone)
        except sqlite3.Error:
            return False

    def _carries_on_from(self, tip: int, hash: str) -> bool:
        # A read-only connection never folds the WAL in.
        with closing(SqliteConnection(self.file, "mode=ro")) as both:
            try:
                rows = both.execute(
                    "SELECT topic, hash FROM events WHERE id >= ? ORDER BY id", [tip]
                ).fetchall()
                if not rows or rows[0][1] != hash or not _is_intact(both):
                    return False
            except sqlite3.Error as error:
                if error_code(error) in ("CORRUPT", "NOTADB", "ERROR"):
                    return False
                raise
        # An older copy can pass all that, and still lack a commit that came before the WAL's.
        topics = [topic for topic, _ in rows[1:]]
        fewest = sum(topic in _A_COMMIT_EACH for topic in topics)
        fewest += sum(topic in _A_COMMIT_A_RUN for topic, _ in groupby(topics))
        return fewest <= sum(frame.ends_a_commit for frame in self._frames())


def _is_intact(connection: SqliteConnection) -> bool:
    return bool(connection.value("PRAGMA integrity_check(1)") == "ok")
