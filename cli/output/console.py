"""The terminal, or whatever stands in for it. All output goes through here, as plain text."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TextIO

import typer

from scarbook.domain.text.control_characters import harmless
from scarbook.domain.text.lines import Columns, Line, Styled


class OutputLost(Exception):
    """Standard output can't be written. It ends a script and the prompt too."""

    def __init__(self, error: OSError) -> None:
        self.reader_left = isinstance(error, BrokenPipeError)
        self.cause = "its reader has gone" if self.reader_left else error.strerror or str(error)
        self.done: str | None = None
        """What the command had changed by then."""
        self.line: int | None = None
        """Where a script had got to."""

    @property
    def message(self) -> str | None:
        """Nothing needs saying when `head` has had enough of a command that only reads."""
        if self.reader_left and not (self.done or self.line):
            return None
        lost = f"output can't be written: {self.cause}."
        told = f"{self.done}, but the {lost}" if self.done else f"The {lost}"
        return f"Line {self.line}: {told} No later line was run." if self.line else told


@contextmanager
def writing_output() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputLost(error) from error


@dataclass
class Console:
    stdin: TextIO = field(default_factory=lambda: sys.stdin)
    stdout: TextIO = field(default_factory=lambda: sys.stdout)
    stderr: TextIO = field(default_factory=lambda: sys.stderr)

    @property
    def interactive(self) -> bool:
        """Whether someone is there to be asked."""
        return bool(self.stdin.isatty() and self.stderr.isatty())

    def say(self, lines: Iterable[Line]) -> None:
        with writing_output():
            self._write(self.stdout, lines)

    def warn(self, lines: Iterable[Line]) -> None:
        with suppress(OSError):  # There is nowhere left to say so.
            self._write(self.stderr, lines)

    def answer(self, question: str) -> str:
        """Ask for a line. The end of input abandons the command, as Ctrl-C does."""
        self.stderr.write(f"{harmless(question)} ")
        self.stderr.flush()
        if not (line := self.stdin.readline()):
            raise KeyboardInterrupt
        return line.strip()

    def confirm(self, question: str) -> bool:
        return self.answer(f"{question} [y/N]").lower() in ("y", "yes")

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[int, int], None] | None]:
        """A bar for long work, on a terminal only. It appears once there is much to do."""
        if not self.stderr.isatty():
            yield None
            return
        from rich.console import Console as RichConsole
        from rich.progress import Progress

        bar = Progress(console=RichConsole(file=self.stderr), transient=True)
        task = bar.add_task(label)

        def advance(done: int, total: int) -> None:
            if total > 1000:
                bar.start()
                bar.update(task, completed=done, total=total)

        try:
            yield advance
        finally:
            if bar.live.is_started:
                bar.stop()

    def table(self, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
        """Columns, wrapped to a terminal's width and otherwise not at all."""
        from rich.console import Console as RichConsole
        from rich.table import Column, Table
        from rich.text import Text

        table = Table(*(Column(h, overflow="fold") for h in headers), box=None, pad_edge=False)
        for row in rows:
            table.add_row(*(Text(harmless("" if cell is None else str(cell))) for cell in row))
        width = None if self.stdout.isatty() else 100_000
        console = RichConsole(width=width, color_system=None)
        with console.capture() as captured:
            console.print(table)
        return [line.rstrip() for line in captured.get().splitlines()]

    def _write(self, stream: TextIO, lines: Iterable[Line]) -> None:
        colourful = stream.isatty() and not os.environ.get("NO_COLOR")
        for line in lines:
            if isinstance(line, Columns):
                rows = self.table(line.headers, line.rows)
                stream.writelines(f"{' ' * line.indent}{row}\n" for row in rows)
                continue
            text = harmless(line if isinstance(line, str) else line.text)
            if colourful and isinstance(line, Styled):
                # typer knows how to colour an old Windows console, which prints escapes raw.
                typer.secho(text, stream, fg=line.colour, bold=line.bold)
            else:
                stream.write(f"{text}\n")
        stream.flush()
