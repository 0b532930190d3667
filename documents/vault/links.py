"""Links, in the GM's own notes, to notes of Scarbook's that are no longer there."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

_LINK = re.compile(
    r"\[\[(?P<wiki>[^\[\]|#\\\n]+)[^\[\]\n]*\]\]"
    r"|\[[^\[\]\n]*\]\(<?(?P<url>[^\[\]<>#:\n]+?\.md)(?:#[^\[\])\n]*)?>?\)"
)


@dataclass(frozen=True)
class DeadLink:
    note: str
    """The path to the note that holds it, from the folder."""
    link: str


def dead_links(folder: Path, ours: Collection[str], removed: Collection[str]) -> Iterator[DeadLink]:
    """Those that lead nowhere, and name a note just `removed` or one in a subfolder of `ours`.

    A GM links to notes that are yet to be written, so no other link is taken for dead.
    """
    folder = folder.resolve()
    top = next(
        (each for each in (folder, *folder.parents) if (each / ".obsidian").is_dir()), folder
    )
    files = list(_files(top))
    found = {way for each in files for way in _ways_to(each, top)}
    gone = {way for each in removed for way in _ways_to(folder / each, top)}
    homes = {way for each in ours for way in _ways_to(folder / each, top)}
    for note in (each for each in files if each.suffix.lower() == ".md"):
        for link, target in _links(note):
            relative = target.startswith(("./", "../"))
            way = _key(os.path.normpath(note.parent / target) if relative else target.lstrip("/"))
            if way not in found and (way in gone or way.rpartition("/")[0] in homes):
                yield DeadLink(Path(os.path.relpath(note, folder)).as_posix(), link)


def _files(top: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(top):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        yield from filter(Path.is_file, (Path(place, each) for each in sorted(names)))


def _links(note: Path) -> Iterator[tuple[str, str]]:
    """Each as it is written, once, with its target."""
    with suppress(OSError):
        found = _LINK.finditer(note.read_text("utf-8", "replace"))
        yield from {
            each[0]: (each["wiki"] or unquote(each["url"])).strip() for each in found
        }.items()


def _ways_to(path: Path, top: Path) -> list[str]:
    """Its whole path, and each ending by which Obsidian finds it: "Combatants/Jo", or "Jo"."""
    parts = path.relative_to(top).parts
    return [_key(str(path)), *(_key("/".join(parts[n:])) for n in range(len(parts)))]


def _key(path: str) -> str:
    return unicodedata.normalize("NFC", path.replace(os.sep, "/")).casefold().removesuffix(".md")
