"""The console's routes. Pages take their token from the link, and all else from a header."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from scarbook.app import Refusal
from scarbook.app.reading.scene import Stale
from scarbook.app.reading.sheets import sheets
from scarbook.app.storage.transaction import now
from scarbook.documents.html.pages import sheets_html
from scarbook.domain.text.matching import one_word
from scarbook.web.console import api, screens
from scarbook.web.console.acts import Tapped
from scarbook.web.console.limits import LARGEST_BODY, LARGEST_UPLOAD, read_body
from scarbook.web.console.links import Holder
from scarbook.web.console.panels import panel
from scarbook.web.console.questions import Question
from scarbook.web.console.room import Room
from scarbook.web.console.tap import Tap
from scarbook.web.console.wording import in_the_consoles_words
from scarbook.web.pages.shared import document
from scarbook.web.server.long_poll import Page

_SUGGESTED = 40


def routes(room: Room) -> list[BaseRoute]:
    guarded, linked = partial(partial, api.guarded, room), partial(partial, _for_a_gm, room)
    return [
        Route("/api/do", guarded(api.do), methods=["POST"]),
        Route("/api/changes", guarded(api.changes)),
        Route("/console/", partial(_live, room, "gm", _console)),
        Route("/seat/", partial(_live, room, "player", _seat)),
        Route("/console/tap", guarded(_tap), methods=["POST"]),
        Route("/console/panel/{name}", guarded(_panel)),
        Route("/console/complete", guarded(_complete)),
        Route("/console/sheets", linked(_sheets)),
        Route("/console/backup", linked(_backup)),
    ]


def _holder(room: Room, role: str, request: Request) -> Holder | None:
    holder = room.links.holder(request.query_params.get("token", ""))
    return holder if holder and holder.role == role else None


async def _live(
    room: Room,
    role: str,
    edition: Callable[[Room, Holder, Request], Awaitable[Page]],
    request: Request,
) -> Response:
    async def page() -> Page:
        holder = _holder(room, role, request)
        try:
            drawn = await edition(room, holder, request) if holder else None
        except Refusal as refusal:
            return room.site.notice(503, cause=None if role == "player" else str(refusal))
        # A link can be replaced while its page is drawn, which then holds the new token.
        if not drawn or not _holder(room, role, request):
            return room.site.notice(403, console=True)
        return drawn

    return await room.live.answer(request, page)


async def _console(room: Room, gm: Holder, request: Request) -> Page:
    # Threads that draw at once take turns, and hold up every answer. So the phones go first.
    if room.seated:
        await _seats(room)
        await asyncio.sleep(0)
    fight = request.query_params.get("fight")
    return await room.live.edition((gm, fight), partial(screens.console, room, gm, fight))


async def _seat(room: Room, player: Holder, request: Request) -> Page:
    if player.name not in room.seated:
        room.seated |= {player.name}
    return (await _seats(room))[player.name]


async def _seats(room: Room) -> dict[str, Page]:
    return await room.live.edition(room.seated, partial(screens.seats, room, room.seated))


async def _tap(room: Room, holder: Holder, request: Request) -> Response:
    tap = await read_body(request, Tap, LARGEST_BODY if holder.is_player else LARGEST_UPLOAD)

    def carry_out() -> object:
        entered = room.entered[holder, tap.whatif]
        before = entered.entries.copy()
        try:
            return Tapped(room, holder, tap).carry_out()
        finally:
            unlogged = tap.whatif or tap.act in ("whatif", "link") or entered.entries != before
            if unlogged and not holder.is_player:
                room.turn += 1

    try:
        return JSONResponse(await room.live.changing(carry_out))
    except Question as question:
        page = room.render(f"questions/{question.template}", **question.values)
        return JSONResponse({"question": page.html})
    except Stale as stale:
        return api.refused(stale, news=stale.news, seen=stale.marks)
    except Refusal as refusal:
        worded = in_the_consoles_words(str(refusal), player=holder.is_player)
        return api.refused(refusal if tap.typed else Refusal(worded, code=refusal.code))


async def _panel(room: Room, holder: Holder, request: Request) -> Response:
    name, asked = request.path_params["name"], dict(request.query_params)
    return JSONResponse({"html": (await run_in_threadpool(panel, room, holder, name, asked)).html})


async def _complete(room: Room, holder: Holder, request: Request) -> Response:
    def suggest() -> Response:
        campaign = room.acting(holder, imagined=True)
        campaign.sitting.actor.check_is_gm()
        stem, choices = room.grammar.suggestions(campaign, request.query_params.get("line", ""))
        return JSONResponse({"stem": stem, "choices": choices[:_SUGGESTED]})

    return await run_in_threadpool(suggest)


def _for_a_gm(
    room: Room, make: Callable[[Room, Holder, Request], Response], request: Request
) -> Response:
    if not (gm := _holder(room, "gm", request)):
        return room.site.notice(403, console=True).response()
    try:
        return make(room, gm, request)
    except Refusal as refusal:
        return room.site.notice(503, cause=str(refusal)).response()


def _sheets(room: Room, gm: Holder, request: Request) -> Response:
    found = room.acting(gm).query(sheets, players="secrets" not in request.query_params)
    return document("".join(sheets_html(found))).response()


def _backup(room: Room, gm: Holder, request: Request) -> Response:
    campaign, folder = room.acting(gm), TemporaryDirectory(prefix="scarbook-")
    campaign.backup(copy := Path(folder.name, "copy"))
    name = f"{one_word(campaign.name)}-{now()[:10]}.scarbook"
    return FileResponse(copy, filename=name, background=BackgroundTask(folder.cleanup))
