"""Keeping pages current, by long polling.

A browser asks for its page again with the ETag of what it shows, and the answer waits until the
page would differ. The tag is a hash of the page itself, so a secret ruling tells the players'
browsers nothing, not even that it was made. No connection has any state, so a restart loses none.
"""

import asyncio
import hashlib
import re
import time
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from scarbook.app import Refusal
from scarbook.app.reading.watching import Watcher

T = TypeVar("T")

TICK = 0.04
"""Seconds between looks at the log, which any process may have added to."""
LONGEST_WAIT = 60
_PAGES_KEPT = 64


@dataclass(frozen=True)
class Page:
    html: str
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)

    @cached_property
    def body(self) -> bytes:
        return self.html.encode()

    @cached_property
    def etag(self) -> str:
        return f'"{hashlib.sha256(self.body).hexdigest()[:32]}"'

    def response(self) -> Response:
        return HTMLResponse(self.body, self.status, {"ETag": self.etag, **self.headers})


@dataclass(frozen=True)
class _Edition:
    head: str | None
    made: asyncio.Future[Any]


def patience(request: Request, usual: int = 0) -> int:
    """The seconds for which a request is willing to wait."""
    wait = re.fullmatch(r"wait=([0-9]{1,4})", request.headers.get("prefer", ""))
    return min(int(wait[1]), LONGEST_WAIT) if wait else usual


class LivePages:
    """Makes each page once for each state of the campaign, however many screens show it."""

    def __init__(self, watcher: Watcher, stopping: Callable[[], bool]) -> None:
        self._watcher = watcher
        self._stopping = stopping
        self._editions: dict[Hashable, _Edition] = {}
        self.head: str | None = None
        self._looked = 0.0
        self._looking = asyncio.Lock()
        self._moved = asyncio.Event()

    async def answer(self, request: Request, page: Callable[[], Awaitable[Page]]) -> Response:
        etag = request.headers.get("if-none-match")

        async def another() -> Page | None:
            return now if (now := await page()).etag != etag else None

        found = await self.until(request, another, patience(request))
        return found.response() if found else Response(None, 304, {"ETag": etag or ""})

    async def until(
        self, request: Request, news: Callable[[], Awaitable[T | None]], seconds: float
    ) -> T | None:
        """Ask for news again and again, until there is some or the time has passed."""
        deadline = time.monotonic() + seconds
        await self.look()
        while True:
            moved = self._moved
            if (found := await news()) is not None:
                return found
            if time.monotonic() >= deadline or self._stopping() or await request.is_disconnected():
                return None
            with suppress(TimeoutError):
                async with asyncio.timeout(TICK):
                    await moved.wait()
            if time.monotonic() >= self._looked + TICK and not self._looking.locked():
                await self.look()

    async def look(self) -> None:
        """Whoever has just changed the campaign calls this too, so that no one waits for a tick."""
        asked = time.monotonic()
        async with self._looking:
            if self._looked > asked:  # A look that began later has served all who were waiting.
                return
            self._looked = time.monotonic()
            head = await run_in_threadpool(self._read_head)
        if head != self.head:
            moved, self._moved, self.head = self._moved, asyncio.Event(), head
            moved.set()

    def _read_head(self) -> str | None:
        try:
            return self._watcher.head()
        except Refusal:
            return None  # Making the page meets the same trouble, and says so.

    async def edition(self, key: Hashable, make: Callable[[], T]) -> T:
        edition = self._editions.pop(key, None)
        if edition is None or edition.head != self.head or _failed(edition.made):
            edition = _Edition(self.head, asyncio.ensure_future(run_in_threadpool(make)))
        self._editions[key] = edition
        if len(self._editions) > _PAGES_KEPT:
            del self._editions[next(iter(self._editions))]
        made: T = await asyncio.shield(edition.made)
        return made


def _failed(made: asyncio.Future[Any]) -> bool:
    """Trouble can pass while the log stays the same, so it is never remembered."""
    if not made.done():
        return False
    return made.exception() is not None or getattr(made.result(), "status", 200) >= 500
