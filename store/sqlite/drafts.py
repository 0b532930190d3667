"""New files. Each is built under a hidden name, and gets its own only once it is whole."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

from sqlalchemy.exc import DBAPIError

from scarbook.domain.errors import Refusal
from scarbook.store.errors import Unavailable
from scarbook.store.sqlite.connection import SqliteConnection
from scarbook.store.sqlite.database import SqliteDatabase
from scarbook.store.sqlite.folders import COMPANIONS, dated, folder_lock, sync_folder
from scarbook.store.sqlite.wal import Wal, stamp

DRAFT = ".scarbook-draft"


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

    @contextmanager
    def draft(self) -> Iterator[SqliteDatabase]:
        with _drafting(self._path, self._swap) as database:
            yield database

    def _swap(self, draft: Path) -> None:
        with folder_lock(self._path):
            aside = dated(self._path, "before-restore")
            for end in ("", *COMPANIONS):
                with suppress(FileNotFoundError):
                    Path(f"{self._path}{end}").rename(f"{aside}{end}")
            if aside.exists():
                self.set_aside = str(aside)
                with suppress(OSError):  # A memory stick has no modes.
                    draft.chmod(aside.stat().st_mode | 0o600)
            _name(draft, self._path)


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
