"""A what-if: a private copy in the user's data folder, which `keep` merges back."""

from __future__ import annotations

import hashlib
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from scarbook.app.history.merging import IN_THE_PAST, Merging
from scarbook.app.history.previews import Amendment
from scarbook.app.storage.automatic_backups import short_name
from scarbook.app.storage.transfer import private_copy
from scarbook.domain.decider.dice import Ask
from scarbook.domain.errors import Refusal
from scarbook.store.sqlite.private_copy import claim

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign


class WhatIf:
    """Play in its `campaign`. If it is closed and not discarded, it is there to go back to."""

    def __init__(self, real: Campaign, at: int | None) -> None:
        storage, self._real = real._gms_storage, real
        self._path = path_for(real)
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds secrets.
        if not (lock := claim(_lock_of(self._path))):
            raise Refusal("You have a what-if open elsewhere. `keep` or `discard` it there first.")
        self._lock = lock
        self.resumed = self._path.exists()
        """Whether it is one that was left open before."""
        try:
            if at is not None:
                if self.resumed:
                    raise Refusal(
                        "A what-if was left open. `keep` or `discard` it first.", code="exists"
                    )
                with storage.reading() as work:
                    work.standing(at)
            if not self.resumed:
                private_copy(storage, self._path)
            self.campaign = real.open(self._path, gm=real.gm, notify=storage.database.notify)
            if at is not None:
                taken = {each.name for each in self.campaign.branches()}
                self.campaign.branch(
                    next(n for k in count(1) if (n := f"{IN_THE_PAST} {k}") not in taken), at=at
                )
        except BaseException:
            lock.close()
            raise

    def keep(self, *, mend: bool = False, ask: Ask | None = None) -> Amendment:
        """Preview merging it into the real campaign. Commit that there, and then `discard`."""
        merging = Merging(self._real._gms_storage, self._path, None, whatif=True)
        return self._real._preview(merging, mend, ask, None)

    def close(self) -> None:
        self.campaign.close()
        self._lock.close()

    def discard(self) -> None:
        self.campaign.close()
        for each in self._path.parent.glob(f"{self._path.name}*"):
            each.unlink()
        self._lock.close()


def path_for(campaign: Campaign) -> Path:
    """Each GM has one, for each campaign."""
    gm = hashlib.sha256(campaign.gm.encode()).hexdigest()[:8]
    return _folder() / f"{short_name(campaign._storage)}-{gm}.scarbook"


def is_whatif(location: str) -> bool:
    """Whether a campaign is a what-if's private copy."""
    try:
        return Path(location).parent == _folder()
    except RuntimeError:  # A user with no home has none.
        return False


def _folder() -> Path:
    return platformdirs.user_data_path("scarbook", appauthor=False) / "what-ifs"


def is_waiting(campaign: Campaign) -> bool:
    """Whether one was left open, by a crash or by leaving, and no one is in it."""
    try:
        path = path_for(campaign)
        if not path.exists() or not (lock := claim(_lock_of(path))):
            return False
    except (OSError, RuntimeError):  # The second is for a user with no home.
        return False
    lock.close()
    return True


def _lock_of(path: Path) -> Path:
    return path.parent / f".{path.stem}.lock"
