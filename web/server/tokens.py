"""The secrets in the links. They are kept between runs, so that open pages survive a restart.

They live in the user's own folder and never in the campaign, which gets copied and shared.
"""

import hashlib
import os
import re
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

_STORED = re.compile(rb"([0-9a-f]{32})\s+([0-9a-f]{32})\s*")


@dataclass(frozen=True, repr=False)
class Tokens:
    gm: str
    players: str

    @classmethod
    def random(cls) -> Self:
        return cls(gm=secrets.token_hex(16), players=secrets.token_hex(16))


def remembered_tokens(location: str, *, renew: bool = False) -> Tokens:
    """A campaign's tokens, made anew if they are missing or damaged. It may raise `OSError`."""
    path = home_of(location)
    if not renew and (tokens := _read(path)):
        return tokens
    tokens = Tokens.random()
    write_secret(path, f"{tokens.gm}\n{tokens.players}\n")
    return tokens


def write_secret(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    # A temporary file is readable by its owner alone, and the rename is all or nothing.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
        file.write(text)
    Path(file.name).replace(path)


def _read(path: Path) -> Tokens | None:
    try:
        found = _STORED.fullmatch(path.read_bytes())
    except FileNotFoundError:
        return None
    if not found or found[1] == found[2]:
        return None
    return Tokens(gm=found[1].decode(), players=found[2].decode())


def home_of(location: str) -> Path:
    state = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(state) if state else Path.home() / ".local" / "state"
    identity = location if "://" in location else Path(location).resolve()
    return folder / "scarbook" / "links" / hashlib.sha256(os.fsencode(identity)).hexdigest()[:32]
