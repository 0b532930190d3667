"""The vault as a folder: the names of its notes, and bringing them up to date."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from scarbook.documents import folders
from scarbook.documents.vault.links import DeadLink, dead_links
from scarbook.domain.errors import SAME, Way

COMBATANTS, SESSIONS = "Combatants", "Sessions"

LONGEST_NAME = 120
"""In bytes, which leaves room in the 255 of a file name and the 260 of a Windows path."""

_DEVICES = re.compile(r"^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)
VAULT = folders.Kind(
    name="vault",
    unit="note",
    patterns=("*.[mM][dD]",),
    index="{campaign}.md",
    gms=re.compile(rb"^> \*\*.*The GM's copy", re.MULTILINE),
    update_theirs=Way("To bring theirs up to date", SAME, players=True),
    subfolders=(COMBATANTS, SESSIONS),
)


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
        while folders.folded(chosen) in taken:
            last_number[name] = last_number.get(name, 1) + 1
            chosen = f"{name} ({last_number[name]})"
        taken[folders.folded(chosen)] = chosen
    return list(taken.values())


@dataclass(frozen=True)
class VaultUpdate(folders.Update):
    dead_links: list[DeadLink] = field(default_factory=list)


def update(folder: Path, campaign: str, notes: Mapping[str, str], *, players: bool) -> VaultUpdate:
    files = {name: folders.sealed(campaign, name, text) for name, text in notes.items()}
    done = folders.update(folder, VAULT, [campaign], files, players=players)
    dead = dead_links(folder, VAULT.subfolders, done.removed)
    return VaultUpdate(**vars(done), dead_links=list(dead))
