"""Who may see what: the two audiences, and the checks that every request passes first."""

import re
import secrets
import socket
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlencode

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{styles}; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
"""The Content-Security-Policy. `styles` are the hashes of a document's own stylesheets."""

_HEADERS = {
    "Content-Security-Policy": POLICY.format(styles=""),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_RAW_HEADERS = dict(Headers(_HEADERS).raw)
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?")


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
        return self.token is None or secrets.compare_digest(token.encode(), self.token.encode())

    def link(self, path: str = "/", **query: object) -> str:
        """The address of one of this audience's pages."""
        given = {key: value for key, value in {**query, "token": self.token}.items() if value}
        return f"{self.prefix}{path}{'?' if given else ''}{urlencode(given)}"


class Guard:
    """Middleware that refuses foreign hosts and sites, and marks every response."""

    def __init__(self, app: ASGIApp, *, lan: bool, read_only: bool) -> None:
        self._app = app
        self._read_only = read_only
        self._lan = lan
        machine = socket.gethostname().lower()
        own = (machine, f"{machine.partition('.')[0]}.local") if lan else ()
        self._names = {"localhost", *own}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message.get("headers", [])
                message["headers"] = [*(_RAW_HEADERS | dict(own)).items()]
            await send(message)

        app, headers = self._app, Headers(scope=scope)
        host, reads = headers.get("host", ""), scope["method"] in ("GET", "HEAD")
        # Some browsers withhold even our own origin. No other site can send the token's header.
        origin = headers.get("origin", "null")
        if not self._is_ours(host):
            app = PlainTextResponse("Open the link that Scarbook printed.", 400)
        elif not reads and self._read_only:
            app = PlainTextResponse("This view is read-only.", 405, {"Allow": "GET, HEAD"})
        elif not reads and origin != "null" and origin.partition("://")[2] != host:
            app = JSONResponse({"error": "Another site sent that.", "code": "forbidden"}, 403)
        await app(scope, receive, marked)

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but it can't rebind a number."""
        if not (found := _HOST.fullmatch(host.lower())):
            return False
        name = found["v6"] or found["name"]
        try:
            address = ip_address(name)
        except ValueError:
            return name in self._names
        return self._lan or address.is_loopback
