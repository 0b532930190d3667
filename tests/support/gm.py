"""A GM at the command line, in this process."""

import io
import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from scarbook.app import Campaign, Refusal
from scarbook.cli import do
from scarbook.cli.output.console import Console
from scarbook.cli.root import run
from scarbook.grammar.words import split_line
from scarbook.store.urls import is_url

DATA = Path(__file__).parent.parent / "data"


@dataclass
class Result:
    status: int
    out: str
    err: str


def scarbook(*words, stdin="", interleaved=False):
    """Run `scarbook WORDS...` exactly as the entry point does, with no terminal.

    If the streams are `interleaved`, as on a screen, `out` has them both.
    """
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
    console = Console(io.TextIOWrapper(io.BytesIO(data), "utf-8"), out, out if interleaved else err)
    status = run([str(word) for word in words], console)
    out.flush()
    err.flush()
    return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


@cache
def _empty(system, seed):
    with TemporaryDirectory() as folder:
        path = Path(folder, "empty.scarbook")
        Campaign.create(path, "Test", system=system, seed=seed, gm="GM").close()
        return path.read_bytes()


class Gm:
    """Types lines at one campaign."""

    def __init__(self, location):
        self.location = str(location)

    @classmethod
    def new(cls, location, system="chopwood", seed=1):
        if is_url(str(location)):
            Campaign.create(location, "Test", system=system, seed=seed).close()
        else:
            Path(location).parent.mkdir(exist_ok=True)
            with Path(location).open("xb") as file:
                file.write(_empty(system, seed))
        return cls(location)

    def attempt(self, line, stdin=""):
        return scarbook("-c", self.location, *split_line(line), stdin=stdin)

    def __call__(self, *lines):
        """Run lines that must succeed, and give what the last one printed."""
        for line in self._set_up(list(lines)):
            result = self.attempt(line)
            assert result.status == 0, f"{line}\n{result.err}"
        return result.out

    def _set_up(self, lines):
        """Those before the last share one open campaign, until one needs the terminal.

        Gives the rest.
        """
        if lines[1:]:
            with suppress(Refusal), self.open() as campaign:
                while lines[1:] and not lines[0].startswith(("whatif", "keep", "discard")):
                    do(campaign, lines[0])
                    del lines[0]
        return lines

    def json(self, line):
        """Run a line with --json, which goes straight after the command's name."""
        words = line.split(" ")
        name = 2 if words[0] in ("session", "import", "export") else 1
        return json.loads(self(" ".join([*words[:name], "--json", *words[name:]])))

    def refused(self, line, status=1):
        """Run a line that must be refused and change nothing, and give the message."""
        before = self.head()
        result = self.attempt(line)
        assert result.status == status, f"{line}\n{result}"
        assert result.err
        assert self.head() == before
        return result.err

    def who(self, name):
        return self.json(f'status --all "{name}"')["combatants"][0]

    def head(self):
        with self.open() as campaign, campaign.read() as reader:
            return reader.head

    def open(self):
        return Campaign.open(self.location)


def contains(actual, expected):
    """Whether JSON has all the expected values. Lists must match in length and order."""
    if isinstance(expected, dict):
        return all(key in actual and contains(actual[key], each) for key, each in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(contains, actual, expected))
    return actual == expected
