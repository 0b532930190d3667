"""New files. Each is built under a hidden name, and gets its own only once it is whole."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import cast

from sqlalchemy.exc import DBAPIError

from scarbook.domain.errors import Refusal
from scarbook.store.errors import Unavailable
from scarbook.store.sqlite.connection import SqliteConnection
from scarbook.store.sqlite.database import SqliteDatabase
from scarbook.store.sqlite.folders import (
    BEFORE_RESTORE,
    COMPANIONS,
    dated,
    folder_lock,
    sync_folder,
)
from scarbook.store.sqlite.wal import Wal, stamp

DRAFT = ".scarbook-draft"
TRIES_WHILE_IN_USE = 100


@contextmanager
def creating_file(path: Path) -> Iterator[SqliteDatabase]:
    """It never overwrites."""
    if os.path.lexists(path):
        raise _taken(path)
    if not Wal(path).is_empty:
        raise Refusal(
            f"{path}-wal holds the last rulings of a campaign that had this name. "
            "Move it to that campaign's side or delete it, or choose another name.",
            code="exists",
        )
    with _drafting(path, lambda draft: _name(draft, path)) as database:
        yield database


class Replacement:
    """A new file in the place of one that is kept, with its companions, under a dated name."""

    def __init__(self, path: Path) -> None:
        if path.is_dir():
            raise Refusal(
                f"{path} is a folder, not a campaign. Name the .scarbook file in it.",
                code="no_campaign",
            )
        # A link to the campaign must lead to the new file.
        self._path = Path(os.path.realpath(path)) if path.is_symlink() else path
        self.set_aside: str | None = None
        """What the earlier file is now called, if there was one."""

    def draft(self) -> AbstractContextManager[SqliteDatabase]:
        return _drafting(self._path, self._swap)

    def _swap(self, draft: Path) -> None:
        """The old file gets a second name, and then loses its first in one step.

        So a kill never leaves the name without a campaign. At worst it leaves the old -wal beside
        the new file, where it is known for a stray.
        """
        with folder_lock(self._path):
            aside = dated(self._path, BEFORE_RESTORE)
            try:
                _once_not_in_use(self._path, lambda: self._replace(draft, aside))
            except (OSError, Refusal):
                with suppress(OSError):
                    aside.unlink()
                raise
            for end in COMPANIONS:
                with suppress(FileNotFoundError):
                    Path(f"{self._path}{end}").rename(f"{aside}{end}")
            sync_folder(self._path.parent)
            self.set_aside = str(aside) if aside.exists() else None

    def _replace(self, draft: Path, aside: Path) -> None:
        if self._path.exists():
            _keep(self._path, aside)
            with suppress(OSError):  # A memory stick has no modes.
                draft.chmod(self._path.stat().st_mode | 0o600)
        draft.replace(self._path)


def _keep(path: Path, aside: Path) -> None:
    """Give a file a second name durably. An earlier try may have done so."""
    try:
        aside.hardlink_to(path)
    except OSError:  # A file system without hard links, such as a memory stick's.
        with suppress(shutil.SameFileError), shutil.copyfile(path, aside).open("rb+") as copy:
            os.fsync(copy.fileno())
    sync_folder(path.parent)


def _once_not_in_use(path: Path, action: Callable[[], None]) -> None:
    """Windows replaces no file that is open, as `serve` or a virus scanner has it at times."""
    for _ in range(TRIES_WHILE_IN_USE):
        with suppress(PermissionError):
            return action()
        time.sleep(0.05)
    raise Unavailable(
        f"{path} is in use by another program, or may not be replaced, so it is left as it is. "
        "Close whatever has it open, and try again."
    )


@contextmanager
def _drafting(path: Path, finish: Callable[[Path], None]) -> Iterator[SqliteDatabase]:
    draft = path.parent / f".{os.urandom(6).hex()}{DRAFT}"
    database = SqliteDatabase(draft, str(path))
    try:
        with _making(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.touch()
        yield database
        with database.transaction(write=True) as connection:
            stamp(cast(SqliteConnection, connection.connection.driver_connection))
        # A draft has no WAL until now, so no commit can be left behind under the draft's name.
        with database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        with _making(path):
            finish(draft)
    except DBAPIError as error:
        raise database.explain(error) from error
    finally:
        for suffix in ("", *COMPANIONS):
            with suppress(OSError):
                Path(f"{draft}{suffix}").unlink()


@contextmanager
def _making(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(
            f"{path} can't be made: {error.strerror or error}. "
            "Choose a folder that you can write to, on a disk with room."
        ) from error


def _name(draft: Path, path: Path) -> None:
    """Give a draft its name durably, unless that is taken."""
    try:
        try:
            path.hardlink_to(draft)
        except OSError:  # A file system without hard links, such as a memory stick's.
            path.touch(exist_ok=False)
            draft.replace(path)
    except FileExistsError:
        raise _taken(path) from None
    sync_folder(path.parent)


def _taken(path: Path) -> Refusal:
    return Refusal(
        f"{path} already exists, and is left as it is. Choose another name or folder.",
        code="exists",
    )
