"""Doing a request once, however often it is sent."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from scarbook.domain.errors import Refusal

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign

LONGEST_READING_KEPT = 64_000


def once(
    campaign: Campaign, key: str, request: str, action: Callable[[], Any], *, changes: bool
) -> Any:
    """The action's JSON, or that which it gave when this key first came.

    An action that `changes` anything shares one transaction with its receipt. One that only reads
    holds up no ruling, and is done again if its answer is too long to keep.
    """
    storage, key, request = campaign.sitting.storage, _digest(key), _digest(request)
    with storage.writing() if changes else nullcontext():
        with storage.reading() as work:
            asked, answer = work.desk.receipt(key) or (request, None)
        if asked != request:
            raise Refusal("That key came with another line before. Use a new one.", code="usage")
        if answer is None:
            answer = json.dumps(action())
            kept = answer if changes or len(answer) <= LONGEST_READING_KEPT else None
            with storage.writing() as work:
                work.desk.put_receipt(key, request, kept)
    return json.loads(answer)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
