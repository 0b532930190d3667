"""A campaign's event log, as an eventsourcing application."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from operator import attrgetter
from typing import TypeVar, cast

from eventsourcing.application import Application
from eventsourcing.persistence import EventStore, Mapper
from eventsourcing.utils import Environment, EnvType

from scarbook.domain.decider.events import Event
from scarbook.domain.history.revisions import (
    CampaignCreated,
    History,
    HistoryEvent,
    Revision,
    RevisionOpened,
    RulingMade,
)
from scarbook.store.database import Database
from scarbook.store.errors import Damaged
from scarbook.store.log.ancestry import TURNS, stretches
from scarbook.store.log.chain import Row, Tip, checked
from scarbook.store.log.codec import Codec
from scarbook.store.log.mapper import Envelope, EnvelopeMapper
from scarbook.store.log.recorder import BATCH, ChainRecorder, SnapshotRecorder, row_of
from scarbook.store.log.snapshots import TOPIC, Snapshot, SnapshotMapper

STREAM = "campaign"
SNAPSHOT_EVERY = 500
USUAL_FACTS = 10
"""The rows that are read at first, where a ruling's length is not known yet."""

E = TypeVar("E", bound=Event)


def project_history(
    history: History | None, entries: Iterable[Envelope | Snapshot]
) -> History | None:
    """Fold entries into the aggregate. This is the repository's projector."""
    version = history.version if history else 0
    for entry in entries:
        if isinstance(entry, Snapshot):
            history, version = entry.state, entry.originator_version
            continue
        version += 1
        if entry.originator_version != version:
            raise Damaged(version, "it is missing or out of place")
        if history is None:
            history = first_history(entry.event)
        elif isinstance(entry.event, HistoryEvent):
            history = entry.event.advance(history, version)
    return history and history.but(version=version)


def first_history(event: Event) -> History:
    if not isinstance(event, CampaignCreated):
        raise Damaged(1, "it doesn't begin a campaign")
    return History(id=STREAM, version=1, name=event.name, system=event.system, seed=event.seed)


class EventLog(Application[str]):
    """Call these methods inside one of the database's transactions."""

    log_section_size = BATCH
    recorder: ChainRecorder

    def __init__(self, database: Database, codec: Codec) -> None:
        self.database = database
        self.codec = codec
        self._latest: tuple[Tip, History] | None = None
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The default reads PERSISTENCE_MODULE and more from the user's own environment.
        return Environment(name, {"IS_SNAPSHOTTING_ENABLED": "y"})

    def construct_recorder(self) -> ChainRecorder:
        return ChainRecorder(self.database)

    def construct_mapper(self) -> Mapper[str]:
        return EnvelopeMapper(self.codec)

    def construct_snapshot_store(self) -> EventStore[str]:
        return EventStore(SnapshotMapper(), SnapshotRecorder(self.database, self.recorder, TOPIC))

    def begin(self, created: CampaignCreated, recorded_at: str) -> None:
        self.events.put([Envelope(STREAM, 1, created, recorded_at)])

    def tip(self) -> Tip:
        tip = self.recorder.tip(STREAM)
        if tip is None:
            raise Damaged(1, "it is missing")
        return tip

    def passes_through(self, tip: Tip) -> bool:
        """Whether the log once ended at this tip."""
        return self.recorder.passes_through(STREAM, tip)

    def history(self, tip: Tip) -> History:
        """The aggregate at the tip. It is cached by hash, so a rollback can't leave it stale."""
        latest = self._latest
        if latest is None or latest[0] != tip:
            latest = self._latest = tip, self._read_history(tip)
        return latest[1]

    def _read_history(self, tip: Tip) -> History:
        assert self.snapshots
        if tip.version < SNAPSHOT_EVERY or any(self.snapshots.get(STREAM)):
            return self.repository.get(STREAM, projector_func=project_history)
        # With no snapshot the repository would hold the whole log in memory, facts and all.
        history = first_history(self.event(1, Event)[0])
        for topic, run in groupby(self._select(RulingMade.topic, *TURNS), attrgetter("topic")):
            # Of rulings made one after another, the last leaves nothing of the others' effect.
            for row in deque(run, maxlen=1) if topic == RulingMade.topic else run:
                history = cast(HistoryEvent, self.codec.decode(row)).advance(history, row.version)
        return history.but(version=tip.version)

    def append(self, tip: Tip, entries: Sequence[Envelope]) -> Tip:
        """Add entries after the tip, and return the new one."""
        history = cast(History, project_history(self.history(tip), entries))
        self.events.put(entries)
        self._latest = (new := self.tip()), history
        if history.version // SNAPSHOT_EVERY > tip.version // SNAPSHOT_EVERY:
            self.snapshot(history)
        return new

    def snapshot(self, history: History) -> None:
        assert self.snapshots
        self.snapshots.put([Snapshot.take(history)])

    def rows(self) -> Iterator[Row]:
        """The whole log, as far as its chain holds. Past that, this raises `Damaged`."""
        return checked(self.recorder.scan(STREAM))

    def event(self, version: int, cls: type[E]) -> tuple[E, Row]:
        """The event at a version, which another event says is of this class."""
        rows = self.recorder.rows(STREAM, gt=version - 1, lte=version)
        return self._expect(version, cls, rows), rows[0]

    def revision(self, id: int) -> Revision:
        return next(self.revisions([id]))

    def revisions(self, ids: Iterable[int]) -> Iterator[Revision]:
        """Several revisions. Those that follow each other in the log are read in one pass."""
        rows, expected = iter(list[Row]()), 0
        for id in ids:
            if id != expected:
                rows = self.recorder.scan(STREAM, gt=id - 1, first=USUAL_FACTS)
            first = list(islice(rows, 1))
            header = self._expect(id, RevisionOpened, first)
            yield self.assemble(first[0], header, rows)
            expected = id + 1 + header.facts

    def lineage(self, revision: int) -> Iterator[Revision]:
        """A revision and all before it, oldest first, in one checked pass over the whole log."""
        rows, parent = self.rows(), 0
        turns = ((row.version, self.codec.decode(row)) for row in self._select(*TURNS))
        for stretch in stretches(revision, turns):
            for row in rows:
                if row.version < stretch.start:
                    continue
                header = self.codec.decode(row)
                if not isinstance(header, RevisionOpened) or header.parent != parent:
                    raise Damaged(row.version, "it doesn't follow the ruling before it")
                yield self.assemble(row, header, rows)
                parent = row.version
                if parent >= stretch.stop - 1:
                    break
        deque(rows, maxlen=0)  # The chain is checked to its end.
        if parent != revision:
            raise Damaged(revision, "it is missing or out of place")

    def _select(self, *topics: str) -> Iterator[Row]:
        start = 1
        while batch := self.notification_log.select(start, BATCH, topics=topics):
            yield from map(row_of, batch)
            start = batch[-1].id + 1

    def _expect(self, version: int, cls: type[E], rows: Sequence[Row]) -> E:
        """The event in the first row, which another event says is of this version and class."""
        event = self.codec.decode(rows[0]) if rows and rows[0].version == version else None
        if not isinstance(event, cls):
            raise Damaged(version, "it is missing or out of place")
        return event

    def assemble(self, row: Row, header: RevisionOpened, following: Iterator[Row]) -> Revision:
        """A revision from its opening row, taking its facts from the rows that follow."""
        rows, last = islice(following, header.facts), row.version + header.facts
        facts = tuple(self.codec.decode(each) for each in rows if each.version <= last)
        if len(facts) < header.facts:
            raise Damaged(row.version + len(facts) + 1, f"ruling #{header.number} is cut short")
        return Revision(row.version, header, facts, row.session)
