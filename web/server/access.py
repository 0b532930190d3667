"""Who may see what: the two audiences, and what their pages may load."""

import secrets
from dataclasses import dataclass, field
from urllib.parse import urlencode

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{styles}; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
"""The Content-Security-Policy. `styles` are the hashes of a document's own stylesheets."""

WRONG_TOKEN = {"WWW-Authenticate": "Bearer"}
"""Marks each refusal of a token, and no other answer. The guard and live.js go by it."""


def is_same(token: str, known: str) -> bool:
    """The time that it takes says nothing of how near a guess came."""
    return secrets.compare_digest(token.encode(errors="replace"), known.encode())


@dataclass(frozen=True)
class Audience:
    """The players or the GM. The path alone says which, so no token ever changes what `/` shows."""

    players: bool
    token: str | None = field(repr=False)
    personal: bool = False
    """Whether the token is one person's, from the console, rather than the table view's."""
    character: str | None = None
    """That of the player whose token it is."""

    @property
    def prefix(self) -> str:
        return "" if self.players else "/gm"

    @property
    def console(self) -> str | None:
        """Where this GM can change what these pages only show."""
        return f"/console/?token={self.token}" if self.personal and not self.players else None

    def sections(self, **tab: str) -> dict[str, str]:
        """The one navigation: each section's address. `tab` keeps a console with its fight."""
        if self.console:
            views = {"Fight": {}, **{e: {"view": e.lower()} for e in ("Party", "Prepare", "Story")}}
            queries = {name: {**view, **tab, "token": self.token} for name, view in views.items()}
            return {name: f"/console/?{urlencode(query)}" for name, query in queries.items()}
        fight = f"/seat/?token={self.token}" if self.character else self.link()
        return {"Fight": fight, "Party": self.link("/combatants"), "Story": self.link("/recaps")}

    def admits(self, token: str) -> bool:
        return self.token is None or is_same(token, self.token)

    def link(self, path: str = "/", **query: object) -> str:
        """The address of one of this audience's pages."""
        given = {key: value for key, value in {**query, "token": self.token}.items() if value}
        return f"{self.prefix}{path}{'?' if given else ''}{urlencode(given)}"
