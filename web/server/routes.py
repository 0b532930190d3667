"""The routes, and the way from a request to a page."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp

from scarbook.app import Campaign, Refusal
from scarbook.app.games import find_game
from scarbook.web.pages.gm import GmPages
from scarbook.web.pages.request import NotFound, PageRequest
from scarbook.web.pages.shared import PAGES
from scarbook.web.pages.templates import templates
from scarbook.web.server.access import Audience, Guard
from scarbook.web.server.assets import Assets
from scarbook.web.server.long_poll import LivePages, Page

_LONGEST_WAIT = 60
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
        self._audiences = players, gm
        self._invitation = invitation
        self._templates = templates(campaign.system)
        self._live = LivePages(campaign, stopping)
        self._gm_pages = GmPages(campaign, stopping)

    def application(self) -> ASGIApp:
        players, gm = self._audiences
        private = {"/audit": self._gm_pages.audit, "/branches": self._gm_pages.branches}
        folders = ["scarbook.web", find_game(self._campaign.system).web]
        routes: list[BaseRoute] = [
            Mount("/static", Assets(packages=[(each, "static") for each in folders]))
        ]
        # The GM's come first, since each audience ends with a route that takes any path.
        for audience, views in ((gm, {"": PAGES["/"], **PAGES, **private}), (players, PAGES)):
            routes += [
                Route(audience.prefix + path, partial(self._answer, audience, view))
                for path, view in {**views, "/{unknown:path}": _unknown}.items()
            ]
        return Guard(Starlette(routes=routes), lan=self._invitation is not None)

    async def _answer(self, audience: Audience, view: View, request: Request) -> Response:
        query = request.query_params
        if not audience.admits(query.get("token", "")):
            return _response(self._notice(403, gm=not audience.players))
        asked = {name: query[name] for name in _QUERY if name in query} | request.path_params
        key = (audience, view, *asked.items())
        make = partial(self._make, audience, view, asked)
        if not (etag := request.headers.get("if-none-match")):
            return _response(await self._live.current(key, make))
        wait = re.fullmatch(r"wait=([0-9]{1,4})", request.headers.get("prefer", ""))
        patience = min(int(wait[1]), _LONGEST_WAIT) if wait else 0
        page = await self._live.changed(key, make, etag, patience, request.is_disconnected)
        return _response(page) if page else Response(status_code=304, headers={"ETag": etag})

    def _make(self, audience: Audience, view: View, asked: dict[str, str]) -> Page:
        try:
            with self._campaign.read(players=audience.players) as reader:
                request = PageRequest(reader, audience, asked, self._templates, self._invitation)
                try:
                    return view(request)
                except NotFound:
                    return replace(request.show("missing.html"), status=404)
        except Refusal as refusal:
            return self._notice(503, cause=None if audience.players else str(refusal))

    def _notice(self, status: int, **values: object) -> Page:
        """A page that says nothing of the campaign, not even its name."""
        return Page(self._templates.get_template(f"{status}.html").render(values), status)


def _unknown(request: PageRequest) -> Page:
    raise NotFound


def _response(page: Page) -> Response:
    return HTMLResponse(page.html, page.status, {"ETag": page.etag, **page.headers})
