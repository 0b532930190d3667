"""Transactions, which the log and the projections share so that they commit together."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolExhausted

from scarbook.domain.errors import Refusal
from scarbook.store.errors import Unavailable

PATIENCE_SECONDS = 60
"""How long to wait for a lock or a connection that someone else has."""

Notify = Callable[[str], object]
"""Is told what a GM should know, although nothing was refused."""


class _Current(threading.local):
    connection: Connection | None = None
    writing = False
    notices: tuple[str, ...] = ()


class Database(ABC):
    """One campaign's database. Each thread has its own transaction, and inner ones join it."""

    def __init__(self, engine: Engine, label: str) -> None:
        self.engine = engine
        self.label = label
        """Where the campaign is, fit to be printed."""
        self.identity: Hashable | None = None
        """Which file was last found at that place."""
        self.notify: Notify = logging.getLogger("scarbook").warning
        self._current = _Current()

    @property
    def in_transaction(self) -> bool:
        """Whether this thread has a transaction open."""
        return self._current.connection is not None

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
                    if write:
                        self.commit(connection)
                    else:
                        connection.commit()
                finally:
                    current.connection = None
        except DBAPIError as error:
            raise self.explain(error) from error
        except PoolExhausted:
            raise Unavailable(f"{self.label} is busy with too much at once. Try again.") from None
        finally:
            notices, current.notices = current.notices, ()
            for notice in notices:
                self.notify(notice)

    def notice(self, text: str) -> None:
        """Tell the GM something once this transaction has ended, and holds no lock."""
        self._current.notices += (text,)

    def fingerprint(self) -> Hashable | None:
        """What differs after any change, if that can be had without opening the database."""
        return None

    def close(self) -> None:
        self.engine.dispose()

    def commit(self, connection: Connection) -> None:
        """End a writer's transaction. If this returns, the change is stored."""
        connection.commit()

    def exclude_readers(self, connection: Connection) -> None:  # noqa: B027
        """Call before dropping tables, for a database whose snapshots don't survive that."""

    @abstractmethod
    def begin(self, connection: Connection, *, write: bool) -> None: ...

    @abstractmethod
    def forbid_changes(self, connection: Connection) -> None:
        """Install triggers that refuse to update or delete an event."""

    @abstractmethod
    def explain(self, error: DBAPIError) -> Refusal:
        """The cause of a database error and the way out, in a GM's words."""
