"""Looking for changes many times a second, without keeping the file open."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign


class Watcher:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._known: tuple[Hashable | None, str] = None, ""

    def head(self) -> str:
        """The log's last hash. A file whose size and time are as before is not opened."""
        storage = self.campaign._storage
        fingerprint, (before, head) = storage.database.fingerprint(), self._known
        if fingerprint is None or fingerprint != before:
            head = storage.tip().hash
            self._known = fingerprint, head
        return head
