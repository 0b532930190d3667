"""From a GM's tap until every waiting phone has its new page, against a bare server's doing so.

Run as a module, it is that bare server.
"""

import asyncio
import json
import os
import re
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from benchmarks.campaigns import Campaigns
from benchmarks.live import bare_commit
from benchmarks.ratios import Ratio, p95
from scarbook.app import Campaign
from scarbook.cli import do

TARGETS = {8: 10, 40: None}
"""By the number of seats. A crowd's figure is given, and has no target."""
TAPS = 60
_TIME_TO_ARRIVE = 0.15
"""Seconds for the phones' next requests to be waiting again."""

Tap = dict[str, Any]


def console(campaigns: Campaigns) -> Iterator[Ratio]:
    taps = min(TAPS, campaigns.middling // 500)  # A quick look needs no more.
    size = f"{campaigns.middling:,} events"
    with campaigns.copy(campaigns.middling) as path:
        orders = _seat_everyone(path)
        scarbook = [str(Path(sys.executable).with_name("scarbook")), "-c", str(path), "open"]
        with _serving([*scarbook, "--json", "--no-browser", "--port", "0"], path.parent) as links:
            # The day's backup begins with the server, and would take one of the cores.
            _wait_for_the_backup(path.parent)
            for count, target in TARGETS.items():
                seated = links | {"seats": dict(islice(links["seats"].items(), count))}
                (folder := path.parent / f"bare {count}").mkdir()
                ours, bare = asyncio.run(_measure(seated, orders, folder, taps))
                measure = f"A tap until {count} seats have it, {size}, at p95"
                yield Ratio(measure, p95(ours), p95(bare), "at most", target)


def _seat_everyone(path: Path) -> list[Tap]:
    """A character for each phone, and a fight of nine. Gives the taps that make its orders."""
    with Campaign.open(path) as campaign:
        status = campaign.status()
        party = [f"@{each.id}" for each in status.combatants if each.pc][:4]
        for line in (
            *["end"] * len(status.fights),
            f"add Onlooker --pc --count {max(TARGETS) - sum(e.pc for e in status.combatants)}",
            "add Raider --count 5",
            f"fight Gate {' '.join(party)} vs raider1-5",
        ):
            do(campaign, line)
        fight = campaign.status().fight
    assert fight
    ours, theirs = ([each.id for each in side.members] for side in fight.sides)
    attacks = [*zip(ours, theirs, strict=False), *((each, ours[0]) for each in theirs)]
    orders = ({"who": f"@{who}", "target": f"@{at}", "aim": "torso"} for who, at in attacks)
    return [{"verb": "declare", "fields": each} for each in orders]


def _round_button(page: str) -> Tap:
    """What the console's main button sends, with the marks that tell if its screen is stale."""
    button = re.search(r"""class="primary" data-tap='([^']*)' data-about="([^"]*)\"""", page)
    screen = re.search(r"""data-seen='([^']*)' data-since="(\d+)\"""", page)
    assert button and screen
    marks = json.loads(screen[1])
    seen = {subject: marks[subject] for subject in button[2].split()}
    return {**json.loads(button[1]), "seen": seen, "since": int(screen[2])}


@contextmanager
def _serving(command: list[str], folder: Path) -> Iterator[dict[str, Any]]:
    homes = dict.fromkeys(("XDG_STATE_HOME", "XDG_DATA_HOME"), str(folder))
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | homes) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())
        finally:
            server.kill()


def _wait_for_the_backup(folder: Path) -> None:
    while not any(folder.glob("scarbook/backups/*/????-??-??.scarbook")):
        sleep(0.2)


class _Browser:
    """As little of HTTP as will do, since a client's own time would count on both sides."""

    def __init__(self, port: int, path: str) -> None:
        self._port, self._path = port, path
        self._etag, self.page, self._answered = "", b"", 0.0
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def _ask(self, start: str, headers: str, body: bytes = b"") -> None:
        # A server closes a connection after five idle seconds, which may be just as it is used.
        if not self._streams or perf_counter() - self._answered > 4:
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        lines = f"{start} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}Content-Length: {len(body)}\r\n"
        writer.write(f"{lines}\r\n".encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        found = dict(re.findall(r"(\S+): (.*)\r", head))
        self._etag = found.get("etag", "")
        self.page = await reader.readexactly(int(found["content-length"]))
        self._answered = perf_counter()
        assert " 200 " in head, self.page

    async def next_page(self) -> None:
        await self._ask(f"GET {self._path}", f"If-None-Match: {self._etag}\r\nPrefer: wait=25\r\n")

    async def tap(self, token: str, tap: Tap) -> None:
        body = json.dumps({"key": secrets.token_hex(8), **tap}).encode()
        await self._ask("POST /console/tap", f"Authorization: Bearer {token}\r\n", body)


class _Table:
    def __init__(self, port: int, links: dict[str, Any]) -> None:
        self._token, self._gm = links["token"], _Browser(port, "")
        paths = [f"/seat/?token={each['token']}" for each in links["seats"].values()]
        self.phones = [_Browser(port, path) for path in paths]
        self.console = _Browser(port, f"/console/?token={self._token}")

    async def open(self, orders: Sequence[Tap] = ()) -> None:
        for order in orders:
            await self._gm.tap(self._token, order)
        await asyncio.gather(*(each.next_page() for each in (*self.phones, self.console)))

    async def tap(self, tap: Tap) -> float:
        waiting = asyncio.gather(*(each.next_page() for each in self.phones))
        console = asyncio.ensure_future(self.console.next_page())
        await asyncio.sleep(_TIME_TO_ARRIVE)
        start, tapped = perf_counter(), asyncio.ensure_future(self._gm.tap(self._token, tap))
        await waiting
        taken = perf_counter() - start
        await asyncio.gather(tapped, console)
        return taken


async def _measure(
    links: dict[str, Any], orders: list[Tap], folder: Path, taps: int
) -> list[list[float]]:
    ours = _Table(links["port"], links)
    await ours.open(orders)
    size = str(len(ours.phones[0].page))
    with _serving([sys.executable, "-m", "benchmarks.console", str(folder), size], folder) as other:
        bare = _Table(other["port"], links)
        await bare.open()
        samples: list[list[float]] = [[], []]
        for _ in range(taps + 2):
            round = _round_button(ours.console.page.decode())
            for table, taken in zip((ours, bare), samples, strict=True):
                taken.append(await table.tap(round))
                await table.tap({"line": "undo"})
    return [each[2:] for each in samples]


def _bare_server(folder: Path, size: int) -> None:
    commit, edition, moved = bare_commit(folder), 0, asyncio.Event()

    async def page(request: Request) -> Response:
        if request.headers.get("if-none-match") == str(edition):
            await moved.wait()
        return Response(bytes(size), headers={"ETag": str(edition)})

    async def tap(request: Request) -> Response:
        nonlocal edition
        await request.json()
        await run_in_threadpool(commit)
        edition += 1
        moved.set()
        moved.clear()
        return Response(b"{}")

    routes = [Route("/console/tap", tap, methods=["POST"]), Route("/{any:path}", page)]
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(json.dumps({"port": listener.getsockname()[1]}), flush=True)
    uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_level="error")).run([listener])


if __name__ == "__main__":
    _bare_server(Path(sys.argv[1]), int(sys.argv[2]))
