"""Sending a document to standard output, or to the file that --out names."""

import codecs
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, TextIO

import typer

from scarbook.app import Refusal
from scarbook.cli.output.console import writing_output
from scarbook.cli.running.input import is_the_campaign
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.files import pour, write_whole
from scarbook.domain.text.control_characters import harmless
from scarbook.store.sqlite.folders import COMPANIONS
from scarbook.store.urls import path_of

Out = Annotated[
    str | None,
    typer.Option("--out", metavar="PATH", help="Write to this file, not to standard output."),
]

Document = Iterable[str | bytes]
"""A document's text in chunks, with its own line ends. Bytes are UTF-8."""

_SQLITE_HEADER = b"SQLite format 3\0"


def send(
    shell: Shell, document: Document, out: str | None, data: Mapping[str, object] | None = None
) -> Reply:
    """Write a document, a chunk at a time. It is used up at once, so it may draw on a reader.

    Under --json the reply is `data` with the file's "path" and "bytes", or, where there is no
    file, with the whole document as "text". `data` is read last, so the document may fill it in.
    """
    chunks = (chunk.encode() if isinstance(chunk, str) else chunk for chunk in document)
    if out is not None and out != "-":
        path = _destination(shell, out)
        size = write_whole(path, chunks)
        written = {**(data or {}), "path": str(path), "bytes": size}
        return Reply(written, lambda: [f"Wrote {path}."], done=f"{path} was written")
    if shell.json:
        text = b"".join(chunks).decode(errors="replace")
        return Reply({**(data or {}), "text": text}, lambda: [text.removesuffix("\n")])
    with writing_output():
        _print(shell.console.stdout, chunks)
    return Reply(None, list)


def _destination(shell: Shell, out: str) -> Path:
    if not out.strip() or "\0" in out:
        raise Refusal(
            "--out needs the name of a file. Leave it out to use standard output.", code="usage"
        )
    path = path_of(out)
    if path.is_dir() or out.endswith(("/", os.sep)):
        raise Refusal(f"{out} is a folder. Give --out the name of a file.", code="usage")
    if not path.parent.is_dir():
        raise Refusal(
            f"There is no folder {path.parent}. Make it, or name another with --out.", code="usage"
        )
    if _belongs_to_a_database(shell, os.path.realpath(path)):
        raise Refusal(
            f"{out} names a campaign or another database, and Scarbook never writes over one. "
            "Give --out another name.",
            code="usage",
        )
    if path.is_file() and not os.access(path, os.W_OK):
        raise Refusal(
            f"{out} is read-only. Make it writable, or give --out another name.", code="usage"
        )
    return path


def _belongs_to_a_database(shell: Shell, path: str) -> bool:
    owners = [path.removesuffix(end) for end in COMPANIONS if path.endswith(end)]
    return any(_is_database(shell, Path(each)) for each in (*owners, path))


def _is_database(shell: Shell, path: Path) -> bool:
    if path.suffix.lower() == ".scarbook":
        return True
    if not path.is_file():
        return False
    if is_the_campaign(shell, path):
        return True
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _print(stream: TextIO, chunks: Iterable[bytes]) -> None:
    raw = getattr(stream, "buffer", None)
    stream.flush()
    if stream.isatty():
        stream.writelines(map(harmless, codecs.iterdecode(chunks, "utf-8", "replace")))
    elif raw is None:
        stream.writelines(codecs.iterdecode(chunks, "utf-8", "replace"))
    else:
        pour(chunks, raw)  # Past the stream's own encoding and line ends, which vary by system.
    stream.flush()
