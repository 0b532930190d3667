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
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from scarbook.app import Refusal

T = TypeVar("T")

TICK = 0.04
"""Seconds between looks at the log, which any process may have added to."""
LONGEST_WAIT = 60
_LONGEST_SLEEP = 1.0
"""Seconds after which a waiting request sees if its browser has left, or trouble has passed."""
_PAGES_KEPT = 64


@dataclass(frozen=True)
class Page:
    html: str
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)

    @cached_property
    def etag(self) -> str:
        return f'"{hashlib.sha256(self.html.encode()).hexdigest()[:32]}"'

    def response(self) -> Response:
        return HTMLResponse(self.html, self.status, {"ETag": self.etag, **self.headers})


def patience(request: Request, usual: int = 0) -> int:
    """The seconds for which a request is willing to wait."""
    wait = re.fullmatch(r"wait=([0-9]{1,4})", request.headers.get("prefer", ""))
    return min(int(wait[1]), LONGEST_WAIT) if wait else usual


class LivePages:
    """Makes each page once for each state of the campaign, however many screens show it."""

    def __init__(self, read_head: Callable[[], Hashable], stopping: Callable[[], bool]) -> None:
        """`read_head` gives something that changes whenever a page may have."""
        self._read = read_head
        self._stopping = stopping
        self._editions: dict[Hashable, tuple[Hashable, asyncio.Future[Any]]] = {}
        """Each page, and the head at which it was made."""
        self.head: Hashable = None
        self._waiting = self._changing = 0
        self._watching: asyncio.Task[None] | None = None
        self._looked = 0.0
        self._looking, self._turns = asyncio.Lock(), asyncio.Lock()
        self._moved = asyncio.Event()

    async def answer(self, request: Request, page: Callable[[], Awaitable[Page]]) -> Response:
        # A proxy that compresses a page marks its tag as weak.
        etag = request.headers.get("if-none-match", "").removeprefix("W/")

        async def another() -> Page | None:
            return now if (now := await page()).etag != etag else None

        found = await self.until(request, another, patience(request))
        return found.response() if found else Response(None, 304, {"ETag": etag})

    async def until(
        self, request: Request, news: Callable[[], Awaitable[T | None]], seconds: float
    ) -> T | None:
        """Ask for news again and again, until there is some or the time has passed."""
        deadline = time.monotonic() + seconds
        await self._look()
        while True:
            moved = self._moved
            if (found := await news()) is not None:
                return found
            left = deadline - time.monotonic()
            if left <= 0 or self._stopping() or await request.is_disconnected():
                return None
            await self._wait(moved, min(left, _LONGEST_SLEEP))

    async def _wait(self, moved: asyncio.Event, seconds: float) -> None:
        self._waiting += 1
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await moved.wait()
        finally:
            self._waiting -= 1

    async def _watch(self) -> None:
        """One task looks on behalf of all who wait."""
        while self._waiting:
            if self._stopping():
                self._wake()
                return
            await asyncio.sleep(TICK)
            if not self._changing:  # Half way through one, every page would be made twice.
                await self._look()

    def _wake(self) -> None:
        self._moved.set()
        self._moved = asyncio.Event()

    async def changing(self, change: Callable[[], T]) -> T:
        """Make a change in a thread. Those who wait are told as soon as it is made."""
        self._changing += 1
        try:
            return await run_in_threadpool(change)
        finally:
            self._changing -= 1
            await self._look()

    async def _look(self) -> None:
        asked = time.monotonic()
        async with self._looking:
            if self._looked > asked:  # A look that began later has served all who were waiting.
                return
            self._looked = time.monotonic()
            head = await run_in_threadpool(self._read_head)
        if head != self.head:
            self.head = head
            self._wake()

    def _read_head(self) -> Hashable:
        try:
            return self._read()
        except Refusal:
            return None  # Making the page meets the same trouble, and says so.

    async def edition(self, key: Hashable, make: Callable[[], T], *, in_turn: bool = False) -> T:
        """Many that are wanted at once are made `in_turn`, since threads would slow each other."""

        async def make_it() -> T:
            async with self._turns if in_turn else nullcontext():
                return await run_in_threadpool(make)

        head, making = self._editions.pop(key, (None, None))
        if making is None or head != self.head or _failed(making):
            making = asyncio.ensure_future(make_it())
        self._editions[key] = self.head, making
        if len(self._editions) > _PAGES_KEPT:
            del self._editions[next(iter(self._editions))]
        made: T = await asyncio.shield(making)
        return made


def _failed(made: asyncio.Future[Any]) -> bool:
    """Trouble can pass while the log stays the same, so it is never remembered."""
    if not made.done():
        return False
    return made.exception() is not None or getattr(made.result(), "status", 200) >= 500
