"""How long a stored ruling takes to reach the table view in Chromium.

    python -m benchmarks.table_view CAMPAIGN

It plays on a copy. The server and the browser are processes of their own, as at a table.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from scarbook.app import Campaign
from scarbook.app.commands import Note

ROUNDS = 25

_STOPWATCH = """
new MutationObserver(() => { window.changedAt = Date.now() }).observe(
    document.querySelector(".feed"), { subtree: true, childList: true, characterData: true })
"""


def main(original: Path) -> None:
    with TemporaryDirectory() as folder:
        path = Path(shutil.copyfile(original, Path(folder, original.name)))
        with Campaign.open(path) as campaign:
            campaign.status()  # Any rebuilding is over before the server starts.
            scarbook = [sys.executable, "-m", "scarbook.cli", "-c", str(path)]
            serve = [*scarbook, "serve", "--port=0", "--json"]
            own_links = os.environ | {"XDG_STATE_HOME": folder}
            with subprocess.Popen(serve, stdout=subprocess.PIPE, env=own_links) as server:
                try:
                    assert server.stdout
                    delays = _watch(json.loads(server.stdout.readline())["players"], campaign)
                finally:
                    server.terminate()
    print(
        f"{len(delays)} rulings and undos: median {statistics.median(delays):.0f} ms, "
        f"slowest {max(delays):.0f} ms"
    )


def _watch(link: str, campaign: Campaign) -> list[float]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(link)
        page.evaluate(_STOPWATCH)
        changes = (lambda: campaign.rule(Note(text="A bell rings.")), campaign.undo)
        return [_delay(page, change) for change in changes * ROUNDS]


def _delay(page: Page, change: Callable[[], object]) -> float:
    # The pause varies, so that changes fall anywhere between the server's looks at the log.
    time.sleep(random.uniform(0.3, 0.5))
    page.evaluate("window.changedAt = null")
    change()
    stored = time.time() * 1000
    while (shown := page.evaluate("window.changedAt")) is None:
        time.sleep(0.1)
    return float(shown - stored)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
