"""Running the site: the port, the links, and uvicorn."""

import asyncio
import gc
from contextlib import suppress
from typing import Self

import uvicorn
from starlette.applications import Starlette
from uvicorn.protocols.http.h11_impl import H11Protocol, RequestResponseCycle

from scarbook.app import Campaign
from scarbook.web.server.access import Audience, Guard
from scarbook.web.server.network import LOOPBACK, listen, room_addresses
from scarbook.web.server.routes import Site
from scarbook.web.server.tokens import Tokens

IDLE_SECONDS = 30.0
_OBJECTS_A_COLLECTION = 5000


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

    def __init__(self, *, port: int, lan: bool, read_only: bool) -> None:
        self._listener = listen(port, lan=lan)
        self.lan = lan
        self.port: int = self._listener.getsockname()[1]
        self.addresses = room_addresses() if lan else []
        """Where the room may reach it. Links for others have the first."""
        # On loopback the GM's token never crosses the network, which has no encryption.
        self.here = f"http://{LOOPBACK}:{self.port}"
        self.in_the_room = f"http://{[*self.addresses, LOOPBACK][0]}:{self.port}"
        application = Starlette()
        self.router = application.router
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                Guard(application, lan=lan, read_only=read_only),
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

    def site(self, campaign: Campaign, tokens: Tokens) -> Site:
        players = Audience(players=True, token=tokens.players if self.lan else None)
        gm = Audience(players=False, token=tokens.gm)
        invitation = self.in_the_room + players.link() if self.lan else None
        return Site(campaign, players, gm, invitation=invitation, stopping=self.stopping)

    def stopping(self) -> bool:
        return self._uvicorn.should_exit

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`."""
        # Many small collections go unnoticed. A rare one of everything would stall every screen.
        gc.freeze()
        gc.set_threshold(_OBJECTS_A_COLLECTION)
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


class Server(Host):
    """The table view alone."""

    def __init__(self, campaign: Campaign, tokens: Tokens, *, port: int, lan: bool) -> None:
        super().__init__(port=port, lan=lan, read_only=True)
        site = self.site(campaign, tokens)
        self.router.routes = site.routes()
        self.players_link = self.in_the_room + site.players.link()
        self.gm_link = self.here + site.gm.link()
