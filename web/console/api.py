"""The HTTP API, and the checks that every request with a bearer token passes first."""

from collections.abc import Awaitable, Callable
from functools import partial

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from scarbook.app import Refusal, as_json
from scarbook.app.reading.scene import Seen
from scarbook.app.rulings.questions import Confirm
from scarbook.documents.text.results import json_for
from scarbook.web.console.limits import read_body
from scarbook.web.console.links import Holder
from scarbook.web.console.room import Room
from scarbook.web.pages.request import number_in
from scarbook.web.server.access import WRONG_TOKEN
from scarbook.web.server.long_poll import patience

_USUAL_WAIT = 25
_STATUS = {"unauthorised": 401, "forbidden": 403, "too_large": 413, "too_fast": 429}
_HEADERS = {401: WRONG_TOKEN, 429: {"Retry-After": "1"}}

Endpoint = Callable[[Room, Holder, Request], Awaitable[Response]]


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def refused(refusal: Refusal, **more: object) -> Response:
    status = _STATUS.get(refusal.code, 422)
    ways = [
        {"purpose": way.purpose, "verb": way.verb or None, "words": way.words, "blanks": way.blanks}
        for way in refusal.ways
    ]
    body = {"error": str(refusal), "code": refusal.code, "ways": ways, **more}
    return JSONResponse(body, status, _HEADERS.get(status))


def admitted(room: Room, token: str) -> Holder:
    if not (holder := room.links.holder(token)):
        raise Refusal("That token is not known. It may have been replaced.", code="unauthorised")
    return holder


async def guarded(room: Room, endpoint: Endpoint, request: Request) -> Response:
    try:
        holder = admitted(room, bearer(request))
        room.rates.spend(holder)
        return await endpoint(room, holder, request)
    except Refusal as refusal:
        return refused(refusal)


class _Line(BaseModel):
    line: str
    cursor: int | None = None


async def do(room: Room, holder: Holder, request: Request) -> Response:
    body, key = await read_body(request, _Line), request.headers.get("idempotency-key")
    once = None if key is None else f"{bearer(request)} {key}"

    campaign = await run_in_threadpool(room.acting, holder, by_api=True)
    asked = await run_in_threadpool(campaign.request, body.line)

    def carry_out() -> object:
        result = campaign.run(asked, once=once, seen=Seen(cursor=body.cursor))
        if isinstance(result, Confirm):
            raise result.refusal
        return json_for(asked, result)

    # Pages wait while a change is being made. A reading may be long, as a forecast is.
    run = run_in_threadpool if asked.effect == "read" else room.live.changing
    return JSONResponse(await run(carry_out))


async def changes(room: Room, holder: Holder, request: Request) -> Response:
    if (after := number_in(request.query_params.get("after", "0"))) is None:
        raise Refusal("`after` is a cursor: a whole number, and 0 for the start.", code="usage")
    campaign, live = await run_in_threadpool(room.acting, holder, by_api=True), room.live
    looked_at: list[object] = []

    async def news() -> list[object] | None:
        admitted(room, bearer(request))
        if looked_at == [live.head]:
            return None
        looked_at[:] = [live.head]
        found = await run_in_threadpool(partial(campaign.changes, after=after))
        return list(as_json(found)) or None

    found = await live.until(request, news, patience(request, _USUAL_WAIT))
    return JSONResponse({"changes": found or []})
