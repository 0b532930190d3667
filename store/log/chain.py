"""The hash chain. It covers the stored bytes, so it never depends on how a model is dumped."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from scarbook.store.errors import Damaged


class Row(NamedTuple):
    """One event as it is stored."""

    version: int
    topic: str
    topic_version: int
    ruling: int | None
    session: int | None
    recorded_at: str
    state: bytes
    hash: str = ""


class Tip(NamedTuple):
    """The end of a chain. An empty one has version 0."""

    version: int = 0
    hash: str = ""


EMPTY = Tip()


def link(previous: str, row: Row) -> str:
    """The hash of a row that follows the one whose hash is `previous`."""
    version, topic, topic_version, ruling, session, recorded_at, state, _ = row
    envelope = (
        f"{previous}\n{version}\n{topic}\n{topic_version}\n"
        f"{'' if ruling is None else ruling}\n{'' if session is None else session}\n{recorded_at}\n"
    )
    return sha256(envelope.encode() + state).hexdigest()


def checked(rows: Iterable[Row], after: Tip = EMPTY) -> Iterator[Row]:
    """Pass on the rows that follow a tip, and stop at the first that is not as it was written."""
    previous = after.hash
    for version, row in enumerate(rows, start=after.version + 1):
        if row.version != version:
            raise Damaged(version, "it is missing or out of place")
        if row.hash != link(previous, row):
            raise Damaged(version, "it doesn't match its hash, so it was changed or moved")
        previous = row.hash
        yield row
