"""The campaigns: choose one, bring one back, make one, or try the demo."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from scarbook.app import Campaign, Refusal
from scarbook.app.games import find_game, installed_games
from scarbook.app.storage.backup_list import backups_of, latest_of, lost_campaigns
from scarbook.documents.html.environment import templates
from scarbook.web.console import api
from scarbook.web.console.limits import read_body
from scarbook.web.console.links import HOST, new_token
from scarbook.web.console.room import Room
from scarbook.web.server.access import WRONG_TOKEN, is_same
from scarbook.web.server.assets import static_files
from scarbook.web.server.long_poll import Page


class Shelf(Protocol):
    """The campaigns to choose from."""

    def files(self) -> list[str]: ...

    def open(self, file: str) -> Campaign: ...

    def create(self, name: str, system: str) -> Campaign: ...

    def demo(self, system: str) -> Campaign: ...


class _Choice(BaseModel):
    key: str = Field(default="", max_length=200)
    file: str = ""
    lost: str = ""
    name: str | None = None
    system: str = "chopwood"


class Lobby:
    """`begin` is given the campaign, and gives the link to go on to. Only the host comes here."""

    def __init__(
        self, shelf: Shelf, begin: Callable[[Campaign], str], room: Callable[[], Room | None]
    ) -> None:
        self._shelf, self._begin, self._room = shelf, begin, room
        self.token = new_token()
        self._templates = templates(find_game("chopwood"), "scarbook.web")
        self._lock, self._last = threading.Lock(), ("", "", "")

    def routes(self) -> list[BaseRoute]:
        own = [
            Route("/campaigns/", self._page),
            Route("/campaigns/tap", self._tap, methods=["POST"]),
        ]
        first = [static_files(find_game("chopwood")), Route("/console/", self._page)]
        return [*own, *([] if self._room() else first)]

    def _admits(self, token: str) -> bool:
        if room := self._room():
            return room.links.holder(token) == HOST
        return is_same(token, self.token)

    def _page(self, request: Request) -> Response:
        if not self._admits(request.query_params.get("token", "")):
            notice = self._templates.get_template("403.html")
            return Page(notice.render(console=True), 403, WRONG_TOKEN).response()
        room, page = self._room(), self._templates.get_template("console/lobby.html")
        now = room and Path(room.campaign.location).resolve()
        html = page.render(
            files=[each for each in self._shelf.files() if Path(each).resolve() != now],
            lost=self._lost(),
            games={name: find_game(name).title for name in installed_games()},
            open=room and (room.campaign.name, room.audience(HOST).console),
        )
        return Page(html).response()

    def _lost(self) -> list[str]:
        """What a folder with no campaign once held."""
        if self._shelf.files():
            return []
        return [file for file in lost_campaigns() if file == Path(file).name]

    async def _tap(self, request: Request) -> Response:
        try:
            token = api.bearer(request)
            if not (self._admits(token) or (token and is_same(token, self._last[0]))):
                raise Refusal("That token is not known.", code="unauthorised")
            choice = await read_body(request, _Choice)
            return JSONResponse({"go": await run_in_threadpool(self._choose, token, choice)})
        except Refusal as refusal:
            return api.refused(Refusal(refusal.cause, code=refusal.code))

    def _choose(self, token: str, choice: _Choice) -> str:
        """A choice whose answer was lost comes again, with a token that it has made out of date."""
        with self._lock:
            if (token, choice.key) != self._last[:2]:
                if not self._admits(token):
                    raise Refusal("Another campaign is open now.", code="unauthorised")
                self._last = token, choice.key, self._begin(self._campaign(choice))
            return self._last[2]

    def _campaign(self, choice: _Choice) -> Campaign:
        if choice.lost:
            if choice.lost not in self._lost() or not (last := latest_of(backups_of(choice.lost))):
                raise Refusal("That can't be brought back from here. Reload the page.")
            Campaign.restore(last.path, choice.lost)
            return self._shelf.open(choice.lost)
        if choice.file:
            return self._shelf.open(choice.file)
        find_game(choice.system)  # A page may name no file of this machine.
        if choice.name is None:
            return self._shelf.demo(choice.system)
        return self._shelf.create(choice.name, choice.system)
