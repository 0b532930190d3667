"""Reading another copy or branch for a merge. The other copy is only read."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import PurePath

from scarbook.app.history.branches import find_branch
from scarbook.app.history.requests import Script
from scarbook.app.storage.open import Storage
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.errors import Refusal
from scarbook.domain.history.merge import Planner, Side
from scarbook.domain.history.revisions import HistoryEvent
from scarbook.domain.history.versions import Versions
from scarbook.store.locations import open_database
from scarbook.store.log.application import EventLog
from scarbook.store.urls import Location


class Merging:
    """Gives a merge's script. It reads both logs again only if ours has changed."""

    def __init__(
        self,
        storage: Storage,
        location: Location | None,
        branch: str | None,
        called: str | None = None,
    ) -> None:
        self._called = called
        self._origin = storage.origin
        self._location, self._branch = location, branch
        self._known: tuple[str, Script] | None = None

    def __call__(self, work: Transaction) -> Script:
        if self._known is None or self._known[0] != work.tip.hash:
            self._known = work.tip.hash, self._script(work)
        return self._known[1]

    def _script(self, work: Transaction) -> Script:
        history, versions = work.history, _versions(work.log)
        ours = _side(work.log, versions, history.branch)
        with self._theirs(work, versions) as (theirs, source):
            plan = Planner(ours, theirs, history.last_ruling, history.seed).plan()
        touched = [*plan.replaced, *plan.disputed, *filter(None, plan.before)]
        position = min(
            (work.standing(each).position for each in touched), default=len(ours.standing) + 1
        )
        new = (
            take.header.number for takes in (*plan.before.values(), plan.refused) for take in takes
        )
        first = next(iter([*plan.replaced, *sorted(new), *sorted(plan.disputed)]), 0)
        return Script("merge", first, position, plan, source)

    @contextmanager
    def _theirs(self, work: Transaction, own: Versions) -> Iterator[tuple[Side, str]]:
        if self._location is None:
            name = find_branch(own.heads, self._branch or "")
            if name == own.branch:
                raise Refusal(f"You are on {name}. Name another branch, or `switch` first.")
            yield _side(work.log, own, name), f"the branch {name}"
            return
        with closing(open_database(self._location)) as database:
            other = Storage(database)
            if other.origin != self._origin:
                raise Refusal(
                    f"{database.label} is another campaign, {other.created.name}, and not a copy "
                    "of this one. To bring its people over, use `import roster`.",
                    code="bad_file",
                )
            with other.unchecked(write=False):
                versions = _versions(other.log)
                ours = own.branch if own.branch in versions.heads else versions.branch
                name = find_branch(versions.heads, self._branch) if self._branch else ours
                yield (
                    _side(other.log, versions, name),
                    self._called or PurePath(database.label).name,
                )


def _versions(log: EventLog) -> Versions:
    """Every row is checked against its hash, so nothing damaged is carried over."""
    versions = Versions()
    for row in log.rows():
        if row.topic.startswith("history.") and isinstance(
            event := log.codec.decode(row), HistoryEvent
        ):
            versions.read(event, row.version, row.hash)
    return versions


def _side(log: EventLog, versions: Versions, branch: str) -> Side:
    return Side(versions, branch, lambda id: log.revision(id).facts, log.codec.decode_command)
