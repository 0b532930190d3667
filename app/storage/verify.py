"""Checking a whole campaign. It reports what it finds, and mends nothing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scarbook.app.games import codec_of
from scarbook.app.storage.open import Storage
from scarbook.app.storage.projection_check import check_end, differing_tables, snapshot_is_sound
from scarbook.app.storage.transaction import Progress, Transaction
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.text.english import listed, quoted
from scarbook.store.errors import RESTORE, Damaged, Harmed
from scarbook.store.log.application import STREAM
from scarbook.store.log.chain import Row
from scarbook.store.log.inspection import Inspection
from scarbook.store.sqlite.database import check_file

SHORTEST_HEAD = 8


@dataclass(frozen=True)
class Verdict:
    """What `verify` found. `head` and `events` are as far as the log is sound."""

    ok: bool
    head: str | None
    events: int
    first_bad_event: int | None = None
    """None if the fault is not in any one event."""
    problem: str | None = None
    """The fault and the way out, for the GM."""

    @classmethod
    def failed(cls, fault: Refusal, head: str | None = None, events: int = 0) -> "Verdict":
        event = fault.version if isinstance(fault, Damaged) else None
        return cls(False, head, events, event, str(fault))


def verify(storage: Storage, head: str | None, progress: Progress | None) -> Verdict:
    wanted = None if head is None else _as_hash(head)
    seen = Inspection(codec_of)
    try:
        with storage.unchecked(write=False) as work:
            _check_log(work, seen, wanted, stage(progress, 0, 2))
            check_file(storage.database)
            _check_derived(work, seen, stage(progress, 1, 2))
    except Harmed as fault:
        return Verdict.failed(fault, seen.whole.hash or None, seen.whole.version)
    return Verdict(True, seen.whole.hash, seen.whole.version)


def _as_hash(typed: str) -> str:
    digits = typed.strip(" \t\r\n`.…").lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_HEAD},64}}", digits):
        raise Refusal(
            f"{quoted(typed)} is not a head hash. Copy one from a recap or from `verify`: "
            f"all 64 of its digits and letters, or at least the first {SHORTEST_HEAD}.",
            code="usage",
        )
    return digits


def _check_log(
    work: Transaction, seen: Inspection, wanted: str | None, progress: Progress | None
) -> None:
    for row in seen.sound(watched(work.log.recorder.scan(STREAM), work.tip.version, progress)):
        if wanted and row.hash.startswith(wanted):
            wanted = None
    check_end(work, seen.whole)
    if wanted:
        raise Harmed(
            f"No event has the hash {wanted}. If that came from this campaign, the log has since "
            "been cut short or rewritten",
            RESTORE,
            advice="Check the hash.",
        )


def _check_derived(work: Transaction, seen: Inspection, progress: Progress | None) -> None:
    wrong = [] if snapshot_is_sound(work, seen.history) else ["snapshots"]
    if wrong := wrong + differing_tables(work, seen.history, progress):
        raise Harmed(
            f"The log is sound, but a fresh replay of it differs from what is stored in "
            f"{listed(wrong)}",
            Way("To make those tables again", "rebuild"),
        )


def watched(rows: Iterable[Row], total: int, progress: Progress | None) -> Iterator[Row]:
    for count, row in enumerate(rows):
        if progress and count % 2000 == 0:
            progress(count, total)
        yield row


def stage(progress: Progress | None, index: int, stages: int) -> Progress | None:
    """Progress through one of several equal parts of some work."""
    if progress is None:
        return None
    return lambda done, total: progress((index * total + done) // stages, total)
