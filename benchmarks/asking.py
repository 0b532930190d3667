"""Asking a long campaign, and making its chronicle."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean, median

from benchmarks.campaigns import Campaigns
from benchmarks.growth import run_alone
from benchmarks.ratios import Ratio, interleaved
from benchmarks.seat import seated
from scarbook.app import Campaign

QUESTIONS = {"search ferryman": 2, "search --players ferryman": 2, "injuries": 1.2}
"""With their targets."""
CHRONICLES = 5_500, 55_500
"""The events of about ten game sessions, and of a hundred."""


def asking(campaigns: Campaigns) -> Iterator[Ratio]:
    sizes = f"{campaigns.long:,} events against {campaigns.middling:,}"
    with (
        campaigns.copy(campaigns.long) as long_path,
        campaigns.copy(campaigns.middling) as middling_path,
        seated(long_path) as long,
        seated(middling_path) as middling,
    ):
        for seat in (long, middling):
            seat.type("note The ferryman wants paying.")
        for line, target in QUESTIONS.items():
            times = interleaved(41, partial(long.type, line), partial(middling.type, line))
            yield Ratio(f"`{line}`, {sizes}", median(times[0]), median(times[1]), "at most", target)


def chronicle(campaigns: Campaigns) -> Iterator[Ratio]:
    with campaigns.copy(CHRONICLES[0]) as short, campaigns.copy(CHRONICLES[1]) as long:
        sizes = f"{_sessions(long)} game sessions against {_sessions(short)}"
        runs = [
            run_alone(path, f'chronicle --out "{path.parent / str(n)}"')
            for n, path in enumerate((short, short, long, short, short))
        ]
    seconds, memory = runs.pop(2)
    less_seconds, less_memory = map(mean, zip(*runs, strict=True))
    yield Ratio(f"`chronicle` time, {sizes}", seconds, less_seconds, "at most", 12)
    yield Ratio(f"`chronicle` memory, {sizes}", memory, less_memory, "at most", 2, "bytes")


def _sessions(path: Path) -> int:
    with Campaign.open(path) as campaign:
        return len(campaign.query(lambda reader: reader.sessions()))
