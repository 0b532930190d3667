"""The console's routes. Pages take their token from the link, and all else from a header."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from scarbook.app import Refusal
from scarbook.app.catalogue import catalogue_of
from scarbook.app.reading.campaign_view import suggestions
from scarbook.app.reading.sheets import sheets
from scarbook.app.storage.transaction import now
from scarbook.documents.chronicle.site import site_of
from scarbook.documents.html.pages import sheets_html
from scarbook.domain.text.matching import one_word
from scarbook.web.console import api, screens
from scarbook.web.console.limits import LARGEST_BODY, LARGEST_UPLOAD, read_body
from scarbook.web.console.links import Holder
from scarbook.web.console.outlook import outlook
from scarbook.web.console.panels import panel
from scarbook.web.console.replies import reply_to
from scarbook.web.console.room import Room
from scarbook.web.console.tap import Tap
from scarbook.web.pages.request import number_in
from scarbook.web.pages.shared import document
from scarbook.web.server.long_poll import Page

_SUGGESTED = 40


def routes(room: Room) -> list[BaseRoute]:
    guarded, linked = partial(partial, api.guarded, room), partial(partial, _for_a_gm, room)
    return [
        Route("/api/do", guarded(api.do), methods=["POST"]),
        Route("/api/changes", guarded(api.changes)),
        Route("/console/", partial(_live, room, "gm")),
        Route("/seat/", partial(_live, room, "player")),
        Route("/console/tap", guarded(_tap), methods=["POST"]),
        Route("/console/panel/{name}", guarded(_panel)),
        Route("/console/outlook", guarded(_outlook)),
        Route("/console/complete", guarded(_complete)),
        Route("/console/sheets", linked(_sheets)),
        Route("/console/chronicle", linked(_chronicle)),
        Route("/console/backup", linked(_backup)),
    ]


def _holder(room: Room, role: str, request: Request) -> Holder | None:
    holder = room.links.holder(request.query_params.get("token", ""))
    return holder if holder and holder.role == role else None


async def _live(room: Room, role: str, request: Request) -> Response:
    async def page() -> Page:
        holder = _holder(room, role, request)
        try:
            drawn = await _screen(room, holder, request) if holder else None
        except Refusal as refusal:
            return room.site.notice(503, cause=None if role == "player" else str(refusal))
        # A link can be replaced while its page is drawn, which then holds the new token.
        if not drawn or not _holder(room, role, request):
            return room.site.notice(403, console=True)
        return drawn

    if not _holder(room, role, request):  # It may not wait, nor have the log looked at.
        return room.site.notice(403, console=True).response()
    return await room.live.answer(request, page)


async def _screen(room: Room, holder: Holder, request: Request) -> Page:
    if holder.is_player:
        return await room.live.edition(holder, partial(screens.seat, room, holder), in_turn=True)
    query = request.query_params
    tab = screens.Tab(
        query.get("view", "").capitalize(),
        query.get("fight"),
        tuple(query.get("beside", "").split()),
        number_in(query.get("session", "")),
        number_in(query.get("until", "")),
    )
    return await room.live.edition((holder, tab), partial(screens.console, room, holder, tab))


async def _tap(room: Room, holder: Holder, request: Request) -> Response:
    tap = await read_body(request, Tap, LARGEST_BODY if holder.is_player else LARGEST_UPLOAD)
    return await room.live.changing(partial(reply_to, room, holder, tap))


async def _panel(room: Room, holder: Holder, request: Request) -> Response:
    name, asked = request.path_params["name"], dict(request.query_params)
    return JSONResponse({"html": (await run_in_threadpool(panel, room, holder, name, asked)).html})


async def _outlook(room: Room, holder: Holder, request: Request) -> Response:
    return JSONResponse(await run_in_threadpool(outlook, room, holder, request.query_params))


async def _complete(room: Room, holder: Holder, request: Request) -> Response:
    def suggest() -> Response:
        campaign, line = room.acting(holder), request.query_params.get("line", "")
        campaign.sitting.actor.check_is_gm()
        stem, choices = campaign.query(partial(suggestions, catalogue_of(campaign.game), line=line))
        return JSONResponse({"stem": stem, "choices": [e[:2] for e in choices[:_SUGGESTED]]})

    return await run_in_threadpool(suggest)


def _for_a_gm(room: Room, make: Callable[[Room, Request], Response], request: Request) -> Response:
    if not _holder(room, "gm", request):
        return room.site.notice(403, console=True).response()
    try:
        return make(room, request)
    except Refusal as refusal:
        return room.site.notice(503, cause=str(refusal)).response()


def _sheets(room: Room, request: Request) -> Response:
    asked = request.query_params
    found = room.campaign.query(
        partial(sheets, foes="foes" in asked), players="secrets" not in asked
    )
    return document("".join(sheets_html(found))).response()


def _chronicle(room: Room, request: Request) -> Response:
    site = site_of(room.campaign, secrets="secrets" in request.query_params)
    name = quote(f"{one_word(site.title)}-chronicle{'' if site.players else '-with-secrets'}.zip")
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
    return Response(site.zipped(), headers=headers, media_type="application/zip")


def _backup(room: Room, request: Request) -> Response:
    campaign, folder = room.campaign, TemporaryDirectory(prefix="scarbook-")
    campaign.backup(copy := Path(folder.name, "copy"))
    name = f"{one_word(campaign.name)}-{now()[:10]}.scarbook"
    return FileResponse(copy, filename=name, background=BackgroundTask(folder.cleanup))
