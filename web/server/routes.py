"""The routes, and the way from a request to a page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route

from scarbook.app import Campaign, Refusal
from scarbook.app.games import find_game
from scarbook.app.reading.watching import Watcher
from scarbook.web.pages.gm import GmPages
from scarbook.web.pages.request import NotFound, PageRequest
from scarbook.web.pages.shared import PAGES
from scarbook.web.pages.templates import templates
from scarbook.web.server.access import Audience
from scarbook.web.server.assets import Assets
from scarbook.web.server.long_poll import LivePages, Page

_QUERY = ("step", "page", "all", "ruling", "compare", "fight")

View = Callable[[PageRequest], Page]


class Site:
    def __init__(
        self,
        campaign: Campaign,
        players: Audience,
        gm: Audience,
        *,
        invitation: str | None,
        stopping: Callable[[], bool],
    ) -> None:
        """`invitation` is the players' link for the room. Without one, only loopback is served."""
        self._campaign = campaign
        self.players, self.gm = players, gm
        self.invitation = invitation
        self.templates = templates(campaign.system)
        self.live = LivePages(Watcher(campaign).head, stopping)
        self._gm_pages = GmPages(campaign, stopping)

    def routes(self) -> list[BaseRoute]:
        players, gm = self.players, self.gm
        private = {"/audit": self._gm_pages.audit, "/branches": self._gm_pages.branches}
        routes: list[BaseRoute] = [static_files(find_game(self._campaign.system).web)]
        # The GM's come first, since each audience ends with a route that takes any path.
        for audience, views in ((gm, {"": PAGES["/"], **PAGES, **private}), (players, PAGES)):
            routes += [
                Route(audience.prefix + path, partial(self._answer, audience, view))
                for path, view in {**views, "/{unknown:path}": _unknown}.items()
            ]
        return routes

    async def _answer(self, audience: Audience, view: View, request: Request) -> Response:
        query = request.query_params
        if not audience.admits(query.get("token", "")):
            return self.notice(403, gm=not audience.players).response()
        asked = {name: query[name] for name in _QUERY if name in query} | request.path_params
        key = (audience, view, *asked.items())
        make = partial(self._make, audience, view, asked)
        return await self.live.answer(request, partial(self.live.edition, key, make))

    def _make(self, audience: Audience, view: View, asked: dict[str, str]) -> Page:
        try:
            with self._campaign.read(players=audience.players) as reader:
                request = PageRequest(reader, audience, asked, self.templates, self.invitation)
                try:
                    return view(request)
                except NotFound:
                    return replace(request.show("missing.html"), status=404)
        except Refusal as refusal:
            return self.notice(503, cause=None if audience.players else str(refusal))

    def notice(self, status: int, **values: object) -> Page:
        """A page that says nothing of the campaign, not even its name."""
        return Page.of(self.templates.get_template(f"{status}.html").render(values), status)


def _unknown(request: PageRequest) -> Page:
    raise NotFound


def static_files(game: str) -> Mount:
    return Mount("/static", Assets(packages=[("scarbook.web", "static"), (game, "static")]))
