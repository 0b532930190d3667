"""Snapshots of the aggregate, so that opening a campaign reads only its last few events."""

from dataclasses import dataclass
from typing import Any, cast

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from scarbook.domain.history.revisions import History

TOPIC = "snapshot.history.1"
"""Raise the number when `History` changes. A snapshot under another topic is passed over."""


@dataclass(frozen=True)
class Snapshot:
    originator_id: str
    originator_version: int
    state: History

    @classmethod
    def take(cls, aggregate: Any) -> "Snapshot":
        return cls(aggregate.id, aggregate.version, aggregate)


class SnapshotMapper(Mapper[str]):
    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: DomainEventProtocol[str]) -> StoredEvent:
        history = cast(Snapshot, domain_event).state
        return StoredEvent(history.id, history.version, TOPIC, history.model_dump_json().encode())

    def to_domain_event(self, stored_event: StoredEvent) -> Snapshot:
        return Snapshot.take(History.model_validate_json(stored_event.state))
