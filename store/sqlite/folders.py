"""What Scarbook does in the folder that holds a campaign."""

import datetime
import glob
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from scarbook.domain.errors import Way

COMPANIONS = ("-wal", "-shm", "-journal")
"""What SQLite adds to a file's name, for the files that it keeps beside it."""
BEFORE_RESTORE = "before-restore"
_PATIENCE_SECONDS = 5


@contextmanager
def folder_lock(file: Path) -> Iterator[None]:
    """Take turns at opening, committing, closing and renaming. `file` is no symbolic link.

    SQLite's locks go with a file, and its companions go with a name. Once a name has passed from
    one file to another, only a lock on the folder keeps their users apart. Windows needs none,
    as it renames no open file. Where it can't be had, SQLite's own locks still hold.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                folder = os.open(file.parent, os.O_RDONLY)
                stack.callback(os.close, folder)
                deadline = time.monotonic() + _PATIENCE_SECONDS
                while time.monotonic() < deadline:
                    with suppress(BlockingIOError):
                        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        # Closing would not release it from a child that was forked meanwhile.
                        stack.callback(fcntl.flock, folder, fcntl.LOCK_UN)
                        break
                    time.sleep(0.001)
        yield


def dated(file: Path, reason: str) -> Path:
    """A free name beside a file, which is not taken for a second campaign in the folder."""
    first = f"{file}.{reason}-{datetime.datetime.now():%Y-%m-%d-%H%M%S}"
    names = (first if number == 1 else f"{first}-{number}" for number in count(1))
    return next(
        Path(name)
        for name in names
        if not any(os.path.lexists(name + end) for end in ("", *COMPANIONS))
    )


def how_to_bring_back(folder: Path, name: str | None = None) -> list[Way]:
    """For a GM whose campaign is not there. One that `restore` has set aside may be."""
    pattern = f"{glob.escape(name) if name else '*.scarbook'}.{BEFORE_RESTORE}-*"
    ways = [Way("If it has been lost, to be offered its latest backup", "restore")]
    with suppress(OSError, ValueError):
        aside = max(path for path in folder.glob(pattern) if not path.name.endswith(COMPANIONS))
        place = str(aside).rpartition(f".{BEFORE_RESTORE}-")[0]
        purpose = "To bring back the file that an earlier restore set aside"
        ways.append(Way(purpose, "restore", aside, campaign=place))
    return ways


def sync_folder(folder: Path) -> None:
    """Make a change of names durable."""
    with suppress(OSError):  # Windows can't open a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
