"""Running the site: the port, the links, and uvicorn."""

from contextlib import suppress
from typing import Self

import uvicorn

from scarbook.app import Campaign
from scarbook.web.server.access import Audience
from scarbook.web.server.network import LOOPBACK, listen, room_addresses
from scarbook.web.server.routes import Site
from scarbook.web.server.tokens import Tokens


class Server:
    """It listens from the moment that it is made, so its links may be opened at once."""

    def __init__(self, campaign: Campaign, tokens: Tokens, *, port: int, lan: bool) -> None:
        self._listener = listen(port, lan=lan)
        self.port: int = self._listener.getsockname()[1]
        self.addresses = room_addresses() if lan else []
        """Where the room may reach it. The players' link has the first."""
        players = Audience(players=True, token=tokens.players if lan else None)
        gm = Audience(players=False, token=tokens.gm)
        self.players_link = f"http://{[*self.addresses, LOOPBACK][0]}:{self.port}{players.link()}"
        # On loopback the GM's token never crosses the network, which has no encryption.
        self.gm_link = f"http://{LOOPBACK}:{self.port}{gm.link()}"
        site = Site(
            campaign,
            players,
            gm,
            invitation=self.players_link if lan else None,
            stopping=lambda: self._uvicorn.should_exit,
        )
        self._uvicorn: uvicorn.Server = uvicorn.Server(
            uvicorn.Config(
                site.application(),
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

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`."""
        with suppress(KeyboardInterrupt):
            self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()
