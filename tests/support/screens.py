"""Fixtures for tests that tap at the console in a browser."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from support.console import LAPTOP, PHONE, TV, Screen
from support.web import launched

_CRAMPED = """() => {
    const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const holder = text.parentElement;
        if (!text.data.trim() || !holder.getClientRects().length) continue;
        const scale = holder.getScreenCTM ? Math.abs(holder.getScreenCTM().d) : 1;
        const size = parseFloat(getComputedStyle(holder).fontSize) * scale;
        if (size < 11.99) found.push(`${size.toFixed(1)} px: ${holder.outerHTML.slice(0, 120)}`);
    }
    const width = document.documentElement.scrollWidth;
    return [...found.slice(0, 3), ...(width > innerWidth ? [`${width} px wide`] : [])];
}"""


@pytest.fixture(scope="module")
def browser(request):
    with launched(getattr(request, "param", "chromium")) as browser:
        yield browser


def faults_of(page):
    """What axe finds serious, and at a phone's width, text under 12 px and whatever sticks out."""
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    own = page.viewport_size
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.evaluate("new Promise(requestAnimationFrame)")
    cramped = page.evaluate(_CRAMPED)
    page.set_viewport_size(own)
    return [*(f"{each['id']}: {each['nodes'][0]['html'][:200]}" for each in serious), *cramped]


@pytest.fixture
def screens(browser, request):
    """Each new sight is checked for faults. With SCREENSHOTS set to a folder, it is kept there."""
    opened, seen, faults = [], set(), []

    def look(screen, remark=""):
        page, top = screen.page, screen.top
        folds = top.locator("details[open] > summary").all_inner_texts()
        sight = " ".join([page.title(), top.locator("h1, h2").first.inner_text(), *folds, remark])
        sight += " with tokens" * page.locator("button.token").first.is_visible()
        if sight in seen:
            return
        seen.add(sight)
        faults.extend((sight, each) for each in faults_of(page))
        if folder := os.environ.get("SCREENSHOTS"):
            own = page.viewport_size
            name = re.sub(r"\W+", "-", f"{request.node.name[5:24]} {len(seen):02} {sight}")[:150]
            for width, height in (PHONE, LAPTOP, TV):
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
    assert not errors + faults, errors + faults
