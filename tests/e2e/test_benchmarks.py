"""The benchmarks still run. What they measure is no test's business."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_the_benchmarks_build_a_campaign_and_report_on_it():
    sizes = ("--sizes", "1000", "1000", "1000")
    command = (sys.executable, "-m", "benchmarks", *sizes, "--only", "console", "replay")
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    ratios, campaigns, _ = (part.splitlines()[2:] for part in done.stdout.split("\n\n"))
    assert [row.split()[1] for row in ratios] == ["A", "A", "Replaying", "`rebuild`"]
    assert "until 8 seats" in ratios[0] and "at most 10x" in ratios[0]
    assert "until 40 seats" in ratios[1]
    events = int(campaigns[0].split()[1].replace(",", ""))
    assert 800 < events < 1200
