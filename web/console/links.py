"""The secrets in the links: one for each GM, each player, and each side of the table view.

They are kept between runs, so that open pages survive a restart. They live in the user's own
folder and never in the campaign, which gets copied and shared.
"""

import hashlib
import os
import secrets
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

import platformdirs
from pydantic import StringConstraints, TypeAdapter, ValidationError

from scarbook.app import Campaign, Refusal

MOST_GMS = 100


class Holder(NamedTuple):
    """A GM by name, or the player of a character by id. Whoever ran `open` has no name."""

    role: Literal["gm", "player", "view"]
    name: str

    @property
    def is_player(self) -> bool:
        return self.role == "player"


HOST = Holder("gm", "")
VIEWS = GMS_VIEW, PLAYERS_VIEW = Holder("view", "gm"), Holder("view", "players")
"""Their links open the table view, and can change nothing."""

_STORED = TypeAdapter(dict[Annotated[str, StringConstraints(pattern="^[0-9a-f]{32}$")], Holder])


def new_token() -> str:
    return secrets.token_hex(16)


class Links:
    """Without a path, they last only for this run."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._holders: dict[str, Holder] = {}
        self._passing: dict[str, Holder] = {}
        self._lock = threading.RLock()

    @classmethod
    def remembered(cls, campaign: Campaign, renew: Literal["all", "views"] | None = None) -> Self:
        """Any that are missing or damaged are made anew. It may raise `OSError`."""
        place = (
            campaign.location if "://" in campaign.location else Path(campaign.location).resolve()
        )
        name = hashlib.sha256(os.fsencode(place)).hexdigest()[:32]
        folder = platformdirs.user_state_path("scarbook", appauthor=False) / "links"
        # Another campaign at the same place has others, since its ids mean other people.
        links = cls(folder / f"{name}-console-{campaign.sitting.real.origin.hash[:16]}")
        tokens = {view: new_token() for view in VIEWS}
        if not renew:
            tokens |= _views_of_an_old_release(folder / name)
        kept = {} if renew == "all" else links._stored()
        links._keep(kept | tokens if renew else tokens | kept)
        (folder / name).unlink(missing_ok=True)
        return links

    def holder(self, token: str) -> Holder | None:
        """The person whose own it is.

        A lookup compares randomised hashes first, so its time says nothing of any token.
        """
        holder = self._holders.get(token) or self._passing.get(token)
        return None if holder in VIEWS else holder

    def gms(self) -> list[Holder]:
        return [each for each in self._holders.values() if each.role == "gm"]

    def token(self, holder: Holder) -> str:
        with self._lock:
            known = next((token for token, who in self._holders.items() if who == holder), None)
            if not known and holder.role == "gm" and len(self.gms()) >= MOST_GMS:
                raise Refusal(f"There are {MOST_GMS} GMs already.")
            return known or self.replace(holder)

    def replace(self, holder: Holder) -> str:
        with self._lock:
            token, own = new_token(), {who: token for token, who in self._holders.items()}
            try:
                # A second server may have replaced some meanwhile, and those must not come back.
                self._keep(own | self._stored() | {holder: token})
            except OSError as error:
                raise Refusal(f"The link can't be saved ({error}).", code="unavailable") from error
            return token

    def admit(self, token: str) -> None:
        """Let the link that chose this campaign go on working, for this run."""
        self._passing[token] = HOST

    def _stored(self) -> dict[Holder, str]:
        with suppress(FileNotFoundError, ValidationError):
            stored = _STORED.validate_json(self._path.read_bytes()) if self._path else {}
            return {who: token for token, who in stored.items()}
        return {}

    def _keep(self, tokens: dict[Holder, str]) -> None:
        holders = {token: who for who, token in tokens.items()}
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            # A temporary file is readable by its owner alone, and the rename is all or nothing.
            with tempfile.NamedTemporaryFile(dir=self._path.parent, delete=False) as file:
                file.write(_STORED.dump_json(holders, ensure_ascii=True))
            Path(file.name).replace(self._path)
        self._holders = holders


def _views_of_an_old_release(path: Path) -> dict[Holder, str]:
    """Up to 1.1 they had a file of their own, and their QR codes may be on a club's wall."""
    with suppress(FileNotFoundError, ValueError):
        holders = dict(zip(path.read_text("ascii").split(), VIEWS, strict=True))
        return {who: token for token, who in _STORED.validate_python(holders).items()}
    return {}
