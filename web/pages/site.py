"""The table view's routes, and the way from a request to a page."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from scarbook.app import Campaign, Refusal
from scarbook.app.reading.watching import Watcher
from scarbook.documents.html.environment import templates
from scarbook.web.pages.gm import audit, branches
from scarbook.web.pages.request import NotFound, PageRequest
from scarbook.web.pages.shared import PAGES
from scarbook.web.server.access import WRONG_TOKEN, Audience
from scarbook.web.server.assets import static_files
from scarbook.web.server.long_poll import LivePages, Page

_QUERY = ("step", "page", "all", "ruling", "compare", "fight", "q", "only")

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
        """`invitation` is the players' link for others. Without one, only loopback is served."""
        self._campaign = campaign
        self.players, self.gm = players, gm
        self.invitation = invitation
        self.templates = templates(campaign.game, "scarbook.web")
        self.live = LivePages(Watcher(campaign.sitting.storage).head, stopping)
        self._gm_pages: dict[str, View] = {
            "/audit": partial(audit, campaign, stopping),
            "/branches": partial(branches, campaign),
        }
        self.stopping = stopping
        self.personal: Callable[[str], Audience | None] | None = None
        """With a console, the audience of a token that is one person's own."""

    def routes(self) -> list[BaseRoute]:
        gms = {"": PAGES["/"], **PAGES, **self._gm_pages}
        routes: list[BaseRoute] = [static_files(self._campaign.game)]
        # The GM's come first, since each audience ends with a route that takes any path.
        for audience, views in ((self.gm, gms), (self.players, PAGES)):
            routes += [
                Route(audience.prefix + path, partial(self._answer, audience, view))
                for path, view in {**views, "/{unknown:path}": _unknown}.items()
            ]
        return routes

    async def _answer(self, audience: Audience, view: View, request: Request) -> Response:
        query, refused = request.query_params, partial(self._refusal, audience)
        token = query.get("token", "")
        asked = {name: query[name] for name in _QUERY if name in query} | request.path_params

        async def page() -> Page:
            # A link can be replaced while its request waits.
            if not (admitted := self._admitted(audience, token)):
                return refused()
            key = (admitted, view, *asked.items())
            return await self.live.edition(key, partial(self._make, admitted, view, asked))

        if not self._admitted(audience, token):
            return refused().response()
        return await self.live.answer(request, page)

    def _refusal(self, audience: Audience) -> Page:
        return self.notice(
            403, gm=not audience.players, command="open" if self.personal else "serve"
        )

    def _admitted(self, audience: Audience, token: str) -> Audience | None:
        """Links carry on the token that came, so no page gives anyone a second one."""
        own = self.personal and self.personal(token)
        if own and own.players == audience.players:
            return own
        return audience if audience.admits(token) else None

    def _make(self, audience: Audience, view: View, asked: dict[str, str]) -> Page:
        invitation = None if audience.players and audience.personal else self.invitation
        try:
            with self._in_hands_of(audience).read(players=audience.players) as reader:
                request = PageRequest(reader, audience, asked, self.templates, invitation)
                try:
                    return view(request)
                except NotFound:
                    return replace(request.show("missing.html"), status=404)
        except Refusal as refusal:
            return self.notice(503, cause=None if audience.players else str(refusal))

    def _in_hands_of(self, audience: Audience) -> Campaign:
        """Someone whose character is no player's any more reads what all players do."""
        with suppress(Refusal):
            if audience.character:
                return self._campaign.acting_as(player=f"@{audience.character}")
        return self._campaign

    def notice(self, status: int, **values: object) -> Page:
        """A page that says nothing of the campaign, not even its name."""
        html = self.templates.get_template(f"{status}.html").render(values)
        return Page(html, status, WRONG_TOKEN if status == 403 else {})


def _unknown(request: PageRequest) -> Page:
    raise NotFound
