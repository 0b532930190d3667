"""A real server on loopback, and the system's browsers to look at it."""

import html
import os
import re
import shutil
import socket
import threading
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest import mock

import httpx
import pytest

from scarbook.web.console.links import Links
from scarbook.web.console.server import Server
from support.gm import scarbook

TOKENS = SimpleNamespace(gm="a1" * 16, players="b2" * 16)
PUBLIC = "https://marsh.example.org"
PATIENCE = 60
"""Seconds. Nothing here is timed, and the machine may be busy."""

_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}


class Served:
    """A campaign served from a thread, as a context manager."""

    def __init__(self, gm, *, lan=False, port=0, new_links=False):
        self._settings = gm, new_links, port, lan

    def __enter__(self):
        gm, new_links, port, lan = self._settings
        with ExitStack() as stack:
            campaign = stack.enter_context(gm.open())
            with on_loopback():
                server = Server(port=port, lan=lan, read_only=True)
            stack.enter_context(server)
            server.begin(campaign, Links() if new_links else known_links(campaign))
            thread = threading.Thread(target=server.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(server.stop)
            self.port, self.url = server.port, f"http://127.0.0.1:{server.port}"
            self.gm_link, self.players_link = server.gm_link, server.players_link
            self.client = stack.enter_context(client(self.url))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def get(self, path, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return self.client.get(path, headers=named)

    def crawl(self, start):
        return crawl(self.client, start)


def known_links(campaign):
    """The campaign's links, of which the table view's are `TOKENS`."""
    with mock.patch("scarbook.web.console.links.new_token", side_effect=vars(TOKENS).values()):
        return Links.remembered(campaign)


def crawl(client, start):
    """Every response that following links from one page leads to, by address."""
    found, waiting = {}, [start]
    while waiting:
        if (path := waiting.pop()) not in found:
            found[path] = client.get(path)
            links = re.findall(r'(?:href|src)="(/[^"]*)"', found[path].text)
            waiting += map(html.unescape, links)
    return found


def on_loopback():
    """Even a server for the room listens to this machine alone."""
    create = socket.create_server
    return mock.patch("socket.create_server", lambda place: create(("127.0.0.1", place[1])))


@contextmanager
def without_serving():
    """`serve` announces itself and returns, as if Ctrl-C had come at once."""
    with on_loopback(), mock.patch.object(Server, "run"):
        yield


@contextmanager
def running(*words):
    """`scarbook open` or `serve` as it is typed, in a thread. Gives its server."""
    started, run = Future(), Server.run

    def announced(server):
        started.set_result(server)
        run(server)

    with on_loopback(), mock.patch.object(Server, "run", announced), ThreadPoolExecutor() as pool:
        ended = pool.submit(scarbook, *words)
        wait([started, ended], return_when=FIRST_COMPLETED)
        assert started.done(), ended.result()
        try:
            yield started.result()
        finally:
            started.result().stop()
    assert ended.result().status == 0, ended.result()


def client(url=""):
    return httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)


def words(response):
    """What a page says, without its markup."""
    return text_of(response.text)


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def cards(response):
    """What each card says, by its name."""
    found = re.findall("<article[^>]*card.*?</article>", response.text, re.DOTALL)
    names = (re.search("<h[23]>(.*?)</h", each, re.DOTALL)[1] for each in found)
    return {text_of(name): text_of(each) for name, each in zip(names, found, strict=True)}


def installed(*names):
    """The path of a program, by the first of its names that is found. The first is Debian's."""
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    program = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    if program is None:
        reason = f"These tests need {names[0]} on the PATH (Debian: apt install {names[0]})."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return program


@contextmanager
def launched(engine="chromium", options=()):
    """The system's own browser. Playwright drives Firefox by WebDriver BiDi."""
    program = installed(*_PROGRAMS[engine])
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        channel = {"channel": "moz-firefox"} if engine == "firefox" else {}
        browser = getattr(playwright, engine).launch(
            executable_path=program, args=options, **channel
        )
        yield browser
        browser.close()
