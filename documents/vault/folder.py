"""A folder of notes that Scarbook and the GM both write in, where the GM's words always win.

Each of Scarbook's notes carries a seal: a hash of its campaign, its place and its text. A note is
replaced or removed only while its seal fits, so the folder needs no index that a sync could lose.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from scarbook.app.local.paths import ELSEWHERE
from scarbook.documents.files import write_whole
from scarbook.documents.vault.links import DeadLink, dead_links
from scarbook.domain.errors import SAME, Refusal, Way

COMBATANTS, SESSIONS = "Combatants", "Sessions"

LONGEST_NAME = 120
"""In bytes, which leaves room in the 255 of a file name and the 260 of a Windows path."""

_DEVICES = re.compile(r"^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)
_SEALED = re.compile(rb"---\nscarbook: seal-([0-9a-f]{16})\n(.*)", re.DOTALL)
_GMS = re.compile(rb"^> \*\*.*The GM's copy", re.MULTILINE)
"""The banner of each note in a GM's vault, whichever release wrote it."""


def safe_name(name: str) -> str:
    """A file name that Windows, macOS and Linux all take, and that an Obsidian link can hold."""
    kept = "".join(
        letter if letter in "-'’(),.!+" or _is_wordy(letter) else " "
        for letter in unicodedata.normalize("NFC", name)
    )
    short = " ".join(kept.split()).encode()[:LONGEST_NAME].decode(errors="ignore")
    return _DEVICES.sub(r"\1-", short.strip(". ")) or "Unnamed"


def _is_wordy(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category[0] in "LNM" or category == "So"


def distinct_names(names: Iterable[str]) -> list[str]:
    """Safe names that differ even where case doesn't count. The first keeps the plain one."""
    taken: dict[str, str] = {}
    last_number: dict[str, int] = {}
    for name in map(safe_name, names):
        chosen = name
        while _folded(chosen) in taken:
            last_number[name] = last_number.get(name, 1) + 1
            chosen = f"{name} ({last_number[name]})"
        taken[_folded(chosen)] = chosen
    return list(taken.values())


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name.upper().casefold())


@dataclass(frozen=True)
class Update:
    """What became of each note, by its path in the folder."""

    path: str
    written: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """The GM's own, which Scarbook would otherwise have replaced or removed."""
    removed: list[str] = field(default_factory=list)
    dead_links: list[DeadLink] = field(default_factory=list)


def update(folder: Path, campaign: str, notes: Mapping[str, str], *, players: bool) -> Update:
    """Bring a folder up to date. Each note's text opens with its properties, less the first ---."""
    for place in (folder, folder / COMBATANTS, folder / SESSIONS):
        if place.exists() and not place.is_dir():
            raise Refusal(f"{place} is a file, and a vault needs a folder.", ELSEWHERE)
    done = Update(str(folder))
    present = {
        path.relative_to(folder).as_posix(): _read(path)
        for place in (folder, folder / COMBATANTS, folder / SESSIONS)
        for path in sorted(place.glob("*.[mM][dD]"))
    }
    (_check_holds_no_secret if players else _check_is_not_the_players)(folder, campaign, present)
    # Notes that no longer apply go first: one may be in the way of a name that differs by case.
    # They go at all because a note left over from the GM's vault would tell players its secrets.
    in_the_way: dict[str, str] = {}
    for name, content in present.items():
        wanted = unicodedata.normalize("NFC", name) in notes
        if not _is_unedited(content, campaign, name):
            in_the_way[_folded(name)] = name
            if _SEALED.match(content) and not wanted:
                done.kept.append(name)
        elif not wanted:
            (folder / name).unlink()
            done.removed.append(name)
    for name, text in notes.items():
        path, body = folder / name, text.encode()
        content = b"---\nscarbook: seal-%s\n%s" % (_seal(campaign, name, body), body)
        if theirs := in_the_way.get(_folded(name)):
            done.kept.extend({theirs} - set(done.kept))
        elif _read(path) == content:
            done.unchanged.append(name)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, [content])
            done.written.append(name)
    done.dead_links.extend(dead_links(folder, (COMBATANTS, SESSIONS), done.removed))
    return done


def _check_is_not_the_players(folder: Path, campaign: str, present: Mapping[str, bytes]) -> None:
    """Edited notes count only where there are no others: a GM may delete a note's banner."""
    unedited = [text for name, text in present.items() if _is_unedited(text, campaign, name)]
    if not all(map(_GMS.search, unedited or filter(_SEALED.match, present.values()))):
        raise Refusal(
            f"{folder} holds the players' vault, and yours has secrets, so nothing was written.",
            Way("To bring theirs up to date", SAME, players=True),
            ELSEWHERE,
            code="exists",
        )
    for outer in folder.resolve().parents:
        index = _read(outer / f"{campaign}.md")
        if _SEALED.match(index) and not _GMS.search(index):
            raise Refusal(
                f"{folder} is inside the players' vault, {outer}, and yours has secrets, so "
                "nothing was written.",
                ELSEWHERE,
                code="exists",
            )


def _check_holds_no_secret(folder: Path, campaign: str, present: Mapping[str, bytes]) -> None:
    """A note of the GM's vault that has been edited would stay, with its secrets."""
    for name, text in present.items():
        if _GMS.search(text) and not _is_unedited(text, campaign, name):
            raise Refusal(
                f"{folder / name} is a note of your own vault, with secrets, so nothing was "
                "written. Move that note out first.",
                ELSEWHERE,
                code="exists",
            )


def _read(path: Path) -> bytes:
    """Line ends are evened out, since git and some editors change them unasked."""
    if path.is_symlink() or not path.is_file():
        return b""
    return path.read_bytes().replace(b"\r\n", b"\n")


def _is_unedited(content: bytes, campaign: str, name: str) -> bool:
    sealed = _SEALED.fullmatch(content)
    return bool(sealed and sealed[1] == _seal(campaign, name, sealed[2]))


def _seal(campaign: str, name: str, body: bytes) -> bytes:
    place = unicodedata.normalize("NFC", f"{campaign}\n{name}\n").encode(errors="replace")
    return hashlib.sha256(place + body).hexdigest()[:16].encode()
