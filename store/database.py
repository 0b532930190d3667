"""Transactions, which the log and the projections share so that they commit together."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from scarbook.domain.errors import Refusal
from scarbook.store.schema import metadata


class _Current(threading.local):
    connection: Connection | None = None
    writing = False


class Database(ABC):
    """One campaign's database. Each thread has its own transaction, and inner ones join it."""

    def __init__(self, engine: Engine, label: str) -> None:
        self.engine = engine
        self.label = label
        """Where the campaign is, fit to be printed."""
        self._current = _Current()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Connection]:
        """A consistent view. A writer holds the campaign's one write lock from the start."""
        current = self._current
        if current.connection is not None:
            if write and not current.writing:
                raise RuntimeError("A campaign can't be changed inside `with campaign.read()`")
            yield current.connection
            return
        try:
            with self.engine.connect() as connection:
                self.begin(connection, write=write)
                current.connection, current.writing = connection, write
                try:
                    yield connection
                    connection.commit()
                finally:
                    current.connection = None
        except DBAPIError as error:
            raise self.explain(error) from error

    def create_log(self) -> None:
        """Create the log's tables. Doing it under the write lock keeps first opens from racing."""
        with self.transaction(write=True) as connection:
            metadata.create_all(connection)
            self.forbid_changes(connection)

    def close(self) -> None:
        self.engine.dispose()

    @abstractmethod
    def begin(self, connection: Connection, *, write: bool) -> None: ...

    @abstractmethod
    def forbid_changes(self, connection: Connection) -> None:
        """Install triggers that refuse to update or delete an event."""

    @abstractmethod
    def explain(self, error: DBAPIError) -> Refusal:
        """The cause of a database error and the way out, in a GM's words."""
