"""Paths as a GM types them, checked before they are read or written.

`campaigns` are the locations that this program may have open.
"""

import datetime
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scarbook.app.local.folder import file_name
from scarbook.domain.errors import SAME, Blank, Refusal, Way
from scarbook.grammar.verbs import WrongUsage
from scarbook.store.sqlite.folders import COMPANIONS
from scarbook.store.urls import path_of

ELSEWHERE = Way("To write elsewhere", SAME, out=Blank("PATH"))

_SQLITE_HEADER = b"SQLite format 3\0"


def file_to_read(typed: str, campaigns: Sequence[str]) -> Path:
    if _is_one_of(campaigns, path := path_of(typed)):
        raise Refusal(
            f"{typed} is the campaign's own database, so it was not read. Name another file.",
            code="bad_file",
        )
    return path


def file_to_write(typed: str, campaigns: Sequence[str]) -> Path:
    if not typed.strip():
        raise Refusal("--out needs the name of a file.", ELSEWHERE, code="usage")
    path = path_of(typed)
    if _names_a_folder(typed):
        problem = f"{typed} is a folder. Give the name of a file."
    elif not path.parent.is_dir():
        problem = f"There is no folder {path.parent}. Make it first."
    elif _belongs_to_a_database(os.path.realpath(path), campaigns):
        problem = (
            f"{typed} names a campaign or another database, and Scarbook never writes over one."
        )
    elif path.is_file() and not os.access(path, os.W_OK):
        problem = f"{typed} is read-only. Make it writable first."
    else:
        return path
    raise Refusal(problem, ELSEWHERE, code="usage")


def folder_to_write(typed: str, what: str) -> Path:
    if typed.strip() in ("", "-"):
        raise WrongUsage(f"A {what} is a folder, so it needs the name of one.", ELSEWHERE)
    return path_of(typed)


def backup_file(typed: str, campaign: str) -> Path:
    """In a folder, it is named after the campaign and the time."""
    if not _names_a_folder(typed):
        return path_of(typed)
    name = Path(file_name(campaign))
    return path_of(typed) / name.with_stem(f"{name.stem}-{datetime.datetime.now():%Y-%m-%d-%H%M%S}")


def _names_a_folder(typed: str) -> bool:
    return path_of(typed).is_dir() or typed.endswith(("/", os.sep))


def _belongs_to_a_database(path: str, campaigns: Sequence[str]) -> bool:
    owners = [path.removesuffix(end) for end in COMPANIONS if path.endswith(end)]
    return any(_is_database(Path(each), campaigns) for each in (*owners, path))


def _is_database(path: Path, campaigns: Sequence[str]) -> bool:
    if path.suffix.lower() == ".scarbook":
        return True
    if not path.is_file():
        return False
    if _is_one_of(campaigns, path):
        return True
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _is_one_of(campaigns: Sequence[str], path: Path) -> bool:
    """Told without opening it: closing any handle on a file drops this process's locks on it."""
    for each in campaigns:
        for end in ("", *COMPANIONS):
            with suppress(OSError, ValueError):
                if path.samefile(os.path.realpath(path_of(each)) + end):
                    return True
    return False
