"""Running a script: a command a line, each its own ruling."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from scarbook.app import Refusal
from scarbook.cli.output.console import OutputLost
from scarbook.cli.running.shell import Outcome, Shell
from scarbook.domain.text.decoding import (
    chunks_of,
    guess_notice,
    is_text,
    not_text,
    open_text,
    read_text,
)
from scarbook.grammar.words import split_command

LONGEST_LINE = 1_000_000
LARGEST_SCRIPT = 50_000_000
_NOT_IN_A_SCRIPT = ("run", "play", "serve", "demo", "bot")


def _too_large(source: str) -> Refusal:
    return Refusal(
        f"{source} is over {LARGEST_SCRIPT // 10**6} MB, the limit for a script.", code="bad_file"
    )


def read_lines(
    shell: Shell, stream: BinaryIO, source: str, encoding: str | None = None
) -> Iterator[str | Refusal]:
    """Each line as soon as it has arrived, or why it can't be read."""
    chunks = chunks_of(stream, LARGEST_SCRIPT + 1)
    if len(first := next(chunks, b"")) > LARGEST_SCRIPT:
        raise _too_large(source)
    text = open_text(chain([first], chunks), encoding)
    sample = first.decode(text.encoding, "replace")
    if not encoding and (notice := guess_notice(sample, text.encoding, source)):
        shell.notify(notice)
    read = partial(read_text, text, source, LONGEST_LINE + 1)
    while line := read():
        if len(line.removesuffix("\n")) <= LONGEST_LINE:
            yield line.strip("\ufeff\n\x1a") if is_text(line) else not_text(source)
            continue
        yield Refusal("A line of a script is at most 1 MB. Split it.", code="bad_file")
        skipped = 0
        while line and not line.endswith("\n"):
            if (skipped := skipped + len(line)) > LARGEST_SCRIPT:
                raise _too_large(source)
            line = read()


def run_script(shell: Shell, lines: Iterable[str | Refusal], *, keep_going: bool) -> int:
    status, shell.goes_on = 0, True
    for number, line in enumerate(lines, start=1):
        outcome = run_numbered(shell, number, partial(_run_line, shell, line))
        if outcome.status:
            status = 1
            if not keep_going or outcome.status == 130:
                break
    return status


def run_numbered(shell: Shell, number: int, run: Callable[[], Outcome]) -> Outcome:
    """Run a line, and give its number with whatever goes wrong."""
    try:
        outcome = shell.attempt(run)
        if outcome.error:
            shell.console.warn([f"Line {number}: {outcome.error}"])
            if shell.json:
                shell.say_json({"line": number, "error": outcome.error, "code": outcome.code})
    except OutputLost as lost:
        lost.line = lost.line or number
        raise
    return outcome


def command_words(line: str | Refusal) -> list[str]:
    if isinstance(line, Refusal):
        raise line
    return split_command(line)


def _run_line(shell: Shell, line: str | Refusal) -> Outcome:
    words = command_words(line)
    if words and words[0].lower() in _NOT_IN_A_SCRIPT:
        return Outcome(1, f"`{words[0]}` can't be used inside a script. Run it by itself.", "usage")
    return shell.execute(words) if words else Outcome(0)
