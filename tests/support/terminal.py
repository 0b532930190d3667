"""A GM at a real pseudo-terminal, whose screen is read as a person would read it."""

import os
import sys
import time
from pathlib import Path

import pexpect
import pyte

SCARBOOK = str(Path(sys.executable).with_name("scarbook"))
ENTER, TAB, UP, BACKSPACE = "\r", "\t", "\x1b[A", "\x7f"
CTRL_C, CTRL_D, CTRL_U = "\x03", "\x04", "\x15"
_PATIENCE = 60


class Terminal:
    def __init__(self, program, *arguments, **environment):
        self._screen = pyte.Screen(120, 200)
        self._stream = pyte.ByteStream(self._screen)
        environment = {**os.environ, "TERM": "xterm", **environment}
        self.child = pexpect.spawn(program, list(arguments), env=environment, dimensions=(200, 120))
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._screen.display).rstrip()

    @property
    def line(self):
        """The line that the cursor is on."""
        row = self._screen.buffer[self._screen.cursor.y]
        return "".join(row[x].data for x in range(self._screen.columns)).rstrip()

    def until(self, holds):
        deadline = time.monotonic() + _PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"Still waiting at:\n{self.text}"
            try:
                self._stream.feed(self.child.read_nonblocking(65536, timeout=1))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                raise AssertionError(f"It ended at:\n{self.text}") from None

    def type(self, keys, *, line=None, shows=None):
        """Press keys, then wait until the screen shows some text and the cursor's line is right."""
        self.child.send(keys)
        self.until(lambda: line in (None, self.line) and (shows is None or shows in self.text))

    def ends(self):
        self.child.expect(pexpect.EOF, timeout=_PATIENCE)
        return self.child.wait()

    def close(self):
        self.child.close(force=True)
