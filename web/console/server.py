"""Serving the console, with the table view beside it."""

from collections.abc import Callable

from scarbook.app import Campaign
from scarbook.app.reading.watching import also_notify
from scarbook.web.console.grammar import Grammar, Shelf
from scarbook.web.console.links import HOST, Holder, Links
from scarbook.web.console.lobby import Lobby
from scarbook.web.console.room import Room
from scarbook.web.console.routes import routes
from scarbook.web.server.run import Host
from scarbook.web.server.tokens import Tokens


class ConsoleServer(Host):
    """Either `begin` a campaign, or `offer` some, before it is run."""

    def __init__(self, grammar: Grammar, *, port: int, lan: bool) -> None:
        super().__init__(port=port, lan=lan, read_only=False)
        self._grammar = grammar
        self._room: Room | None = None
        self._token = ""

    @property
    def console_link(self) -> str:
        return f"{self.here}/console/?token={self._token}"

    def begin(self, campaign: Campaign, tokens: Tokens, links: Links) -> None:
        campaign.status()  # One that can't be read is refused before any link is given out.
        if self._token:
            links.admit(self._token)
        site = self.site(campaign, tokens)
        self._room = room = Room(self, site, campaign, links, self._grammar)
        also_notify(campaign, room.notice)
        self._token = links.token(HOST)
        self.router.routes = [*routes(room), *site.routes()]

    def offer(self, shelf: Shelf, begin: Callable[[Campaign], None]) -> None:
        def chosen(campaign: Campaign) -> str:
            begin(campaign)
            return self.console_link.removeprefix(self.here)

        lobby = Lobby(shelf, chosen)
        self._token, self.router.routes = lobby.token, lobby.routes()

    def described(self) -> dict[str, object]:
        room, seats = self._room, {}
        for each in room.campaign.status().combatants if room else ():
            if room and each.pc:
                holder = Holder("player", each.id)
                seats[each.name] = {"url": room.link(holder), "token": room.links.token(holder)}
        return {
            "console": self.console_link,
            "token": self._token,
            "players": room and self.in_the_room + room.site.players.link(),
            "port": self.port,
            "seats": seats,
        }

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        if self._room:
            self._room.close()
