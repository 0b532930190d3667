"""Between models and stored bytes, by the stable topics of one campaign's messages."""

import json
from collections.abc import Iterable
from typing import TypeVar

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Message, messages_in
from scarbook.domain.history.revisions import StoredCommand
from scarbook.domain.shared.groups import Group
from scarbook.store.errors import Damaged, TooNew, Unknown
from scarbook.store.log.chain import Row
from scarbook.store.log.upcasters import upcast

M = TypeVar("M", bound=Message)


class Codec:
    """It knows the domain's messages, and those of a game. A topic is never imported as a path."""

    def __init__(self, messages: Iterable[type[Message]] = ()) -> None:
        self.classes = {cls.topic: cls for cls in (*messages_in("scarbook.domain"), *messages)}
        self._events = {t: cls for t, cls in self.classes.items() if issubclass(cls, Event)}
        self._commands = {t: cls for t, cls in self.classes.items() if issubclass(cls, Command)}

    def can_read(self, message: object) -> bool:
        """Whether this would be read back as it is. A subclass may add methods, and no more."""
        own = self.classes.get(getattr(message, "topic", ""))
        if own is None or not isinstance(message, own):
            return False
        return type(message) is own or _shape(type(message)) == _shape(own)

    def decode(self, row: Row) -> Event:
        cls = _class_for(row.topic, row.topic_version, self._events, "event")
        try:
            if row.topic_version == cls.version:
                return cls.model_validate_json(row.state)
            fields = upcast(row.topic, json.loads(row.state), row.topic_version, cls.version)
            return cls.model_validate(fields)
        except (ValueError, KeyError) as error:
            raise Damaged(row.version, f"it is not a valid {row.topic}") from error

    def decode_command(self, stored: StoredCommand) -> Command:
        cls = _class_for(stored.topic, stored.version, self._commands, "command")
        fields = upcast(stored.topic, stored.fields, stored.version, cls.version)
        if cls is Group:
            parts = map(StoredCommand.model_validate, fields["commands"])
            fields = {**fields, "commands": tuple(map(self.decode_command, parts))}
        return cls.model_validate(fields)


def encode_command(command: Command) -> StoredCommand:
    fields = command.model_dump(mode="json", exclude_defaults=True)
    if isinstance(command, Group):  # Each part has a topic and a version of its own.
        fields["commands"] = [encode_command(each).model_dump() for each in command.commands]
    return StoredCommand(topic=command.topic, version=command.version, fields=fields)


def _class_for(topic: str, version: int, known: dict[str, type[M]], kind: str) -> type[M]:
    if (cls := known.get(topic)) is None:
        raise Unknown(f"an unknown {kind}, {topic}")
    if version > cls.version:
        raise TooNew(f"{topic} version {version}, and this one reads up to {cls.version}")
    return cls


def _shape(cls: type[Message]) -> object:
    return cls.version, repr(cls.model_fields)
