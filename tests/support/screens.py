"""Fixtures for tests that tap at the console in Chromium."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from support.console import LAPTOP, PHONE, TABLET, TV, Screen
from support.web import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def screens(browser, request):
    """Each new sight is checked by axe. With SCREENSHOTS set to a folder, it is kept there too."""
    opened, seen, faults = [], set(), []

    def look(screen):
        page, top = screen.page, screen.top
        folds = top.locator("details[open] > summary").all_inner_texts()
        sight = " ".join([page.title(), top.locator("h1, h2").first.inner_text(), *folds])
        sight += " with tokens" * page.locator("button.token").first.is_visible()
        if sight in seen:
            return
        seen.add(sight)
        found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
        faults.extend(
            (sight, each["id"], each["nodes"][0]["html"][:200])
            for each in found
            if each["impact"] in ("serious", "critical")
        )
        if folder := os.environ.get("SCREENSHOTS"):
            own, name = (
                page.viewport_size,
                re.sub(r"\W+", "-", f"{request.node.name[5:24]} {len(seen):02} {sight}"),
            )
            for width, height in (PHONE, TABLET, LAPTOP, TV):
                page.set_viewport_size({"width": width, "height": height})
                page.screenshot(path=Path(folder, f"{width}-{name}.png"))
            page.set_viewport_size(own)

    def screen(link, size=LAPTOP, **options):
        opened.append(Screen(browser, link, size, look, **options))
        return opened[-1]

    yield screen
    errors = [error for each in opened for error in each.errors]
    for each in opened:
        each.page.context.close()
    assert (errors, faults) == ([], [])
