"""The states that the last few rulings left, so that the next need not read them back."""

from typing import NamedTuple

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.world import World
from scarbook.store.log.chain import Tip

MOST_STATES = 10
MOST_ENTITIES = 300


class _Known(NamedTuple):
    tip: Tip
    position: int
    world: World


class RecentStates:
    """The state at a revision never changes, so nothing here is ever invalidated.

    An undo leads back to a revision that is already known, and another GM's ruling to one that is
    not. A revision that was rolled back gives up its id, so each is also known by its last hash.
    Only the holder of the write lock uses this.
    """

    def __init__(self) -> None:
        self._by_revision: dict[int, _Known] = {}

    def present(self, work: Transaction) -> tuple[World, int]:
        """The state at the head, and the head's position on the branch."""
        known = self._by_revision.get(work.history.head.revision)
        if known and (known.tip == work.tip or work.log.passes_through(known.tip)):
            return known.world.over(work.state()), known.position
        last = work.timeline.last()
        return work.world(), last.position if last else 0

    def keep(self, work: Transaction, world: World, position: int) -> None:
        """Remember the state after the ruling that has just been appended."""
        if world.size <= MOST_ENTITIES:
            known = _Known(work.tip, position, world.over(None))
            self._by_revision[work.history.head.revision] = known
        if len(self._by_revision) > MOST_STATES:
            del self._by_revision[next(iter(self._by_revision))]
