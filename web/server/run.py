"""Running the site: the port, its addresses, and uvicorn."""

import asyncio
from contextlib import suppress
from typing import Self

import uvicorn
from starlette.applications import Starlette
from uvicorn.protocols.http.h11_impl import H11Protocol, RequestResponseCycle

from scarbook.web.server.guard import Guard
from scarbook.web.server.network import LOOPBACK, listen, room_addresses
from scarbook.web.server.public_url import PublicUrl

IDLE_SECONDS = 30.0


class _Impatient(H11Protocol):
    """uvicorn itself waits for ever for a request that is never sent, or never finished."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.loop.call_later(IDLE_SECONDS, self._close_if_idle, None)

    def _close_if_idle(self, last: RequestResponseCycle | None) -> None:
        if self.cycle is last and (last is None or last.response_complete):
            self.transport.close()
        elif not self.transport.is_closing():
            self.loop.call_later(IDLE_SECONDS, self._close_if_idle, self.cycle)


class Host:
    """It listens from the moment that it is made, so its links may be opened at once."""

    def __init__(
        self, *, port: int, lan: bool, read_only: bool, public: PublicUrl | None = None
    ) -> None:
        self._listener = listen(port, lan=lan)
        self.public, self.read_only = public, read_only
        self.is_shared = lan or public is not None
        """Whether other devices are let in, be it through a proxy. All pages then need a token."""
        self.port: int = self._listener.getsockname()[1]
        self.addresses = room_addresses() if lan else []
        """Where the room may reach it. Links for others have the first."""
        self.here = f"http://{LOOPBACK}:{self.port}"
        nearby = f"http://{[*self.addresses, LOOPBACK][0]}:{self.port}"
        self.in_the_room = public.origin if public else nearby
        # The GM's token never crosses the room's network, which has no encryption.
        self.for_the_gm = public.origin if public else self.here
        application = Starlette()
        self.router = application.router
        # Behind a proxy, a redirect would send the token to a plain http:// address.
        self.router.redirect_slashes = False
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                Guard(application, lan=lan, public=public, read_only=read_only),
                http=_Impatient,
                access_log=False,  # It would print the tokens.
                log_config=None,
                log_level="error",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=5,
            )
        )

    def stopping(self) -> bool:
        return self._uvicorn.should_exit

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`."""
        # Windows' own loop closes the listener for good if a phone drops out while connecting.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with suppress(KeyboardInterrupt), runner:
            runner.run(self._uvicorn.serve([self._listener]))

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()
