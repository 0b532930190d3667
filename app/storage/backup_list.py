"""Finding the automatic backups, also those of a campaign that is gone."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from scarbook.app.storage.automatic_backups import PLACE, backups_in, day_of, home, place_number
from scarbook.app.storage.open import opened
from scarbook.app.storage.restore import Extent, extent_of
from scarbook.domain.errors import Refusal


@dataclass(frozen=True)
class AutomaticBackup:
    path: str
    date: str
    bytes: int
    holds: Extent | None
    """None if it can't be read."""


def all_backups() -> list[AutomaticBackup]:
    return _listed(home().glob("*"))


def backups_of(location: str) -> list[AutomaticBackup]:
    """Those of the campaign that is there, wherever it has been, and of any that was there."""
    folders = set(home().glob(f"*-{place_number(location)}"))
    with suppress(Refusal), opened(location) as storage:
        folders.update(home().glob(f"*-{storage.origin.hash[:8]}-*"))
        folders.update(home().glob(f"*-{place_number(storage.database.label)}"))
    return _listed(folders)


def latest_of(backups: Iterable[AutomaticBackup]) -> AutomaticBackup | None:
    """The first in a list that can be read."""
    return next((each for each in backups if each.holds), None)


def lost_campaigns() -> list[str]:
    """The files that have backups and are gone from this folder or below it, latest first."""
    folders = (folder for folder in home().glob("*") if backups_in(folder))
    latest_first = sorted(folders, key=lambda f: backups_in(f)[0].stat().st_mtime, reverse=True)
    return list(dict.fromkeys(filter(None, map(lost_from, latest_first))))


def lost_from(folder: Path) -> str | None:
    """The file that a folder of backups is of, if it is gone from this folder or below it."""
    with suppress(OSError, ValueError):
        place = Path(os.fsdecode((folder / PLACE).read_bytes())).relative_to(Path().resolve())
        return None if os.path.lexists(place) else str(place)
    return None


def _listed(folders: Iterable[Path]) -> list[AutomaticBackup]:
    """Latest first."""
    found = (
        AutomaticBackup(str(path), day_of(path), path.stat().st_size, _extent(path))
        for folder in folders
        for path in backups_in(folder)
    )
    return sorted(
        found,
        key=lambda each: (each.date, each.holds.changed_at if each.holds else ""),
        reverse=True,
    )


def _extent(path: Path) -> Extent | None:
    with suppress(Refusal), opened(path) as storage:
        return extent_of(storage)
    return None
