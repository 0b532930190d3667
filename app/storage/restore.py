"""Putting a backup in a campaign's place."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from scarbook.app.storage.open import Storage, opened
from scarbook.app.storage.transaction import Progress
from scarbook.app.storage.transfer import copy_into
from scarbook.domain.errors import Refusal
from scarbook.store.errors import Harmed
from scarbook.store.locations import Location, path_of
from scarbook.store.log.application import STREAM
from scarbook.store.log.chain import Tip
from scarbook.store.sqlite.drafts import Replacement
from scarbook.store.urls import is_url


@dataclass(frozen=True)
class Extent:
    """How far one copy of a campaign goes."""

    campaign: str
    events: int
    head: str
    last_ruling: int
    changed_at: str


@dataclass(frozen=True)
class Restoration:
    location: str
    restored: Extent
    replaced: Extent | None
    """None if no file was there, or one that can't be read."""
    same_campaign: bool | None
    set_aside: str | None = None
    """What the replaced file is now called."""


def extent_of(storage: Storage) -> Extent:
    with storage.unchecked(write=False) as work:
        (last,) = work.log.recorder.rows(STREAM, desc=True, limit=1)
        history = work.history
        return Extent(history.name, *work.tip, history.last_ruling, last.recorded_at)


def restore(
    backup: Location,
    place: Callable[[str], Location],
    confirm: Callable[[Restoration], bool] | None,
    progress: Progress | None,
) -> Restoration:
    try:
        with opened(backup) as source:
            extent = extent_of(source)
            path = _file_at(place(extent.campaign), backup)
            replacement = Replacement(path)
            with replacement.draft() as draft:
                copy_into(draft, source, Tip(extent.events, extent.head), progress)
                plan = Restoration(str(path), extent, *_present(path, source))
                if path.exists() and confirm and not confirm(plan):
                    raise Refusal("Nothing was restored.", code="stopped")
    except Harmed as fault:
        raise Refusal(
            f"That backup is not sound. {fault.reason} Nothing was restored. Choose another.",
            code="bad_file",
        ) from fault
    return replace(plan, set_aside=replacement.set_aside)


def _file_at(location: Location, backup: Location) -> Path:
    if is_url(location):
        raise Refusal(
            "`restore` replaces a file, and never a campaign in PostgreSQL. Bring the backup in "
            "under a new name: `scarbook -c BACKUP export log | scarbook -c URL import log -`.",
            code="usage",
        )
    path = path_of(location)
    if path.exists() and not is_url(backup) and path.samefile(path_of(backup)):
        raise Refusal(
            f"{path} is the campaign itself. Name a backup, which `restore` alone lists, or "
            "name another place with -c.",
            code="usage",
        )
    return path


def _present(path: Path, source: Storage) -> tuple[Extent | None, bool | None]:
    with suppress(Refusal), opened(path) as storage:
        return extent_of(storage), storage.origin == source.origin
    return None, None
