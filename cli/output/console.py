"""The terminal, or whatever stands in for it. All output goes through here, as plain text."""

import io
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TextIO

import typer

from scarbook.documents.text.lines import Pause
from scarbook.documents.text.plain import UNWRAPPED, plain
from scarbook.domain.text.control_characters import harmless
from scarbook.domain.text.lines import Line, Styled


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
def _writing_output() -> Iterator[None]:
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
        with _writing_output():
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

    def pour(self, chunks: Iterable[str]) -> None:
        """A document, a chunk at a time."""
        with _writing_output():
            self.stdout.flush()
            if self.stdout.isatty():
                self.stdout.writelines(map(harmless, chunks))
            elif isinstance(self.stdout, io.TextIOWrapper):
                # Past the stream's own encoding and line ends, which vary by system.
                self.stdout.buffer.writelines(map(str.encode, chunks))
            else:
                self.stdout.writelines(chunks)
            self.stdout.flush()

    @contextmanager
    def progress(self, label: str = "Working") -> Iterator[Callable[[int, int], None] | None]:
        """A bar for long work, on a terminal only. It appears once there is much to do."""
        with ExitStack() as ending:

            @cache
            def bar() -> Callable[..., None]:
                from rich.console import Console as RichConsole
                from rich.progress import Progress

                shown = Progress(console=RichConsole(file=self.stderr), transient=True)
                return partial(ending.enter_context(shown).update, shown.add_task(label))

            def advance(done: int, total: int) -> None:
                if total > 1000:
                    bar()(completed=done, total=total)

            yield advance if self.stderr.isatty() else None

    def _write(self, stream: TextIO, lines: Iterable[Line]) -> None:
        colourful = stream.isatty() and not os.environ.get("NO_COLOR")
        width = shutil.get_terminal_size().columns if stream.isatty() else UNWRAPPED
        for line in lines:
            text = "".join(f"{each}\n" for each in plain([line], width))
            if colourful and isinstance(line, Styled) and line.found:
                for piece, is_found in line.found.pieces(text):
                    typer.secho(piece, stream, nl=False, reverse=is_found or None)
            elif colourful and isinstance(line, Styled):
                # typer knows how to colour an old Windows console, which prints escapes raw.
                typer.secho(text[:-1], stream, fg=line.colour, bold=line.bold)
            else:
                stream.write(text)
            if isinstance(line, Pause) and self.interactive:
                stream.flush()
                if self.answer("Enter for the next blow, q to stop:") == "q":
                    break
        stream.flush()
