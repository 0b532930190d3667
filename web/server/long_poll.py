"""Keeping pages current, by long polling.

A browser asks for its page again with the ETag of what it shows, and the answer waits until the
page would differ. The tag is a hash of the page itself, so a secret ruling tells the players'
browsers nothing, not even that it was made. No connection has any state, so a restart loses none.
"""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property

from starlette.concurrency import run_in_threadpool

from scarbook.app import Campaign, Refusal
from scarbook.app.reading.watching import Watcher

TICK = 0.04
"""Seconds between looks at the log, which any process may have added to."""
_PAGES_KEPT = 64


@dataclass(frozen=True)
class Page:
    html: str
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)

    @cached_property
    def etag(self) -> str:
        return f'"{hashlib.sha256(self.html.encode()).hexdigest()[:32]}"'


@dataclass(frozen=True)
class _Edition:
    head: str | None
    page: asyncio.Future[Page]


class LivePages:
    """Makes each page once for each state of the campaign, however many screens show it."""

    def __init__(self, campaign: Campaign, stopping: Callable[[], bool]) -> None:
        self._watcher = Watcher(campaign)
        self._stopping = stopping
        self._editions: dict[Hashable, _Edition] = {}
        self._head: str | None = None
        self._next_look = 0.0

    async def current(self, key: Hashable, make: Callable[[], Page]) -> Page:
        await self._look()
        return await self._edition(key, make)

    async def changed(
        self,
        key: Hashable,
        make: Callable[[], Page],
        etag: str,
        patience: float,
        gone: Callable[[], Awaitable[bool]],
    ) -> Page | None:
        """The page as soon as it has another tag, or None when `patience` seconds have passed."""
        deadline = time.monotonic() + patience
        page = await self.current(key, make)
        while page.etag == etag:
            if time.monotonic() >= deadline or self._stopping() or await gone():
                return None
            await asyncio.sleep(TICK)
            if time.monotonic() >= self._next_look:
                await self._look()
            page = await self._edition(key, make)
        return page

    async def _look(self) -> None:
        self._next_look = time.monotonic() + TICK
        self._head = await run_in_threadpool(self._read_head)

    def _read_head(self) -> str | None:
        try:
            return self._watcher.head()
        except Refusal:
            return None  # Making the page meets the same trouble, and says so.

    async def _edition(self, key: Hashable, make: Callable[[], Page]) -> Page:
        edition = self._editions.pop(key, None)
        if edition is None or edition.head != self._head or _failed(edition.page):
            edition = _Edition(self._head, asyncio.ensure_future(run_in_threadpool(make)))
        self._editions[key] = edition
        if len(self._editions) > _PAGES_KEPT:
            del self._editions[next(iter(self._editions))]
        return await asyncio.shield(edition.page)


def _failed(page: asyncio.Future[Page]) -> bool:
    """Trouble can pass while the log stays the same, so it is never remembered."""
    return page.done() and (page.exception() is not None or page.result().status >= 500)
