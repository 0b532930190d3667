"""Scarbook in a real child process, which can be limited and killed.

It is forked, since starting Python afresh for each of a hundred kills would take minutes.
"""

import ctypes
import os
import signal
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from scarbook.cli.output.console import Console
from scarbook.cli.root import run
from scarbook.grammar.words import split_line
from support.gm import Result

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX limits")

CRASHED = 99


class Child:
    def __init__(self, location, line, prepare=lambda: None):
        self._folder = TemporaryDirectory()
        self._out, self._err = (Path(self._folder.name, name) for name in ("out", "err"))
        self.pid = os.fork()
        if self.pid == 0:
            status = CRASHED
            try:
                with self._out.open("w") as out, self._err.open("w") as err:
                    prepare()
                    words = ["-c", str(location), *split_line(line)]
                    status = run(words, Console(sys.stdin, out, err))
            except BaseException:
                self._err.write_text(traceback.format_exc())
            finally:
                os._exit(status)

    def printed(self):
        """The whole lines that it has written so far."""
        return self._out.read_text().split("\n")[:-1] if self._out.exists() else []

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        return self.wait()

    def wait(self):
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        with self._folder:
            out = "".join(f"{line}\n" for line in self.printed())
            err = self._err.read_text() if self._err.exists() else ""
        assert status != CRASHED, err
        return Result(status, out, err)


def killed_after_committing():
    """kill -9 at the worst moment: a commit is in the -wal, and not yet in the file."""
    from scarbook.store.sqlite.campaign_file import CampaignFile

    CampaignFile._fold_in = lambda *_: os.kill(os.getpid(), signal.SIGKILL)


def without_privileges():
    """Make root obey file permissions, by giving up all of Linux's capabilities."""
    if os.geteuid() == 0:
        header, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, none) == 0


def with_room_for(size):
    """No file may be written beyond this many bytes."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
