"""The campaigns that are measured. Each is built once, and only copies of it are played on."""

import ast
import hashlib
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks import story
from scarbook.app import Campaign
from scarbook.app.storage.open import Storage
from scarbook.store.locations import open_database

FOLDER = Path(__file__).parent.parent / "build" / "bench"
ENDING = 480
"""About how many events the last game session and half a fight come to."""
FIGHTS_A_COMMIT = 100


class Campaigns(NamedTuple):
    """The events in each of the three campaigns."""

    short: int
    middling: int
    long: int

    @staticmethod
    @contextmanager
    def copy(events: int) -> Iterator[Path]:
        # Beside the original, as the system's temporary folder may be in memory.
        original = campaign_of(events)
        with TemporaryDirectory(dir=FOLDER) as folder:
            path = Path(shutil.copyfile(original, Path(folder, original.name)))
            with path.open("rb+") as file:
                os.fsync(file)  # Or the first ruling measured would wait for the whole copy.
            yield path


def campaign_of(events: int) -> Path:
    """A campaign of about so many events, with today's projections."""
    path = FOLDER / f"{events}-{_edition()}.scarbook"
    if not path.exists():
        for outdated in FOLDER.glob(f"{events}-*"):
            outdated.unlink()
        _build(path.with_suffix(".draft"), events).rename(path)
    with Campaign.open(path) as campaign:
        campaign.status()
    return path


def _edition() -> str:
    """Changes with the story's code, but not with its layout."""
    code = ast.dump(ast.parse(Path(story.__file__).read_text(encoding="utf-8")))
    return hashlib.sha256(code.encode()).hexdigest()[:8]


def _build(path: Path, events: int) -> Path:
    FOLDER.mkdir(parents=True, exist_ok=True)
    Campaign.create(path, "The Long Road", seed=1, gm="GM").close()
    with closing(open_database(path)) as database:
        storage = Storage(database)
        gm = story.Story(storage)
        while (built := storage.log.tip().version) < events - ENDING:
            print(f"Building a campaign: {built:,} of {events:,} events", end="\r", file=sys.stderr)
            # Each ruling joins this transaction, instead of waiting for the disk by itself.
            with database.transaction(write=True):
                for _ in range(FIGHTS_A_COMMIT):
                    if storage.log.tip().version < events - ENDING:
                        gm.play_on()
        gm.finish()
    print(file=sys.stderr)
    return path
