"""Whether the disposable tables, the projections and the snapshot, agree with the log."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from hashlib import blake2b
from typing import TypeVar

from sqlalchemy import Connection, Integer, Table, cast, func, inspect, or_, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from scarbook.app.storage.transaction import Progress, Transaction, reported
from scarbook.domain.errors import Missing
from scarbook.domain.history.revisions import History, HistoryEvent, RevisionOpened, RulingRevised
from scarbook.projections.sql import projector, tables
from scarbook.store.database import Database
from scarbook.store.errors import RESTORE, Damaged, Harmed, Misshapen
from scarbook.store.log import schema, snapshots
from scarbook.store.log.application import STREAM
from scarbook.store.log.chain import Tip
from scarbook.store.sqlite.database import ScratchDatabase

T = TypeVar("T")

INCOHERENT = (Missing, ValueError, LookupError, OverflowError, IntegrityError)
"""What replaying raises on facts that are each valid, but make no sense in that order."""
REWRITTEN = "The log's hashes hold, but its rulings don't follow from one another: it was rewritten"

_c = schema.events.c
_LAST_STEP = select(_c.id).where(_c.topic.like("history.%")).order_by(_c.id.desc()).limit(1)


def has_shape(connection: Connection, table: Table) -> bool:
    """Whether a table is there with all its columns. Unlike a query, asking can't fail."""
    inspector = inspect(connection)
    return inspector.has_table(table.name) and set(table.columns.keys()) <= {
        column["name"] for column in inspector.get_columns(table.name)
    }


def check_end(work: Transaction, end: Tip) -> None:
    """Catch what a sound chain can't show: rows outside it, and signs that it once went further."""
    connection = work.connection
    astray = or_(_c.originator_id != STREAM, _c.id != _c.originator_version, _c.id < 1)
    first = select(func.min(cast(_c.originator_version, Integer))).where(astray)
    if (stray := connection.scalar(first)) is not None:
        raise Damaged(max(1, min(stray, end.version + 1)), "it is out of place")
    if has_shape(connection, tables.timeline):
        last = work.timeline.last()
        if last and isinstance(last.revision, int) and last.revision > end.version:
            raise Damaged(end.version + 1, f"the log ends before ruling #{last.ruling}")


def ends_whole(work: Transaction) -> bool:
    """Whether the log stops between rulings, so that it is safe to append to."""
    version = work.connection.scalar(_LAST_STEP) or 1
    step, _ = work.log.event(version, HistoryEvent)
    facts = step.facts if isinstance(step, RevisionOpened) else 0
    return version + facts == work.tip.version and not isinstance(step, RulingRevised)


def snapshot_is_sealed(work: Transaction) -> bool:
    """Whether the snapshot, if there is one, is as it was written for this log."""
    assert work.log.snapshots
    ours = select(func.count()).where(schema.snapshots.c.topic == snapshots.TOPIC)
    return len(list(work.log.snapshots.get(STREAM))) == work.connection.scalar(ours)


def snapshot_is_sound(work: Transaction, history: History) -> bool:
    """Whether the snapshot leads to the true aggregate."""
    try:
        shaped = has_shape(work.connection, schema.snapshots)
        return shaped and snapshot_is_sealed(work) and work.history == history
    except ValueError:
        return False


def differing_tables(work: Transaction, history: History, progress: Progress | None) -> list[str]:
    """The projections that are not what a fresh replay into a scratch database makes."""
    database, everything = work.log.database, tables.metadata.sorted_tables
    revisions = explained(database, work.log.lineage(history.head.revision))
    with closing(ScratchDatabase()) as scratch, scratch.transaction(write=True) as fresh:
        projector.reset(fresh, work.projections.game)
        try:
            projector.project(
                fresh, work.projections, reported(revisions, history.version, progress)
            )
        except INCOHERENT as error:
            raise Harmed(REWRITTEN, RESTORE) from error
        expected = [_digest(fresh, table) for table in everything]
    connection, game = work.connection, work.projections.game
    if tables.metadata.tables.keys().isdisjoint(inspect(connection).get_table_names()):
        return []  # An automatic backup has none, which is no damage: the first use makes them.
    if has_shape(connection, tables.version) and projector.are_outdated(connection, game):
        return []
    return [
        table.name
        for table, digest in zip(everything, expected, strict=True)
        if _stored_digest(work, table) != digest
    ]


def _stored_digest(work: Transaction, table: Table) -> int | None:
    if not has_shape(work.connection, table):
        return None
    try:
        return _digest(work.connection, table)
    except DBAPIError as error:
        if isinstance(work.log.database.explain(error), Misshapen):  # Bytes that are not text.
            return None
        raise


def explained(database: Database, items: Iterable[T]) -> Iterator[T]:
    """Read one database inside another's transaction, which would take the blame for its errors."""
    try:
        yield from items
    except DBAPIError as error:
        raise database.explain(error) from error


def _digest(connection: Connection, table: Table) -> int:
    """A sum of the rows' hashes, which needs no sorting and so no common collation."""
    total = 0
    with connection.execute(select(table), execution_options={"yield_per": 1000}) as rows:
        for row in rows:
            total += int.from_bytes(blake2b(repr(tuple(row)).encode(), digest_size=16).digest())
    return total
