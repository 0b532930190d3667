"""Opening the file that a command reads."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from scarbook.app import Refusal
from scarbook.cli.running.shell import Shell

COMPANIONS = ("-wal", "-shm", "-journal")
"""What SQLite adds to a file's name, for the files that it keeps beside it."""


def given_path(typed: str) -> Path:
    """A path as it was typed. No shell expands the ~ in `play` or in a script."""
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        return Path(typed)


@contextmanager
def open_input(shell: Shell, typed: str) -> Iterator[tuple[BinaryIO, str]]:
    """A file, or standard input for -, and what to call it."""
    if typed == "-":
        yield shell.console.stdin.buffer, "The input"
        return
    path = given_path(typed)
    if is_the_campaign(shell, path):
        raise Refusal(
            f"{typed} is the campaign's own database, so it was not read. Name another file.",
            code="bad_file",
        )
    with path.open("rb") as stream:
        yield stream, typed


def is_the_campaign(shell: Shell, path: Path) -> bool:
    """Told without opening it: closing any handle on a file drops this process's locks on it."""
    for end in ("", *COMPANIONS):
        with suppress(Refusal, OSError, ValueError):
            if path.samefile(os.path.realpath(given_path(shell.location)) + end):
                return True
    return False
