"""The automatic backups: a file a day in the user's data folder, which grows as play goes on.

    backups/marsh-1f0c22ab-9d41e07c/2026-03-14.scarbook

The two numbers stand for the campaign and for its place. So a copy that is played elsewhere
never pushes out the original's backups, and those of a campaign that has moved are still found.

A backup holds the log alone, so bringing it up to date costs no more than its new events. It is
only ever added to. If the campaign takes another course, as after `restore`, a second one is
begun beside it: 2026-03-14-2.scarbook.
"""

import datetime
import hashlib
import os
import re
import time
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path

import platformdirs

from scarbook.app.storage.open import Storage
from scarbook.domain.errors import Refusal
from scarbook.projections.sql import tables
from scarbook.store.database import Database
from scarbook.store.locations import creating_database, open_database, path_of
from scarbook.store.log.application import STREAM
from scarbook.store.log.chain import EMPTY, Tip, checked
from scarbook.store.log.recorder import ChainRecorder
from scarbook.store.log.schema import create_log
from scarbook.store.sqlite.drafts import DRAFT
from scarbook.store.urls import is_url

DAYS_KEPT = 7
PLACE = "place.txt"
"""Says where the campaign was, so that `restore` can put it back there."""
_NAME = re.compile(r"\d{4}-\d\d-\d\d(-\d+)?\.scarbook")
_A_DAY = 24 * 60 * 60


def home() -> Path:
    return platformdirs.user_data_path("scarbook", appauthor=False) / "backups"


def _place(label: str) -> bytes:
    return os.fsencode(label if is_url(label) else os.path.realpath(path_of(label)))


def place_number(label: str) -> str:
    return hashlib.sha256(_place(label)).hexdigest()[:8]


def short_name(storage: Storage) -> str:
    """For the files that belong to this campaign at this place."""
    words = "-".join(re.findall(r"[^\W_]+", storage.created.name.lower()))[:40] or "campaign"
    return f"{words}-{storage.origin.hash[:8]}-{place_number(storage.database.label)}"


def backups_in(folder: Path) -> list[Path]:
    """Latest day first. A file that the GM has renamed is theirs, and is left out."""
    found = (path for path in folder.glob("*.scarbook") if _NAME.fullmatch(path.name))
    return sorted(found, key=lambda path: path.stem, reverse=True)


def day_of(backup: Path) -> str:
    return backup.name[:10]


def today() -> str:
    return datetime.date.today().isoformat()


def back_up(storage: Storage, tip: Tip) -> None:
    """See to it that a backup holds the log as far as `tip`."""
    folder, day = home() / short_name(storage), today()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds secrets.
    if not (folder / PLACE).exists():
        (folder / PLACE).write_bytes(_place(storage.database.label))
    backups = backups_in(folder)
    for path in backups:
        # One that can't be used is passed over. A fault that is not its own is met again below.
        with suppress(Refusal), closing(open_database(path, lambda notice: None)) as backup:
            # So a day on which nothing happens pushes out no other.
            if ChainRecorder(backup).passes_through(STREAM, tip):
                return
            if day_of(path) == day and _extend(backup, storage, tip):
                return
    names = (folder / f"{day}{'' if n == 1 else f'-{n}'}.scarbook" for n in count(1))
    target = next(name for name in names if name not in backups)
    try:
        with creating_database(target) as backup, backup.transaction(write=True):
            create_log(backup)
            _extend(backup, storage, tip)
    except Refusal:
        if not target.is_file():
            raise
        back_up(storage, tip)  # Another terminal was quicker.
    _prune(folder, day)


def _extend(backup: Database, storage: Storage, tip: Tip) -> bool:
    """Add the events that a backup lacks, unless the campaign has taken another course."""
    recorder = ChainRecorder(backup)
    with backup.transaction(write=True) as connection:
        end = recorder.tip(STREAM) or EMPTY
        if end.version and not storage.log.passes_through(end):
            return False
        rows = storage.log.recorder.scan(STREAM, gt=end.version)
        recorder.copy(STREAM, checked(islice(rows, max(0, tip.version - end.version)), end))
        if not recorder.passes_through(STREAM, tip):
            raise Refusal("The campaign was replaced by another copy just then.")
        tables.metadata.drop_all(connection)  # Reading the backup with -c makes projections.
    return True


def _prune(folder: Path, day: str) -> None:
    backups = backups_in(folder)
    # Today's stay even if a wrong clock has dated others later.
    others = sorted({day_of(path) for path in backups} - {day}, reverse=True)
    for path in backups:
        if day_of(path) in others[DAYS_KEPT - 1 :]:
            for file in folder.glob(f"{path.name}*"):
                with suppress(OSError):  # Windows deletes no open file. It goes another day.
                    file.unlink()
    for draft in folder.glob(f".*{DRAFT}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _A_DAY:
                draft.unlink()
