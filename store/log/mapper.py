"""eventsourcing's mapper: between an event in its envelope and a row of the log."""

from dataclasses import dataclass
from typing import cast

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from scarbook.domain.decider.events import Event
from scarbook.store.log.chain import Row
from scarbook.store.log.codec import Codec
from scarbook.store.log.recorder import StoredRow, row_of

LARGE_EVENT = 10_000_000
"""In bytes. A smaller one fits a line of an exported log, whatever it holds."""


@dataclass(frozen=True, slots=True)
class Envelope:
    """An event in its envelope: what eventsourcing calls a domain event."""

    originator_id: str
    originator_version: int
    event: Event
    recorded_at: str
    ruling: int | None = None
    session: int | None = None


class EnvelopeMapper(Mapper[str]):
    def __init__(self, codec: Codec) -> None:
        super().__init__(JSONTranscoder())
        self._codec = codec

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        entry = cast(Envelope, domain_event)
        event = entry.event
        row = Row(
            entry.originator_version,
            event.topic,
            event.version,
            entry.ruling,
            entry.session,
            entry.recorded_at,
            event.model_dump_json(exclude_defaults=True).encode(),
        )
        if len(row.state) > LARGE_EVENT:
            from scarbook.store.log.json_lines import check_fits

            check_fits(row)
        return StoredRow.of(entry.originator_id, row)

    def to_domain_event(self, stored_event: StoredEvent) -> Envelope:
        row = row_of(stored_event)
        stream = str(stored_event.originator_id)
        return Envelope(
            stream, row.version, self._codec.decode(row), row.recorded_at, row.ruling, row.session
        )
