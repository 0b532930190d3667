"""Carrying a whole log out of a campaign, and into a new one: export, import and backup."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from scarbook.app.games import codec_of
from scarbook.app.storage.open import Storage, check_is_campaign
from scarbook.app.storage.projection_check import INCOHERENT, REWRITTEN, check_end
from scarbook.app.storage.transaction import Progress
from scarbook.app.storage.verify import Verdict, stage, verify, watched
from scarbook.domain.errors import Refusal
from scarbook.domain.text.decoding import chunks_of, open_text
from scarbook.store.database import Database
from scarbook.store.errors import INIT, RESTORE, Damaged, Harmed
from scarbook.store.locations import Location, creating_database, place_for
from scarbook.store.log.application import STREAM
from scarbook.store.log.chain import Row, Tip, checked
from scarbook.store.log.inspection import Inspection
from scarbook.store.log.json_lines import LogReader, write_lines
from scarbook.store.log.recorder import ChainRecorder
from scarbook.store.log.schema import create_log
from scarbook.store.sqlite.database import SqliteDatabase
from scarbook.store.sqlite.private_copy import copy_pages
from scarbook.store.sqlite.salvage import surviving_rows

_REPLACED = "The campaign was replaced by another copy while it was being read. Try again."


@dataclass(frozen=True)
class ExportedLog:
    """A checked log. Iterate over it, while the campaign is open, for its lines with their ends."""

    events: int
    head: str
    _rows: Callable[[], Iterator[Row]] = field(repr=False)
    _progress: Progress | None = field(repr=False)

    def __iter__(self) -> Iterator[str]:
        rows = watched(self._same_rows(), self.events, self._progress)
        return write_lines(Tip(self.events, self.head), rows)

    def _same_rows(self) -> Iterator[Row]:
        row = None
        for row in checked(islice(self._rows(), self.events)):
            yield row
        if row is None or row.hash != self.head:
            raise Refusal(_REPLACED, code="unavailable")


def export_log(storage: Storage, progress: Progress | None) -> ExportedLog:
    """The log only grows, so the rows that are written later are the ones checked now."""
    tip = storage.tip()
    deque(_sound_rows(storage, tip, stage(progress, 0, 2)), maxlen=0)
    return ExportedLog(*tip, lambda: storage.log.recorder.scan(STREAM), stage(progress, 1, 2))


def _sound_rows(storage: Storage, tip: Tip, progress: Progress | None) -> Iterator[Row]:
    """The log as far as a tip. Each batch is a transaction, so no ruling waits for the rest."""

    def rows() -> Iterator[Row]:
        for row in watched(storage.log.recorder.scan(STREAM), tip.version, progress):
            yield row
            if row.hash == tip.hash:
                return

    seen = Inspection(codec_of)
    yield from seen.sound(rows())
    with storage.unchecked(write=False) as work:
        check_end(work, work.tip)
    if seen.whole != tip:
        raise Refusal(_REPLACED, code="unavailable")


def salvage_log(database: Database, progress: Progress | None) -> ExportedLog:
    """The longest run of whole rulings that can be had from the start of a log."""

    def queried() -> Iterator[Row]:
        with database.transaction(write=False) as connection:
            check_is_campaign(connection, database.label)
        return ChainRecorder(database).scan(STREAM)

    sources: list[Callable[[], Iterator[Row]]] = [queried]
    if isinstance(database, SqliteDatabase):
        sources.append(partial(surviving_rows, database.path))
    best, faults = None, []
    for source in sources:
        seen = Inspection(codec_of)
        try:
            deque(seen.sound(source()), maxlen=0)
        except Harmed as fault:
            faults.append(fault)
        if seen.whole.version > (best.events if best else 0):
            best = ExportedLog(*seen.whole, source, progress)
    if best is None:
        raise Refusal(
            f"{faults[0].reason} Nothing can be saved, since not even a first event is there. "
            "Check the path.",
            RESTORE,
            INIT,
            code="damaged",
        )
    return best


def import_log(
    log: BinaryIO | ExportedLog,
    encoding: str | None,
    place: Callable[[str], Location],
    progress: Progress | None,
) -> Location:
    """Make a campaign from an exported log, at the place chosen for its name."""
    seen = Inspection(codec_of)
    chunks = map(str.encode, log) if isinstance(log, ExportedLog) else chunks_of(log, 2**16)
    rows = _read(LogReader(open_text(chunks, encoding)), seen, stage(progress, 0, 2))
    first = next(rows)
    location = place_for(place(seen.history.name), seen.history.name)
    with creating_database(location) as database:
        try:
            _fill(database, chain([first], rows), stage(progress, 1, 2))
        except (Harmed, *INCOHERENT) as error:
            raise Refusal(
                f"{REWRITTEN}. Export it again, or use an older copy. Nothing was made.",
                code="bad_file",
            ) from error
    return location


def _read(reader: LogReader, seen: Inspection, progress: Progress | None) -> Iterator[Row]:
    try:
        tip = reader.heading()
        yield from seen.sound(watched(reader.rows(tip), tip.version, progress))
    except Refusal as fault:
        cause = str(fault).removesuffix(".")
        if isinstance(fault, Damaged):
            cause = f"event {fault.version} is damaged: {fault.problem}"
        way_out = "" if ". " in cause else " Export it again, or use an older copy."
        raise Refusal(
            f"The log is refused at line {reader.line}: {cause}.{way_out} Nothing was made.",
            code=fault.code if fault.code in ("too_new", "missing_game") else "bad_file",
        ) from fault


def backup(storage: Storage, location: Location, progress: Progress | None) -> Verdict:
    """Copy the log as it is now. The copy gets its name once it verifies."""
    with creating_database(location) as copy:
        return copy_into(copy, storage, storage.tip(), progress)


def copy_into(copy: Database, storage: Storage, tip: Tip, progress: Progress | None) -> Verdict:
    _fill(copy, _sound_rows(storage, tip, stage(progress, 0, 3)), stage(progress, 1, 3))
    verdict = verify(Storage(copy), tip.hash, stage(progress, 2, 3))
    if not verdict.ok:
        raise Refusal(
            f"The copy at {copy.label} did not read back as it was written, so it is not "
            "kept. Use another disk.",
            code="unavailable",
        )
    return verdict


def private_copy(storage: Storage, path: Path) -> None:
    """A copy to play in, which is made for speed and not verified."""
    if isinstance(storage.database, SqliteDatabase):
        copy_pages(storage.database, path)
    else:
        with creating_database(path) as copy:
            _fill(copy, _sound_rows(storage, storage.tip(), None), None)


def _fill(database: Database, rows: Iterable[Row], progress: Progress | None) -> None:
    with database.transaction(write=True):
        create_log(database)
        ChainRecorder(database).copy(STREAM, rows)
        Storage(database).rebuild(progress)
