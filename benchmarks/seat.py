"""A GM's seat at `play`, on a copy of a campaign."""

import os
import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.ratios import timed
from scarbook.app import Campaign
from scarbook.cli.output.console import Console
from scarbook.cli.running.shell import Shell


class Seat:
    def __init__(self, shell: Shell) -> None:
        self.campaign = shell.campaign
        self._shell = shell

    def type(self, line: str) -> float:
        """Run a command, output included, and give the seconds that it took."""
        words = shlex.split(line)

        def execute() -> None:
            if (outcome := self._shell.execute(words)).status:
                raise RuntimeError(f"`{line}` failed: {outcome.error}")

        return timed(execute)


@contextmanager
def seated(path: Path) -> Iterator[Seat]:
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        closing(Shell(Console(stdout=nowhere))) as shell,
    ):
        shell.use(Campaign.open(path, gm="GM"))
        yield Seat(shell)


def open_a_duel(seat: Seat) -> list[str]:
    """Set the longest-serving character against a rival. Gives duels that can't kill either."""
    veteran = seat.campaign.status().combatants[0].name
    seat.type("add Rival --die d8")
    seat.type('wear rival "Mail: 2 in 6 for torso, arms (3 hits remain)"')
    seat.type(f'fight "The Last Duel" "{veteran}" vs rival')
    return [f'duel "{veteran}" {part}, rival {part}' for part in ("torso", "arms", "legs")]
