"""When the automatic backup is brought up to date."""

import threading
from collections.abc import Set

from scarbook.app.storage import automatic_backups
from scarbook.app.storage.open import Storage
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.sessions import SessionEnded

SECONDS_AFTER_A_CHANGE = 1.0
"""By then the screens have been drawn."""
SECONDS_AFTER_TROUBLE = 60.0
SECONDS_BETWEEN_LOOKS = 30 * 60.0
"""For what is ruled by a program, or on another machine."""


class BackupKeeper:
    """Backs up at the end of a game session, just after any other change, and on closing.

    A failure is told once, as a notice, and never stops play.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._storage.after_commit = self._changed
        self._unsaved = False
        self._trouble: str | None = None
        self._due, self._closed = threading.Event(), threading.Event()
        self._backing_up, self._starting = threading.Lock(), threading.Lock()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Back up soon, in the background, whether or not anything is changed."""
        self._due.set()
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._follow, daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._due.set()
        if self._thread:
            self._thread.join()
            self.back_up()

    def _changed(self, topics: Set[str]) -> None:
        self._unsaved = True
        self.start()
        if SessionEnded.topic in topics:
            self.back_up()

    def _follow(self) -> None:
        while not self._closed.is_set():
            self._due.wait(SECONDS_BETWEEN_LOOKS)
            delay = SECONDS_AFTER_TROUBLE if self._trouble else SECONDS_AFTER_A_CHANGE
            if not self._closed.wait(delay):
                self._due.clear()
                self.back_up()

    def back_up(self) -> None:
        with self._backing_up:
            unsaved, self._unsaved = self._unsaved, False
            trouble = self._attempt(unsaved)
            if trouble and trouble != self._trouble:
                self._storage.database.notify(
                    f"The automatic backup was not made. {trouble} "
                    "Play can go on; `backup` makes a copy."
                )
            self._trouble = trouble
            if trouble:
                self._unsaved = True
                self._due.set()

    def _attempt(self, unsaved: bool) -> str | None:
        """Gives what went wrong."""
        try:
            tip = self._storage.tip()
        except (Refusal, OSError):  # Each command says why, so this matters only for what is lost.
            return "The campaign can't be reached." if unsaved else None
        try:
            automatic_backups.back_up(self._storage, tip)
        except (Refusal, OSError, RuntimeError) as error:  # The last is for a user with no home.
            return f"{str(error).removesuffix('.')}."
        return None
