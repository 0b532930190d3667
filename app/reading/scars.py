"""The latest scars of many people at once, for players' own screens."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

from scarbook.projections.sql.ledger import Injury

if TYPE_CHECKING:
    from scarbook.app.reading.reader import Reader


def latest_scars(reader: Reader, people: Sequence[str], most: int) -> dict[str, list[Injury]]:
    """By id, latest first."""
    healed: dict[str, deque[Injury]] = defaultdict(lambda: deque(maxlen=most))
    for injury in reader._work.state().injuries_of(people):
        if injury.healed_ruling is not None:
            healed[injury.who].appendleft(injury)
    show = reader._viewer.screen.show
    return {who: list(filter(None, map(show, healed[who]))) for who in people}
