"""What can be restored, and where to."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from scarbook.app.local.folder import campaign_in_folder
from scarbook.app.storage import backup_list
from scarbook.app.storage.backup_list import AutomaticBackup, backups_of
from scarbook.app.storage.open import opened
from scarbook.domain.errors import Refusal, Way
from scarbook.store.urls import is_url, path_of


@dataclass(frozen=True)
class Prospects:
    place: str | None
    """Where the campaign is, or was."""
    backups: list[AutomaticBackup]
    """Its automatic backups. For a lost campaign that has none, everyone's."""
    offered: AutomaticBackup | None
    """Its latest sound one, if it is a file that is gone or can't be opened."""
    others_lost: list[str]
    """The other campaigns that are gone from this folder."""


def prospects(named: str | None) -> Prospects:
    """For the campaign that was named, or else this folder's, or else the last to be lost."""
    lost = [] if named else backup_list.lost_campaigns()
    place = named or next(iter(lost), None)
    with suppress(Refusal):
        place = named or campaign_in_folder() or place
    own = backups_of(place) if place else []
    opens = place is not None and _opens(place)
    return Prospects(
        place,
        backups=own if own or opens else backup_list.all_backups(),
        offered=None if opens or is_url(place or "") else backup_list.latest_of(own),
        # Its backups are among our own if it is this campaign, perhaps under an earlier name.
        others_lost=[each for each in lost if not any(b in own for b in backups_of(each))],
    )


def backup_and_place(typed: str, named: str | None) -> tuple[Path, str | None]:
    """A backup's file, and the campaign that it is to replace, if that can be told."""
    if not (path := path_of(typed)).is_file():
        listing = Way("To list the automatic ones", "restore")
        raise Refusal(f"There is no backup at {typed}.", listing, code="bad_file")
    return path, named or campaign_in_folder(but=path) or backup_list.lost_from(path.parent)


def _opens(place: str) -> bool:
    with suppress(Refusal), opened(place):
        return True
    return False
