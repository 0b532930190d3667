"""Looking for changes many times a second, without keeping the file open."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign
    from scarbook.app.storage.transaction import Transaction


class Watcher:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._known: tuple[Hashable | None, str] = None, ""

    def head(self) -> str:
        """The log's last hash. A file whose size and time are as before is not opened."""
        storage = self.campaign._storage
        fingerprint, (before, head) = storage.database.fingerprint(), self._known
        if fingerprint is None or fingerprint != before:
            with storage.unchecked(write=False) as work:
                head = self._read(work)
            self._known = fingerprint, head
        return head

    def _read(self, work: Transaction) -> str:
        return work.tip.hash


class OrdersWatcher(Watcher):
    """Its head changes with every order too."""

    def _read(self, work: Transaction) -> str:
        return _with_orders(work)


def head_with_orders(campaign: Campaign) -> str:
    """What an `OrdersWatcher` gives, but in the transaction that is open."""
    with campaign._storage.unchecked(write=False) as work:
        return _with_orders(work)


def _with_orders(work: Transaction) -> str:
    return f"{work.tip.hash} {work.desk.edition()}"


def origin_of(campaign: Campaign) -> str:
    """A hash that is the same in every copy of a campaign, and in no other."""
    return campaign._storage.origin.hash


def also_notify(campaign: Campaign, notify: Callable[[str], object]) -> None:
    """Tell one more listener of each notice."""
    database = campaign._storage.database
    first = database.notify
    database.notify = lambda notice: (first(notice), notify(notice))
