"""A backup a day, in the user's data folder. A process of its own makes it, so no one waits.

    backups/marsh-1f0c22ab-9d41e07c/2026-03-14.scarbook

The two numbers stand for the campaign and for its place. So a copy that is played elsewhere
never pushes out the original's backups, and those of a campaign that has moved are still found.
"""

from __future__ import annotations

import datetime
import hashlib
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from scarbook.app.storage.open import Storage
from scarbook.domain.errors import Refusal
from scarbook.store.locations import Location, open_database, path_of
from scarbook.store.log.chain import Tip
from scarbook.store.sqlite.drafts import DRAFT
from scarbook.store.urls import is_url

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign

KEPT = 7
_NAMES = "????-??-??.scarbook"
_A_DAY = 24 * 60 * 60


@dataclass(frozen=True)
class AutomaticBackup:
    path: str
    date: str
    bytes: int


def _home() -> Path:
    return platformdirs.user_data_path("scarbook", appauthor=False) / "backups"


def _place(label: str) -> str:
    place = label if is_url(label) else os.path.realpath(path_of(label))
    return hashlib.sha256(os.fsencode(place)).hexdigest()[:8]


def short_name(storage: Storage) -> str:
    """For the files that belong to this campaign at this place."""
    words = "-".join(re.findall(r"[^\W_]+", storage.created.name.lower()))[:40] or "campaign"
    return f"{words}-{storage.origin.hash[:8]}-{_place(storage.database.label)}"


def listed_backups(location: Location | None) -> list[AutomaticBackup]:
    """Those of a campaign or its place, latest first. If it can't be told which, all there are."""
    patterns = ["*"]
    if location is not None:
        with suppress(Refusal), closing(open_database(location)) as database:
            patterns = [f"*-{Storage(database).origin.hash[:8]}-*", f"*-{_place(database.label)}"]
    paths = {path for each in patterns for path in _home().glob(f"{each}/{_NAMES}")}
    found = (AutomaticBackup(str(path), path.stem, path.stat().st_size) for path in paths)
    return sorted(found, key=lambda each: (each.date, each.path), reverse=True)


def start_backup(campaign: Campaign, location: Location) -> threading.Thread:
    """Begin today's backup, unless there is one. The thread ends with it, and tells of a failure.

    The backup goes on if this process ends first.
    """
    storage = campaign._storage

    def tell(cause: str) -> None:
        storage.database.notify(
            f"Today's automatic backup was not made. {cause} Play goes on; `backup` makes a copy."
        )

    def watch(process: subprocess.Popen[str] | None) -> None:
        if process:
            last_words = process.communicate()[1].strip().rpartition("\n")[2]
            if process.returncode:
                tell(last_words or "It was stopped.")

    process = None
    try:
        target = _home() / short_name(storage) / f"{datetime.date.today()}.scarbook"
        if not target.exists():
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds secrets.
            process = _spawn(location, target, storage.tip())
    except (OSError, RuntimeError, Refusal) as error:  # The second is for a user with no home.
        tell(f"{str(error).removesuffix('.')}.")
    watcher = threading.Thread(target=watch, args=[process], daemon=True)
    watcher.start()
    return watcher


def _spawn(location: Location, target: Path, tip: Tip) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", __name__, target, str(tip.version), tip.hash],
        # Other users can read a command line, and a URL may hold a password.
        env={**os.environ, "SCARBOOK_CAMPAIGN": os.fspath(location)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,  # Neither Ctrl-C nor a closed window is meant for it.
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def make_backup(location: Location, target: Path, tip: Tip) -> None:
    """Old ones go only once the new one has verified."""
    from scarbook.app.storage.transfer import backup

    for draft in target.parent.glob(f".*{DRAFT}*"):
        if time.time() - draft.stat().st_mtime > _A_DAY:
            draft.unlink(missing_ok=True)
    try:
        with closing(open_database(location)) as database:
            backup(Storage(database), target, None, tip)
    except Refusal:
        if not target.exists():  # Else another terminal was quicker.
            raise
    # Today's stays even if a wrong clock has dated others later.
    others = sorted(set(target.parent.glob(_NAMES)) - {target}, reverse=True)
    for old in others[KEPT - 1 :]:
        old.unlink(missing_ok=True)


if __name__ == "__main__":
    _, name, version, hash = sys.argv
    try:
        make_backup(os.environ["SCARBOOK_CAMPAIGN"], Path(name), Tip(int(version), hash))
    except (Refusal, OSError) as failure:
        sys.exit(f"{str(failure).removesuffix('.')}.")
