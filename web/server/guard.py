"""The checks that every request passes first, and the marks that every response gets."""

import re
import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scarbook.web.server.access import POLICY, WRONG_TOKEN
from scarbook.web.server.allowance import Allowance
from scarbook.web.server.public_url import PublicUrl

WRONG_AT_ONCE = 20
SECONDS_FOR_A_WRONG_ONE = 6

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
_OF_A_PROXY = ("forwarded", "x-forwarded-", "x-real-ip")


class Guard:
    """Middleware that refuses foreign hosts and sites, and limits wrong tokens."""

    def __init__(
        self, app: ASGIApp, *, lan: bool, public: PublicUrl | None, read_only: bool
    ) -> None:
        self._app = app
        self._read_only = read_only
        self._lan, self._public = lan, public
        machine = socket.gethostname().lower()
        own = (machine, f"{machine.partition('.')[0]}.local") if lan else ()
        self._names = {"localhost", *own}
        # Behind a proxy all have one address, and anyone can claim another. So they share this.
        self._wrong_tokens = Allowance(WRONG_AT_ONCE, 1 / SECONDS_FOR_A_WRONG_ONE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message.get("headers", [])
                message["headers"] = [*(_RAW_HEADERS | dict(own)).items()]
                if self._public:
                    self._limit(message)
            await send(message)

        app = self._refusal(scope["method"], Headers(scope=scope)) or self._app
        await app(scope, receive, marked)

    def _limit(self, response: Message) -> None:
        """Only a refusal is counted or changed, so a right token is never held up."""
        headers = MutableHeaders(scope=response)
        if all(name in headers for name in WRONG_TOKEN) and not self._wrong_tokens.spend():
            response["status"], headers["Retry-After"] = 429, str(SECONDS_FOR_A_WRONG_ONE)

    def _refusal(self, method: str, headers: Headers) -> ASGIApp | None:
        host = headers.get("host", "").lower()
        name = (found := _HOST.fullmatch(host)) and (found["v6"] or found["name"])
        is_direct = bool(name and self._is_this_machine(name))
        if not (self._lan or self._public) and any(e.startswith(_OF_A_PROXY) for e in headers):
            # The players' pages need no token now, and a proxy may be left from another evening.
            return PlainTextResponse("Behind a proxy, start Scarbook with --public-url.", 400)
        if not (is_direct or (self._public and name == self._public.name)):
            return PlainTextResponse("Open the link that Scarbook printed.", 400)
        if method in ("GET", "HEAD"):
            return None
        if self._read_only:
            return PlainTextResponse("This view is read-only.", 405, {"Allow": "GET, HEAD"})
        # Some browsers withhold even our own origin. No other site can send the token's header.
        origin = headers.get("origin", "null")
        if origin == "null" or (is_direct and origin.partition("://")[2] == host):
            return None
        if self._public and origin == self._public.origin:  # A proxy may have changed the host.
            return None
        return JSONResponse({"error": "Another site sent that.", "code": "forbidden"}, 403)

    def _is_this_machine(self, name: str) -> bool:
        """Another site can point its own name at this machine, but it can't rebind a number."""
        try:
            address = ip_address(name)
        except ValueError:
            return name in self._names
        return self._lan or address.is_loopback
