"""The lines typed at the prompt. They hold secrets, so they are kept with the user."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import typer
from prompt_toolkit.history import FileHistory


class PrivateHistory(FileHistory):
    """A file for each campaign. If it can't be used, the history lasts only until `play` ends."""

    def __init__(self, location: str) -> None:
        identity = location if "://" in location else str(Path(location).resolve())
        name = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:16]
        self._path = Path(typer.get_app_dir("scarbook", roaming=False), "history", name)
        super().__init__(self._path)

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return ()

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            super().store_string(string)
