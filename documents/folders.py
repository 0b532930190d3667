"""A folder that Scarbook and the GM both write in, where the GM's words always win.

Each of Scarbook's files carries a seal: a hash of its campaign, its place and its text. A file is
replaced or removed only while its seal fits, so the folder needs no index that a sync could lose.
"""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple

from scarbook.app.local.paths import ELSEWHERE
from scarbook.documents.files import write_whole
from scarbook.domain.errors import Refusal, Way

_FRAMES = {
    ".md": b"---\nscarbook: seal-%s\n",
    ".html": b"<!doctype html>\n<!-- scarbook: seal-%s -->\n",
    ".css": b"/* scarbook: seal-%s */\n",
    ".js": b"/* scarbook: seal-%s */\n",
}
_SEALED = re.compile(
    rb"(?:---\n|<!doctype html>\n<!-- |/\* )scarbook: seal-([0-9a-f]{16})[^\n]*\n(.*)", re.DOTALL
)
_HEAD_HASH = re.compile(rb"(?<=--head )[0-9a-f]{64}(?=</code>)")
"""A page's seal leaves it out, so that nothing else of the players' site follows from secrets."""


@dataclass(frozen=True)
class Kind:
    """What a folder is for."""

    name: str
    unit: str
    """What each file is called."""
    patterns: tuple[str, ...]
    index: str
    """The name of the file that leads to all others. It may hold {campaign}."""
    gms: re.Pattern[bytes]
    """What each file of the GM's own copy has, whichever release wrote it."""
    update_theirs: Way
    subfolders: tuple[str, ...] = ()
    holds_one: bool = False
    """Whether another campaign's can't share the folder."""


@dataclass(frozen=True)
class Update:
    """What became of each file, by its path in the folder."""

    path: str
    written: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """The GM's own, which Scarbook would otherwise have replaced or removed."""
    removed: list[str] = field(default_factory=list)


class _Found(NamedTuple):
    sealed: bool
    unedited: bool
    gms: bool


def sealed(campaign: str, name: str, text: str) -> bytes:
    """A note's text opens with its properties, less the first ---, and a page's has no doctype."""
    body = text.encode()
    return _FRAMES[PurePath(name).suffix] % _seal(campaign, name, body) + body


def update(
    folder: Path, kind: Kind, campaign: Sequence[str], files: Mapping[str, bytes], *, players: bool
) -> Update:
    """Bring a folder up to date. `campaign` has each name under which it may have been sealed."""
    places = [folder, *(folder / each for each in kind.subfolders)]
    for place in places:
        if place.exists() and not place.is_dir():
            raise Refusal(f"{place} is a file, and a {kind.name} needs a folder.", ELSEWHERE)
    done = Update(str(folder))
    present = {
        (name := path.relative_to(folder).as_posix()): _look_at(path, name, kind, campaign)
        for place in places
        for pattern in kind.patterns
        for path in sorted(place.glob(pattern))
    }
    _check_whose_it_is(folder, kind, present, players=players)
    if not players:
        _check_is_not_inside_theirs(folder, kind, campaign[0])
    # Files that no longer apply go first: one may be in the way of a name that differs by case.
    # They go at all because a file left over from the GM's copy would tell players its secrets.
    in_the_way: dict[str, str] = {}
    for name, found in present.items():
        wanted = unicodedata.normalize("NFC", name) in files
        if not found.unedited:
            in_the_way[folded(name)] = name
            if found.sealed and not wanted:
                done.kept.append(name)
        elif not wanted:
            (folder / name).unlink()
            done.removed.append(name)
    for name, content in files.items():
        if theirs := in_the_way.get(folded(name)):
            done.kept.extend({theirs} - set(done.kept))
        elif _read(path := folder / name) == content:
            done.unchanged.append(name)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, [content])
            done.written.append(name)
    return done


def folded(name: str) -> str:
    """The same for two names that some file system takes for one."""
    return unicodedata.normalize("NFKC", name.upper().casefold())


def _check_whose_it_is(
    folder: Path, kind: Kind, present: Mapping[str, _Found], *, players: bool
) -> None:
    """Edited files count only where there are no others: a GM may delete one's banner."""
    ours = [each for each in present.values() if each.sealed]
    unedited = [each for each in ours if each.unedited]
    if kind.holds_one and ours and not unedited:
        cause = f"{folder} holds another campaign's {kind.name}, so nothing was written."
        raise Refusal(cause, ELSEWHERE, code="exists")
    if not players and not all(each.gms for each in unedited or ours):
        raise Refusal(
            f"{folder} holds the players' {kind.name}, and yours has secrets, so nothing was "
            "written.",
            kind.update_theirs,
            ELSEWHERE,
            code="exists",
        )
    for name, found in present.items() if players else ():
        if found.gms and not found.unedited:  # It would stay, with its secrets.
            raise Refusal(
                f"{folder / name} is a {kind.unit} of your own {kind.name}, with secrets, so "
                f"nothing was written. Move that {kind.unit} out first.",
                ELSEWHERE,
                code="exists",
            )


def _check_is_not_inside_theirs(folder: Path, kind: Kind, campaign: str) -> None:
    for outer in folder.resolve().parents:
        index = _read(outer / kind.index.format(campaign=campaign))
        if _SEALED.match(index) and not kind.gms.search(index):
            raise Refusal(
                f"{folder} is inside the players' {kind.name}, {outer}, and yours has secrets, so "
                "nothing was written.",
                ELSEWHERE,
                code="exists",
            )


def _look_at(path: Path, name: str, kind: Kind, campaign: Sequence[str]) -> _Found:
    found = _SEALED.fullmatch(content := _read(path))
    fits = found and any(found[1] == _seal(each, name, found[2]) for each in campaign)
    return _Found(bool(found), bool(fits), bool(kind.gms.search(content)))


def _read(path: Path) -> bytes:
    """Line ends are evened out, since git and some editors change them unasked."""
    if path.is_symlink() or not path.is_file():
        return b""
    return path.read_bytes().replace(b"\r\n", b"\n")


def _seal(campaign: str, name: str, body: bytes) -> bytes:
    place = unicodedata.normalize("NFC", f"{campaign}\n{name}\n").encode(errors="replace")
    return hashlib.sha256(place + _HEAD_HASH.sub(b"", body)).hexdigest()[:16].encode()
