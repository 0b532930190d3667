"""Opening a campaign's database, and keeping its projections fit to use."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Set
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError
from sqlalchemy import Connection

from scarbook.app.games import InstalledGame, codec_of, game_of
from scarbook.app.storage.projection_check import (
    check_end,
    differing_tables,
    ends_whole,
    has_shape,
    snapshot_is_sealed,
)
from scarbook.app.storage.transaction import Progress, Transaction
from scarbook.domain.errors import Refusal
from scarbook.projections.sql import projector
from scarbook.store.database import Database
from scarbook.store.errors import INIT, Harmed, Misshapen, Rebuilt, Unavailable
from scarbook.store.locations import Location, open_database
from scarbook.store.log import schema
from scarbook.store.log.application import STREAM, EventLog
from scarbook.store.log.chain import Tip
from scarbook.store.log.inspection import Inspection, beginning
from scarbook.store.log.recorder import ChainRecorder
from scarbook.store.sqlite.database import SqliteDatabase
from scarbook.store.sqlite.private_copy import copy_pages


def check_is_campaign(connection: Connection, label: str) -> None:
    if not has_shape(connection, schema.events):
        raise Harmed(
            f"{label} is not a Scarbook campaign: it is a database with no log of one",
            INIT,
            advice="Check the path.",
        )


class _Current(threading.local):
    work: Transaction | None = None


class Storage:
    """An open campaign's database. It hands out transactions whose projections are up to date."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.after_commit: Callable[[Set[str]], None] = lambda topics: None
        """Is told the topics of the events that were just stored."""
        self._current = _Current()
        self._checked: Tip | None = None
        self._snapshot_checked = False
        self._stand_in: tuple[object, Storage] | None = None
        with database.transaction(write=False) as connection:
            check_is_campaign(connection, database.label)
            first = ChainRecorder(database).rows(STREAM, limit=1)
            self.created = beginning(first)
            self._first = game_of(self.created)
            self.log = EventLog(database, self._first.codec)
            self._seen = database.identity, self.log.tip()
        self.origin = Tip(1, first[0].hash)
        """The same in every copy of this campaign, and in no other."""
        self.projections = self._first.words

    @property
    def game(self) -> InstalledGame:
        return self.game_before(0)

    def game_before(self, ruling: int) -> InstalledGame:
        """The present one, if no such ruling stands. Only a game that is a file is read for it."""
        if self._first.text is None:
            return self._first
        with self.reading() as work:
            place = work.timeline.of(ruling) if 0 < ruling <= work.history.last_ruling else None
            return self._first.in_force(work.world(place.position - 1)) if place else work.playing

    @contextmanager
    def unchecked(self, *, write: bool) -> Iterator[Transaction]:
        """A transaction that takes the projections as they are, for checking and mending them."""
        outermost, seen = not self.database.in_transaction, self._seen
        with self.database.transaction(write=write) as connection:
            if self._current.work:  # An inner one joins it, so both know of what either appends.
                yield self._current.work
                return
            identity = self.database.identity
            if outermost and identity != seen[0]:
                check_is_campaign(connection, self.database.label)
            work = Transaction(connection, self.log, self._first)
            if outermost and (identity, work.tip) != seen:
                self._notice_replacement(work, *seen)
                self._seen = identity, work.tip
            self._current.work = work
            try:
                yield work
            finally:
                self._current.work = None
        if outermost and write:
            self._seen = identity, work.tip
            if work.appended:
                self.after_commit(work.appended)

    def _notice_replacement(self, work: Transaction, identity: Hashable, tip: Tip) -> None:
        """A log only grows. One that no longer passes through its last tip is another copy."""
        whole, label = self.log.passes_through(tip), self.database.label
        if whole and identity == self.database.identity:
            return
        if not self.log.passes_through(self.origin):
            raise Refusal(
                f"{label} has been replaced by another campaign, so nothing was stored. "
                f"Put {self.created.name} back, or start again to play the other.",
                code="no_campaign",
            )
        self._checked, self._snapshot_checked = None, False
        lacks = "has every ruling so far" if whole else "lacks the latest rulings. See `log`"
        self.database.notice(
            f"{label} has been replaced. Play goes on in the copy that is there now, which {lacks}."
        )

    def also_notify(self, notify: Callable[[str], object]) -> None:
        """Tell one more listener of each notice."""
        first = self.database.notify
        self.database.notify = lambda notice: (first(notice), notify(notice))

    def tip(self) -> Tip:
        with self.unchecked(write=False) as work:
            return work.tip

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        try:
            with self.unchecked(write=True) as work:
                if not self._up_to_date(work):
                    self._inspect(work)  # It is rebuilt unasked only from a log that is sound.
                    work.rebuild()
                # A snapshot with a broken seal is passed over, so only a writer need replace it.
                if not self._snapshot_checked and not snapshot_is_sealed(work):
                    self.log.snapshot(work.history)
                yield work
        except (ValidationError, Misshapen):
            self._suspect()
            raise
        self._checked, self._snapshot_checked = work.tip, True

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        try:
            with self.unchecked(write=False) as work:
                if self._up_to_date(work):
                    yield work
                    return
        except (ValidationError, Misshapen):
            self._suspect()
            raise
        with self._made_current().unchecked(write=False) as work:
            yield work

    def _made_current(self) -> "Storage":
        """A file that can't be written to, such as an old one in an archive, is read in a copy."""
        if self._stand_in and self._stand_in[1].tip() == self.tip():
            return self._stand_in[1]
        try:
            with self.writing():
                return self
        except Unavailable:
            if not isinstance(self.database, SqliteDatabase):
                raise
        folder = TemporaryDirectory(prefix="scarbook-")
        copy_pages(self.database, path := Path(folder.name, "copy"))
        self._stand_in = folder, Storage(open_database(path))
        with self._stand_in[1].writing():
            return self._stand_in[1]

    def rebuild(self, progress: Progress | None = None) -> int:
        """Make the snapshot and the projections again. Gives the number of events.

        A log that has lost its end is refused: the projections are the only sign of that.
        """
        with self.unchecked(write=True) as work:
            if not ends_whole(work):
                self._inspect(work)
            check_end(work, work.tip)
            work.rebuild(progress)
            return work.tip.version

    def _inspect(self, work: Transaction) -> Inspection:
        seen = Inspection(codec_of)
        deque(seen.sound(self.log.rows()), maxlen=0)
        check_end(work, seen.whole)
        return seen

    def _suspect(self) -> None:
        """After an error that a damaged table would cause: if one is, rebuild and say so."""
        if self.database.in_transaction:  # It is for the outermost one to mend.
            return
        self._checked = None
        with self.unchecked(write=False) as work:
            history = self._inspect(work).history
            shaped = has_shape(work.connection, schema.snapshots)
            if shaped and not differing_tables(work, history, None):
                return
        self.rebuild()
        raise Rebuilt

    def _up_to_date(self, work: Transaction) -> bool:
        if work.tip == self._checked:
            return True
        if not projector.are_current(work.connection, work.projections.game):
            return False
        last = work.timeline.last()
        if (last.revision if last else 0) != work.history.head.revision:
            return False
        if not ends_whole(work):
            return False
        self._checked = work.tip
        return True


@contextmanager
def opened(location: Location) -> Iterator[Storage]:
    """For a look at a campaign that is not being played, such as a backup."""
    with closing(open_database(location)) as database:
        yield Storage(database)
