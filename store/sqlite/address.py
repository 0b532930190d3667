"""How SQLite is told of a file."""

from pathlib import PurePath

FROZEN = "mode=ro&immutable=1"
"""Reads the one file as it is: without locks, and without the -wal and -shm beside it."""


def address(path: PurePath, options: str) -> str:
    """SQLite takes no host in a URI, so \\\\nas\\games is file:////nas/games."""
    place = path.as_uri().removeprefix("file://")
    return f"file://{place if place.startswith('/') else f'//{place}'}?{options}"
