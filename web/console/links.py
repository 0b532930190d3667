"""The console's tokens: one for each GM and each player. None is one that `serve` prints."""

import secrets
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import TypeAdapter, ValidationError

from scarbook.app import Campaign, Refusal
from scarbook.app.reading.watching import origin_of
from scarbook.web.server.tokens import home_of, write_secret

MOST_GMS = 100


class Holder(NamedTuple):
    """A GM by name, or the player of a character by id. Whoever ran `open` has no name."""

    role: Literal["gm", "player"]
    name: str

    @property
    def is_player(self) -> bool:
        return self.role == "player"


HOST = Holder("gm", "")

_STORED = TypeAdapter(dict[str, Holder])


def new_token() -> str:
    return secrets.token_hex(16)


class Links:
    """Without a path, they last only for this run."""

    def __init__(self, path: Path | None = None, holders: dict[str, Holder] | None = None) -> None:
        self._path, self._holders = path, holders or {}
        self._passing: dict[str, Holder] = {}
        self._lock = threading.RLock()

    @classmethod
    def remembered(cls, campaign: Campaign, *, renew: bool) -> Self:
        """Another campaign at the same place has others, since its ids mean other people."""
        home, holders = home_of(campaign.location), {}
        path = home.with_name(f"{home.name}-console-{origin_of(campaign)[:16]}")
        with suppress(FileNotFoundError, ValidationError):
            holders = {} if renew else _STORED.validate_json(path.read_bytes())
        write_secret(path, _STORED.dump_json(holders, ensure_ascii=True).decode())
        return cls(path, holders)

    def holder(self, token: str) -> Holder | None:
        """A lookup compares randomised hashes first, so its time says nothing of any token."""
        return self._holders.get(token) or self._passing.get(token)

    def gms(self) -> list[Holder]:
        return [each for each in self._holders.values() if not each.is_player]

    def token(self, holder: Holder) -> str:
        with self._lock:
            known = next((token for token, who in self._holders.items() if who == holder), None)
            if not known and not holder.is_player and len(self.gms()) >= MOST_GMS:
                raise Refusal(f"There are {MOST_GMS} GMs already.")
            return known or self.replace(holder)

    def replace(self, holder: Holder) -> str:
        with self._lock:
            token = new_token()
            holders = {t: who for t, who in self._holders.items() if who != holder}
            holders[token] = holder
            try:
                if self._path:
                    write_secret(self._path, _STORED.dump_json(holders, ensure_ascii=True).decode())
            except OSError as error:
                raise Refusal(f"The link can't be saved ({error}).", code="unavailable") from error
            self._holders = holders
            return token

    def admit(self, token: str) -> None:
        """Let the link that chose this campaign go on working, for this run."""
        self._passing[token] = HOST
