"""Starting the program, against importing the libraries that it can't do without."""

import os
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.campaigns import Campaigns
from benchmarks.ratios import Ratio, interleaved, timed
from benchmarks.seat import open_a_duel, seated

IMPORTS = "import sqlalchemy, pydantic.main, typer, eventsourcing.application"
ROUNDS = 21


def start(campaigns: Campaigns) -> Iterator[Ratio]:
    scarbook = Path(sysconfig.get_path("scripts")) / "scarbook"
    with campaigns.copy(campaigns.long) as path, TemporaryDirectory() as empty:
        with seated(path) as seat:
            duel = shlex.split(open_a_duel(seat)[0])
        # Both sides run from compiled bytecode, as they do once installed.
        settings = {"PYTHONPYCACHEPREFIX": empty, "PYTHONDONTWRITEBYTECODE": ""}
        settings["XDG_DATA_HOME"] = empty  # The first round makes the day's backup.
        env = os.environ | settings | {"SCARBOOK_GM": "GM", "SCARBOOK_CAMPAIGN": ""}

        def run(*command: str | Path) -> float:
            return timed(
                lambda: subprocess.run(
                    command, env=env, cwd=empty, stdout=subprocess.DEVNULL, check=True
                )
            )

        def ruling() -> float:
            seconds = run(scarbook, "-c", path, *duel)
            with seated(path) as seat:
                seat.campaign.undo()
            return seconds

        sides = ruling, lambda: run(sys.executable, "-c", IMPORTS), lambda: run(scarbook, "--help")
        interleaved(1, *sides)
        rulings, imports, helps = map(median, interleaved(ROUNDS, *sides))
    yield Ratio("A cold one-shot `duel`, against the imports", rulings, imports, "at most", 1.5)
    yield Ratio("`--help`, against the imports", helps, imports, "at most", 1)
