"""The entry point."""

import gc
import io
import os
import sys


def collect_garbage_seldom() -> None:
    """Importing and replaying make many objects and few cycles, so collections find little."""
    gc.set_threshold(200_000)


def main() -> None:
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output is UTF-8 everywhere, as on Windows it otherwise would not be.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    from scarbook.cli.root import run

    try:
        status = run(sys.argv[1:])
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Without this Python complains again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    gc.freeze()
    sys.exit(status)
