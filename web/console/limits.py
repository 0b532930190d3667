"""How much may be sent, and how fast."""

import asyncio
import time
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request

from scarbook.app import Refusal
from scarbook.web.console.links import Holder
from scarbook.web.server import run

M = TypeVar("M", bound=BaseModel)

LARGEST_BODY = 1_000_000
LARGEST_UPLOAD = 15_000_000
"""For a GM's tap, which may hold the largest roster in base 64."""
RATES = {"gm": (1000, 50), "player": (100, 3)}
"""The requests that may come at once, and then each second."""


class Rates:
    def __init__(self) -> None:
        self._spare: dict[Holder, tuple[float, float]] = {}

    def spend(self, holder: Holder) -> None:
        (most, a_second), now = RATES[holder.role], time.monotonic()
        spare, then = self._spare.get(holder, (most, now))
        if (spare := min(most, spare + (now - then) * a_second)) < 1:
            raise Refusal("That is too much at once. Wait a moment.", code="too_fast")
        self._spare[holder] = spare - 1, now


async def read_body(request: Request, shape: type[M], largest: int = LARGEST_BODY) -> M:
    body = bytearray()
    try:
        async with asyncio.timeout(run.IDLE_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise Refusal(f"That is over {largest // 10**6} MB.", code="too_large")
        return shape.model_validate_json(body)
    except (TimeoutError, ClientDisconnect):
        raise Refusal("The request never came whole. Send it again.", code="usage") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "The body"
        raise Refusal(f"{where}: {first['msg']}.", code="usage") from None
