"""Opening the file that a command reads."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from scarbook.app import Refusal
from scarbook.cli.running.shell import Shell
from scarbook.store.sqlite.folders import COMPANIONS
from scarbook.store.urls import path_of


@contextmanager
def open_input(shell: Shell, typed: str) -> Iterator[tuple[BinaryIO, str]]:
    """A file, or standard input for -, and what to call it."""
    if typed == "-":
        yield shell.console.stdin.buffer, "The input"
        return
    path = path_of(typed)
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
            files = (os.path.realpath(path_of(each)) + end for each in shell.locations)
            if any(Path(each).exists() and path.samefile(each) for each in files):
                return True
    return False
