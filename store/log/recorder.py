"""eventsourcing's recorder interface over SQLAlchemy Core, inside the database's transaction."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NoReturn
from uuid import UUID

from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    IntegrityError,
    Notification,
    StoredEvent,
)
from sqlalchemy import LargeBinary, bindparam, cast, func, select

from scarbook.store.database import Database
from scarbook.store.log.chain import Row, Tip, link
from scarbook.store.log.schema import events, snapshots

BATCH = 1000
_BYTES_A_BATCH = 2**23
_NO_LIMIT = 2**31 - 1

_c = events.c
# The cast is for a row that someone has edited into text: it must fail its hash, not crash.
_ROW = (
    _c.originator_version,
    _c.topic,
    _c.topic_version,
    _c.ruling,
    _c.session,
    _c.recorded_at,
    cast(_c.state, LargeBinary),
    _c.hash,
)
_COLUMNS = ("originator_version", *Row._fields[1:])
_IN_STREAM = _c.originator_id == bindparam("stream")
_RANGE = (
    select(*_ROW)
    .where(_IN_STREAM, _c.originator_version > bindparam("gt"))
    .where(_c.originator_version <= bindparam("lte"))
    .limit(bindparam("limit"))
)
_FORWARD = _RANGE.order_by(_c.originator_version)
_BACKWARD = _RANGE.order_by(_c.originator_version.desc())
_TIP = (
    select(_c.originator_version, _c.hash)
    .where(_IN_STREAM)
    .order_by(_c.originator_version.desc())
    .limit(1)
)


@dataclass(frozen=True)
class StoredRow(StoredEvent):
    """A `StoredEvent` with the rest of its envelope."""

    row: Row

    @classmethod
    def of(cls, stream: UUID | str, row: Row) -> "StoredRow":
        return cls(stream, row.version, row.topic, row.state, row)


@dataclass(frozen=True)
class RowNotification(Notification):
    row: Row


def row_of(stored: StoredEvent) -> Row:
    if isinstance(stored, StoredRow | RowNotification):
        return stored.row
    return Row(stored.originator_version, stored.topic, 1, None, None, "", stored.state)


class ChainRecorder(ApplicationRecorder):
    """Appends events, each hashed onto the one before it in its stream."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def tip(self, stream: str) -> Tip | None:
        with self._database.transaction(write=False) as connection:
            found = connection.execute(_TIP, {"stream": stream}).first()
        return Tip(*found) if found else None

    def passes_through(self, stream: str, tip: Tip) -> bool:
        rows = self.rows(stream, gt=tip.version - 1, lte=tip.version)
        return any(row.hash == tip.hash for row in rows)

    def copy(self, stream: str, rows: Iterable[Row]) -> None:
        """Append another log's rows, a batch in memory at a time."""
        batch, size = list[StoredRow](), 0
        for row in rows:
            batch.append(StoredRow.of(stream, row))
            size += len(row.state)
            if len(batch) == BATCH or size > _BYTES_A_BATCH:
                self.insert_events(batch)
                batch, size = [], 0
        self.insert_events(batch)

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> Sequence[int]:
        tips: dict[str, Tip] = {}
        values: list[dict[str, Any]] = []
        with self._database.transaction(write=True) as connection:
            for id, stored in enumerate(stored_events, (self.max_notification_id() or 0) + 1):
                stream, row = str(stored.originator_id), row_of(stored)
                tip = tips.get(stream) or self.tip(stream)
                # A unique index would catch a clash, but not a hole.
                if tip and row.version != tip.version + 1:
                    raise IntegrityError(f"Event {row.version} can't follow event {tip.version}")
                hash = link(tip.hash if tip else "", row)
                tips[stream] = Tip(row.version, hash)
                columns = dict(zip(_COLUMNS, row, strict=True))
                values.append(columns | {"id": id, "originator_id": stream, "hash": hash})
            if values:
                connection.execute(events.insert(), values)
        return [each["id"] for each in values]

    def rows(
        self,
        stream: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[Row]:
        bounds = {
            "stream": stream,
            "gt": -1 if gt is None else gt,
            "lte": _NO_LIMIT if lte is None else lte,
            "limit": _NO_LIMIT if limit is None else limit,
        }
        with self._database.transaction(write=False) as connection:
            found = connection.execute(_BACKWARD if desc else _FORWARD, bounds).all()
        return list(map(Row._make, found))

    def scan(self, stream: str, *, gt: int = 0, first: int = BATCH) -> Iterator[Row]:
        """Every row after `gt`, a batch in memory at a time. Batches grow from the `first`."""
        size = first
        while batch := self.rows(stream, gt=gt, limit=size):
            yield from batch
            gt, size = batch[-1].version, min(4 * size, BATCH)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = self.rows(str(originator_id), gt=gt, lte=lte, desc=desc, limit=limit)
        return [StoredRow.of(originator_id, row) for row in rows]

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        query = select(_c.id, _c.originator_id, *_ROW).order_by(_c.id).limit(limit)
        if start is not None:
            query = query.where(_c.id >= start if inclusive_of_start else _c.id > start)
        if stop is not None:
            query = query.where(_c.id <= stop)
        if topics:
            query = query.where(_c.topic.in_(topics))
        with self._database.transaction(write=False) as connection:
            found = connection.execute(query).all()
        rows = ((each[0], each[1], Row._make(each[2:])) for each in found)
        return [
            RowNotification(stream, row.version, row.topic, row.state, id, row)
            for id, stream, row in rows
        ]

    def max_notification_id(self) -> int | None:
        with self._database.transaction(write=False) as connection:
            last: int | None = connection.scalar(select(func.max(_c.id)))
        return last

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> NoReturn:
        raise NotImplementedError("SQLite can't push. Poll `max_notification_id` instead.")


class SnapshotRecorder(AggregateRecorder):
    """Keeps a stream's latest snapshot, sealed to the event at which it was taken.

    One that is damaged, or that belongs to another log, fails the seal and is passed over.
    """

    def __init__(self, database: Database, log: ChainRecorder, topic: str) -> None:
        self._database = database
        self._log = log
        self._topic = topic

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self._database.transaction(write=True) as connection:
            for stored in stored_events:
                stream = str(stored.originator_id)
                connection.execute(snapshots.delete().where(snapshots.c.originator_id == stream))
                connection.execute(
                    snapshots.insert().values(
                        originator_id=stream,
                        originator_version=stored.originator_version,
                        topic=stored.topic,
                        state=stored.state,
                        hash=self._seal(stored),
                    )
                )

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        c = snapshots.c
        query = select(c.originator_version, c.topic, cast(c.state, LargeBinary), c.hash).where(
            c.originator_id == str(originator_id),
            c.topic == self._topic,
            c.originator_version.between((gt or 0) + 1, _NO_LIMIT if lte is None else lte),
        )
        with self._database.transaction(write=False) as connection:
            for version, topic, state, hash in connection.execute(query).all():
                stored = StoredEvent(originator_id, version, topic, state)
                if hash == self._seal(stored):
                    return [stored]
        return []

    def _seal(self, stored: StoredEvent) -> str:
        version = stored.originator_version
        rows = self._log.rows(str(stored.originator_id), gt=version - 1, lte=version)
        event_hash = rows[0].hash if rows else "missing"
        return sha256(f"{event_hash}\n{stored.topic}\n".encode() + stored.state).hexdigest()
