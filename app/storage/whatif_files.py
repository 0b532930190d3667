"""A what-if's private copy of a campaign, in the user's data folder. Each GM has at most one."""

import hashlib
from pathlib import Path

import platformdirs

from scarbook.app.storage.automatic_backups import short_name
from scarbook.app.storage.open import Storage
from scarbook.app.storage.transfer import private_copy
from scarbook.domain.errors import Refusal
from scarbook.store.locations import open_database
from scarbook.store.sqlite.private_copy import claim


class PrivateCopy:
    """If it is closed and not discarded, it is there to go back to."""

    def __init__(self, real: Storage, gm: str) -> None:
        self.path = _path_for(real, gm)
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds secrets.
        if not (lock := claim(_lock_of(self.path))):
            raise Refusal("You have a what-if open elsewhere. Keep or discard it there first.")
        self._lock = lock
        self.resumed = self.path.exists()
        """Whether it is one that was left open before."""
        try:
            if not self.resumed:
                private_copy(real, self.path)
            self.storage = Storage(open_database(self.path, real.database.notify))
        except BaseException:
            lock.close()
            raise

    def close(self, *, discard: bool = False) -> None:
        self.storage.database.close()
        for each in self.path.parent.glob(f"{self.path.name}*") if discard else ():
            each.unlink()
        self._lock.close()


def is_whatif(location: str) -> bool:
    try:
        return Path(location).parent == _folder()
    except RuntimeError:  # A user with no home has none.
        return False


def is_waiting(real: Storage, gm: str) -> bool:
    """Whether one was left open, by a crash or by leaving, and no one is in it."""
    try:
        path = _path_for(real, gm)
        if not path.exists() or not (lock := claim(_lock_of(path))):
            return False
    except (OSError, RuntimeError):  # The second is for a user with no home.
        return False
    lock.close()
    return True


def _path_for(real: Storage, gm: str) -> Path:
    return _folder() / f"{short_name(real)}-{hashlib.sha256(gm.encode()).hexdigest()[:8]}.scarbook"


def _folder() -> Path:
    return platformdirs.user_data_path("scarbook", appauthor=False) / "what-ifs"


def _lock_of(path: Path) -> Path:
    return path.parent / f".{path.stem}.lock"
