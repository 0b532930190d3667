"""The server: the table view, and the console beside it unless it is read-only."""

from collections.abc import Callable

from scarbook.app import Campaign
from scarbook.web.console.links import GMS_VIEW, HOST, PLAYERS_VIEW, Holder, Links
from scarbook.web.console.lobby import Lobby, Shelf
from scarbook.web.console.room import Room
from scarbook.web.console.routes import routes
from scarbook.web.pages.site import Site
from scarbook.web.server.access import Audience
from scarbook.web.server.public_url import PublicUrl
from scarbook.web.server.run import Host


class Server(Host):
    """Before it is run, `offer` some campaigns, `begin` one, or do both in that order."""

    def __init__(
        self, *, port: int, lan: bool, read_only: bool = False, public: PublicUrl | None = None
    ) -> None:
        super().__init__(port=port, lan=lan, read_only=read_only, public=public)
        self.room: Room | None = None
        self.players_link: str | None = None
        self.gm_link: str | None = None
        self._token = ""
        self._lobby: Lobby | None = None
        self._site: Site | None = None

    @property
    def console_path(self) -> str:
        return f"/console/?token={self._token}"

    @property
    def console_link(self) -> str:
        return self.for_the_gm + self.console_path

    def begin(self, campaign: Campaign, links: Links) -> None:
        campaign.status()  # One that can't be read is refused before any link is given out.
        players = Audience(
            players=True, token=links.token(PLAYERS_VIEW) if self.is_shared else None
        )
        gm = Audience(players=False, token=links.token(GMS_VIEW))
        self.players_link = self.in_the_room + players.link()
        self.gm_link = self.for_the_gm + gm.link()
        invitation = self.players_link if self.is_shared else None

        def stopping() -> bool:
            return self.stopping() or self._site is not site

        self._site = site = Site(campaign, players, gm, invitation=invitation, stopping=stopping)
        if not self.read_only:
            # Another campaign's link must not come to act in this one.
            if self.room:
                self.room.close()
            elif self._token:
                links.admit(self._token)
            self.room = Room(self, site, campaign, links)
            self.room.has_lobby = self._lobby is not None
            campaign.sitting.real.also_notify(self.room.notice)
            self._token = links.token(HOST)
        self.router.routes = [
            *(self._lobby.routes() if self._lobby else ()),
            *(routes(self.room) if self.room else ()),
            *site.routes(),
        ]

    def offer(self, shelf: Shelf, begin: Callable[[Campaign], None]) -> None:
        def chosen(campaign: Campaign) -> str:
            begin(campaign)
            return self.console_path

        self._lobby = lobby = Lobby(shelf, chosen, lambda: self.room)
        self._token, self.router.routes = lobby.token, lobby.routes()

    def described(self) -> dict[str, object]:
        if self.read_only:
            return {"players": self.players_link, "gm": self.gm_link, "port": self.port}
        room, seats = self.room, {}
        for each in room.campaign.status().combatants if room else ():
            if room and each.pc:
                holder = Holder("player", each.id)
                seats[each.name] = {"url": room.link(holder), "token": room.links.token(holder)}
        return {
            "console": self.console_link,
            "token": self._token,
            "players": self.players_link,
            "port": self.port,
            "seats": seats,
        }

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        if self.room:
            self.room.close()
