"""The results, as Markdown."""

import os
import platform
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from benchmarks.ratios import Ratio
from scarbook.app import Campaign

LIBRARIES = ("eventsourcing", "SQLAlchemy", "pydantic", "typer")


def ratio_table(ratios: Iterable[Ratio]) -> Iterator[str]:
    yield from _heading("measure", "figure", "against", "ratio", "target", "result")
    for each in ratios:
        aim = f"{each.bound} {each.target}x", "met" if each.met else "**missed**"
        yield _row(
            each.measure,
            each.figure(each.value),
            each.figure(each.against),
            f"{each.ratio:.2f}x",
            *(aim if each.target else ("none", "")),
        )


def campaign_table(paths: Iterable[Path]) -> Iterator[str]:
    yield from _heading(
        *("events", "standing rulings", "game sessions", "dead", "undos", "amendments", "file"),
        *("bytes an event: file", "log", "JSON"),
    )
    for path in paths:
        with Campaign.open(path) as campaign, campaign.read() as reader:
            dead = sum(not each.alive for each in reader.status(all=True).combatants)
            sessions, rulings = reader.session().number, campaign.branches()[0].rulings
        with closing(sqlite3.connect(path)) as connection:
            events, undos, amendments, payload = connection.execute(
                "SELECT count(*), sum(topic = 'history.undone'), sum(topic = 'history.amended'), "
                "sum(length(state)) FROM events"
            ).fetchone()
            (size,) = connection.execute(
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
            log = _log_size(connection)
        yield _row(
            *(f"{count:,}" for count in (events, rulings, sessions, dead, undos, amendments)),
            f"{size / 1e6:.1f} MB",
            *(f"{part / events:.0f}" if part else "unknown" for part in (size, log, payload)),
        )


def machine() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return (
        f"{_processor()}, {os.cpu_count()} cores, {memory / 2**30:.0f} GiB, {platform.system()}. "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {libraries}. "
        f"Load average at the end: {os.getloadavg()[1]:.1f} over five minutes."
    )


def _log_size(connection: sqlite3.Connection) -> int | None:
    """The pages of the `events` table and its index, if this SQLite can count them."""
    try:
        query = "SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%events%'"
        return int(connection.execute(query).fetchone()[0])
    except sqlite3.OperationalError:
        return None


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return found[1] if found else platform.processor() or platform.machine()


def _heading(*names: str) -> Iterator[str]:
    yield _row(*names)
    yield _row(*("---" for _ in names))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
