"""How the commands that read the whole log grow with it, in time and in memory.

Each runs in a process of its own, which is this module. Its start-up is not timed, as that
would flatter the longer campaign.
"""

import re
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.campaigns import Campaigns
from benchmarks.ratios import Ratio
from benchmarks.seat import seated
from scarbook.cli.main import collect_garbage_seldom

COMMANDS = ("rebuild", "verify", "export log")
AROUND = 3
"""The runs on the shorter campaign before the one on the longer, and again after it."""


def growth(campaigns: Campaigns) -> Iterator[Ratio]:
    sizes = f"{campaigns.long:,} events against {campaigns.middling:,}"
    with campaigns.copy(campaigns.long) as long, campaigns.copy(campaigns.middling) as middling:
        for command in COMMANDS:
            runs = [
                run_alone(path, command)
                for path in (*[middling] * AROUND, long, *[middling] * AROUND)
            ]
            seconds, memory = runs.pop(AROUND)
            less_seconds, less_memory = map(mean, zip(*runs, strict=True))
            yield Ratio(f"`{command}` time, {sizes}", seconds, less_seconds, "at most", 11)
            yield Ratio(f"`{command}` memory, {sizes}", memory, less_memory, "at most", 2, "bytes")


def run_alone(path: Path, command: str) -> tuple[float, float]:
    child = [sys.executable, "-m", __name__, str(path), command]
    seconds, memory = subprocess.check_output(child, cwd=Path(__file__).parent.parent).split()
    return float(seconds), float(memory)


def _peak_memory() -> int:
    # On Linux, ru_maxrss starts at the parent's size, so it would report the benchmark's own.
    status = Path("/proc/self/status")
    if status.exists() and (found := re.search(r"VmHWM:\s*(\d+) kB", status.read_text())):
        return int(found[1]) * 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # In bytes, on macOS.


if __name__ == "__main__":
    collect_garbage_seldom()
    with seated(Path(sys.argv[1])) as seat:
        print(seat.type(sys.argv[2]), _peak_memory())
