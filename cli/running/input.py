"""Opening the file that a command reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from scarbook.app.local.paths import file_to_read
from scarbook.cli.running.shell import Shell


@contextmanager
def open_input(shell: Shell, typed: str) -> Iterator[tuple[BinaryIO, str]]:
    """A file, or standard input for -, and what to call it."""
    if typed == "-":
        yield shell.console.stdin.buffer, "The input"
    else:
        with file_to_read(typed, shell.locations).open("rb") as stream:
            yield stream, typed
