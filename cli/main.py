"""The entry point."""

import gc
import io
import os
import sys
from pathlib import Path


def collect_garbage_seldom() -> None:
    """Importing and replaying make many objects and few cycles, so collections find little."""
    gc.set_threshold(200_000)


def main() -> None:
    collect_garbage_seldom()
    if sys.stdout is None:
        sys.exit(f"Standard output is closed, so nothing was done. Send it to {os.devnull}.")
    sys.stdin = sys.stdin or Path(os.devnull).open()  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output is UTF-8 everywhere, as on Windows it otherwise would not be.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    from scarbook.cli.root import run

    status = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # That has been reported. Without this, Python complains again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()
    sys.exit(status)
