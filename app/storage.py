"""Opening a campaign's database, and keeping its projections fit to use."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import inspect

from scarbook.app.transaction import Transaction
from scarbook.domain.errors import Damaged, Refusal
from scarbook.projections import projector
from scarbook.projections.presenter import load_presenter
from scarbook.store import schema
from scarbook.store.chain import Tip
from scarbook.store.database import Database
from scarbook.store.log import EventLog


class Storage:
    """An open campaign's database. It hands out transactions whose projections are up to date."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.log = EventLog(database)
        self._checked: Tip | None = None
        with database.transaction(write=False) as connection:
            tables = inspect(connection).get_table_names()
            if schema.events.name not in tables:
                raise Refusal(
                    f"{database.label} is not a Scarbook campaign. "
                    "Check the path, or make one with `init`."
                )
            self.created = self.log.created()
        if schema.snapshots.name not in tables:
            database.create_log()
        self.presenter = load_presenter(self.created.system)

    @contextmanager
    def unchecked(self, *, write: bool) -> Iterator[Transaction]:
        """A transaction that takes the projections as they are, for checking and mending them."""
        with self.database.transaction(write=write) as connection:
            yield Transaction(connection, self.log, self.presenter)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.unchecked(write=True) as work:
            if not self._up_to_date(work):
                work.rebuild()
            yield work
        self._checked = work.tip

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.unchecked(write=False) as work:
            if self._up_to_date(work):
                yield work
                return
        with self.writing():
            pass
        with self.unchecked(write=False) as work:
            yield work

    def _up_to_date(self, work: Transaction) -> bool:
        if work.tip == self._checked:
            return True
        if not projector.are_current(work.connection):
            return False
        last = work.timeline.last()
        if last and last.revision > work.tip.version:
            # Rebuilding here would hide the only sign that rulings have been lost.
            raise Damaged(work.tip.version + 1, f"the log ends before ruling #{last.ruling}")
        if (last.revision if last else 0) != work.history.head.revision:
            return False
        self._checked = work.tip
        return True
