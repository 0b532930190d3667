"""Between models and stored bytes, through a closed registry of stable topics."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar, cast

from eventsourcing.domain import DomainEventProtocol
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent

from scarbook.domain.decider.messages import MESSAGES, Command, Event, Message
from scarbook.domain.game import SYSTEMS, load_game
from scarbook.domain.history.revisions import StoredCommand
from scarbook.store.errors import Damaged, TooNew, Unknown
from scarbook.store.log.chain import Row
from scarbook.store.log.recorder import StoredRow, row_of
from scarbook.store.log.upcasters import upcast

M = TypeVar("M", bound=Message)


@dataclass(frozen=True, slots=True)
class Envelope:
    """An event in its envelope: what eventsourcing calls a domain event."""

    originator_id: str
    originator_version: int
    event: Event
    recorded_at: str
    ruling: int | None = None
    session: int | None = None


def is_installed(message: object) -> bool:
    """Whether any Scarbook could read this back. A subclass may add methods, and nothing else."""
    home = MESSAGES.get(getattr(message, "topic", ""))
    return (
        home is not None
        and home.__module__.startswith("scarbook.domain.")
        and isinstance(message, home)
        and (type(message) is home or _shape(type(message)) == _shape(home))
    )


def _shape(cls: type[Message]) -> object:
    return cls.version, repr(cls.model_fields)


def _class_for(topic: str, version: int, kind: type[M]) -> type[M]:
    if topic not in MESSAGES:
        # A topic is never imported as a path. Only a known game is loaded, by its own name.
        for system in SYSTEMS:
            load_game(system)
    cls = MESSAGES.get(topic)
    if cls is None or not issubclass(cls, kind):
        raise Unknown(f"an unknown {kind.__name__.lower()}, {topic}")
    if version > cls.version:
        raise TooNew(f"{topic} version {version}, and this one reads up to {cls.version}")
    return cls


def decode(row: Row) -> Event:
    try:
        return _reader(row.topic, row.topic_version)(row.state)
    except (ValueError, KeyError) as error:
        raise Damaged(row.version, f"it is not a valid {row.topic}") from error


@lru_cache(maxsize=1024)
def _reader(topic: str, version: int) -> Callable[[bytes], Event]:
    """What validates one version of one event. A replay asks this a million times."""
    cls = _class_for(topic, version, Event)
    if version == cls.version:
        cls.model_rebuild()  # Building is deferred until a model is first needed.
        return cls.__pydantic_validator__.validate_json
    return lambda state: cls.model_validate(upcast(topic, json.loads(state), version, cls.version))


def encode_command(command: Command) -> StoredCommand:
    fields = command.model_dump(mode="json", exclude_defaults=True)
    return StoredCommand(topic=command.topic, version=command.version, fields=fields)


def decode_command(stored: StoredCommand) -> Command:
    cls = _class_for(stored.topic, stored.version, Command)
    return cls.model_validate(upcast(stored.topic, stored.fields, stored.version, cls.version))


class EnvelopeMapper(Mapper[str]):
    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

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
        return StoredRow.of(entry.originator_id, row)

    def to_domain_event(self, stored_event: StoredEvent) -> Envelope:
        row = row_of(stored_event)
        stream = str(stored_event.originator_id)
        return Envelope(stream, row.version, decode(row), row.recorded_at, row.ruling, row.session)
