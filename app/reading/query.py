"""Asking one question of a campaign."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from scarbook.app.storage.mending import again_once_mended

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign
    from scarbook.app.reading.reader import Reader

T = TypeVar("T")


@again_once_mended
def query(campaign: Campaign, question: Callable[[Reader], T], *, players: bool = False) -> T:
    """Unlike the body of a `with`, a function can be run again after damage has been mended."""
    with campaign.read(players=players) as reader:
        return question(reader)
