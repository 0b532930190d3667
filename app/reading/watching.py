"""Looking for changes many times a second, without keeping the file open."""

from collections.abc import Hashable

from scarbook.app.storage.open import Storage


class Watcher:
    def __init__(self, storage: Storage, *, orders: bool = False) -> None:
        """With `orders`, its head changes with every order too."""
        self.storage, self._orders = storage, orders
        self._known: tuple[Hashable | None, str] = None, ""

    def head(self) -> str:
        """The log's last hash. A file whose size and time are as before is not opened."""
        fingerprint, (before, head) = self.storage.database.fingerprint(), self._known
        if fingerprint is None or fingerprint != before:
            with self.storage.unchecked(write=False) as work:
                head = f"{work.tip.hash} {work.desk.edition()}" if self._orders else work.tip.hash
            self._known = fingerprint, head
        return head
