"""Following a page of the manual, block by block, in the current folder.

A `console` block has `$ scarbook` lines, each with what it prints. One that must fail ends in
`# refused` or `# wrong usage`. A `play` block is a sitting at the prompt, where `> ` lines are
typed. A block with a file's name after its language is saved under that name.
"""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from support.gm import scarbook

_BLOCK = re.compile(r"^```(\w*) *(\S*)\n(.*?)^```", re.M | re.S)
_STATUS = {"refused": 1, "wrong usage": 2}


class Block(NamedTuple):
    language: str
    file: str
    text: str


class Example(NamedTuple):
    line: str
    shown: str
    status: int = 0


def blocks(page, *languages):
    found = map(Block._make, _BLOCK.findall(page.read_text("utf-8")))
    return [each for each in found if each.language in languages or not languages]


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))


def follow(page):
    """Each example of a page, with what came of it."""
    for block in blocks(page):
        if block.file:
            Path(block.file).write_text(block.text, "utf-8")
        elif block.language == "play":
            typed = "".join(re.findall(r"^> (.*\n)", block.text, re.M))
            shown = re.sub(r"^> .*\n", "", block.text, flags=re.M)
            yield Example(typed, shown), scarbook("play", stdin=typed, interleaved=True)
        elif block.language == "console":
            before, *exchanges = re.split(r"^\$ ", block.text, flags=re.M)
            assert not before, f"No command prints this: {before}"
            for exchange in exchanges:
                line, _, shown = exchange.partition("\n")
                command, _, remark = line.partition("  # ")
                program, *words = shlex.split(command)
                assert program == "scarbook", line
                yield Example(line, shown, _STATUS.get(remark, 0)), scarbook(*words)


def matches(shown, printed):
    """`...` stands for anything."""
    pieces = (re.escape(piece.strip("\n")) for piece in re.split(r" *\.\.\.", shown))
    return bool(re.fullmatch(".*".join(pieces) + r"\n*", printed, re.S))
