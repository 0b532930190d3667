"""A campaign: the one object through which everything is done."""

import getpass
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from scarbook.app import amendments, audit, branches, rulings, undo
from scarbook.app.amendments import Amendment
from scarbook.app.audit import AuditEntry
from scarbook.app.branches import Branch
from scarbook.app.differences import Difference
from scarbook.app.reader import Reader
from scarbook.app.storage import Storage
from scarbook.app.transaction import Progress, now
from scarbook.app.undo import Step
from scarbook.app.views import Ruling, Status
from scarbook.domain.dice import Ask
from scarbook.domain.errors import Refusal
from scarbook.domain.game import load_game
from scarbook.domain.history import FORMAT, CampaignCreated
from scarbook.domain.model import Command
from scarbook.domain.text import clean_name
from scarbook.store.locations import Location, creating_database, open_database
from scarbook.store.log import EventLog


class Campaign:
    """An open campaign. Get one from `Campaign.open` or `Campaign.create`, and close it after.

    Any number of threads and programs may use one campaign at once. A method that raises
    `Refusal` has changed nothing, and one that returns has stored its change durably.
    """

    def __init__(self, storage: Storage, gm: str) -> None:
        self._storage = storage
        self.gm = gm
        self.name = storage.created.name
        self.system = storage.created.system
        self.location = storage.database.label
        """Where it is, without any password."""

    @classmethod
    def open(cls, location: Location, *, gm: str | None = None) -> Self:
        """Open a file or a PostgreSQL URL. `gm` is by default SCARBOOK_GM, else the user's name."""
        gm = _gm_on_record(gm)
        database = open_database(location)
        try:
            return cls(Storage(database), gm)
        except BaseException:
            database.close()
            raise

    @classmethod
    def create(
        cls,
        location: Location,
        name: str,
        *,
        system: str = "chopwood",
        seed: int | None = None,
        gm: str | None = None,
    ) -> Self:
        """Make a new campaign; it never overwrites. The same `seed` gives the same dice."""
        if seed is not None and abs(seed) >= 2**63:
            raise Refusal("That seed is too large. Give one of at most 18 digits.")
        created = CampaignCreated(
            gm=_gm_on_record(gm),
            format=FORMAT,
            name=clean_name(name),
            system=load_game(system).system,
            seed=secrets.randbits(63) if seed is None else seed,
        )
        with creating_database(location) as database, database.transaction(write=True):
            database.create_log()
            EventLog(database).begin(created, now())
            with Storage(database).unchecked(write=True) as work:
                work.rebuild()
        return cls.open(location, gm=gm)

    def close(self) -> None:
        self._storage.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def rule(
        self,
        command: Command,
        *,
        note: str | None = None,
        typed: str | None = None,
        ask: Ask | None = None,
    ) -> Ruling:
        """Make one ruling.

        `typed` is what the GM typed to make it, for the log. `ask` is called for each die or throw
        that the command lacks, just when it is needed. Without it, Scarbook rolls them.
        """
        return rulings.make_ruling(self._storage, self.gm, command, note, typed, ask)

    @contextmanager
    def read(self, *, players: bool = False) -> Iterator[Reader]:
        """Read one consistent moment, as the GM or as the players. It holds up no writer."""
        with self._storage.reading() as work:
            yield Reader(work, players=players)

    def status(self, who: str | None = None, *, all: bool = False, at: int | None = None) -> Status:
        """Short for the GM's `Reader.status`."""
        with self.read() as reader:
            return reader.status(who, all=all, at=at)

    def undo(self, steps: int = 1, *, anyones: bool = False, head: str | None = None) -> list[Step]:
        """Take back rulings, or whole amendments, latest first.

        Another GM's raise `AnothersRuling` unless `anyones` is set. With `head`, a hash from that
        refusal or from a reader, the undo is refused if anything has happened since.
        """
        with self._storage.writing() as work:
            if head not in (None, work.tip.hash):
                raise Refusal(
                    "The campaign has changed meanwhile, so nothing was undone. See `log`."
                )
            return undo.undo(work, self.gm, steps, anyones=anyones)

    def redo(self, steps: int = 1) -> list[Step]:
        """Put back what was undone, exactly as it was."""
        with self._storage.writing() as work:
            return undo.redo(work, self.gm, steps)

    def amend(
        self,
        ruling: int,
        command: Command,
        *,
        note: str | None = None,
        typed: str | None = None,
        ask: Ask | None = None,
        progress: Progress | None = None,
    ) -> Amendment:
        """Preview putting another command in a past ruling's place."""
        with self._storage.reading() as work:
            return amendments.preview(work, "amend", ruling, command, note, typed, ask, progress)

    def insert(
        self,
        before: int,
        command: Command,
        *,
        note: str | None = None,
        typed: str | None = None,
        ask: Ask | None = None,
        progress: Progress | None = None,
    ) -> Amendment:
        """Preview adding a forgotten ruling before a past one."""
        with self._storage.reading() as work:
            return amendments.preview(work, "insert", before, command, note, typed, ask, progress)

    def strike(
        self, ruling: int, *, ask: Ask | None = None, progress: Progress | None = None
    ) -> Amendment:
        """Preview taking a past ruling out."""
        with self._storage.reading() as work:
            return amendments.preview(work, "strike", ruling, ask=ask, progress=progress)

    def commit(
        self,
        amendment: Amendment,
        *,
        reason: str | None = None,
        drop_conflicts: bool = False,
        branch: str | None = None,
    ) -> None:
        """Store exactly what was previewed, unless anything has happened since.

        Conflicts are refused, unless they are dropped or it goes on a new `branch`, which then
        becomes the current one.
        """
        with self._storage.writing() as work:
            amendments.commit(
                work, self.gm, amendment, reason, branch, drop_conflicts=drop_conflicts
            )

    def branch(self, name: str, *, at: int | None = None) -> Branch:
        """Begin a branch, at the present or just after a ruling, and switch to it."""
        with self._storage.writing() as work:
            return branches.create(work, self.gm, name, at)

    def switch(self, name: str) -> Branch:
        """Make a branch the current one, for everyone who uses the campaign."""
        with self._storage.writing() as work:
            return branches.switch(work, self.gm, name)

    def branches(self) -> list[Branch]:
        with self._storage.reading() as work:
            return branches.branches(work)

    def diff(self, one: str, other: str) -> list[Difference]:
        """How the present of `other` differs from that of `one`. Lives come first."""
        with self._storage.reading() as work:
            return branches.diff(work, one, other)

    def audit(
        self, ruling: int | None = None, *, progress: Progress | None = None
    ) -> list[AuditEntry]:
        """Everything that ever happened, on every branch, or all that concerns one ruling."""
        with self._storage.reading() as work:
            return audit.audit(work, ruling, progress)

    def rebuild(self, *, progress: Progress | None = None) -> int:
        """Make the projections again from the log alone. Gives the number of events in it."""
        with self._storage.unchecked(write=True) as work:
            work.rebuild(progress)
            return work.tip.version


def _gm_on_record(gm: str | None) -> str:
    try:
        return clean_name(gm or os.environ.get("SCARBOOK_GM") or getpass.getuser())
    except (KeyError, OSError, ImportError):  # A container may have a user with no name.
        return "GM"
