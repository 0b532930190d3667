"""How much may be sent, and how fast."""

import asyncio
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message, Receive, Scope, Send

from scarbook.app import Refusal
from scarbook.web.console.links import Holder
from scarbook.web.server import run
from scarbook.web.server.allowance import Allowance

M = TypeVar("M", bound=BaseModel)

LARGEST_BODY = 1_000_000
LARGEST_UPLOAD = 15_000_000
"""For a GM's tap, which may hold the largest roster in base 64."""
RATES = {"gm": (1000, 50), "player": (100, 3)}
"""The requests that may come at once, and then each second."""


class Rates:
    def __init__(self) -> None:
        self._allowances: dict[Holder, Allowance] = {}

    def spend(self, holder: Holder) -> None:
        if not self._allowances.setdefault(holder, Allowance(*RATES[holder.role])).spend():
            raise Refusal("That is too much at once. Wait a moment.", code="too_fast")


async def read_body(request: Request, shape: type[M], largest: int = LARGEST_BODY) -> M:
    body = bytearray()

    async def read(scope: Scope, receive: Receive, send: Send) -> None:
        body.extend(await Request(scope, receive).body())

    async def refuse(_: Message) -> None:
        """The limit would answer in plain text, and the API's refusals are JSON."""
        raise Refusal(f"That is over {largest // 10**6} MB.", code="too_large")

    try:
        async with asyncio.timeout(run.IDLE_SECONDS):
            await RequestBodyLimitMiddleware(read, largest)(request.scope, request.receive, refuse)
        return shape.model_validate_json(body)
    except (TimeoutError, ClientDisconnect):
        raise Refusal("The request never came whole. Send it again.", code="usage") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "The body"
        raise Refusal(f"{where}: {first['msg']}.", code="usage") from None
