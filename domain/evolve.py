"""Folding one ruling's facts into the state."""

from collections.abc import Sequence
from typing import NamedTuple

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.routing import take_up
from scarbook.domain.decider.state import Routing
from scarbook.domain.decider.world import World
from scarbook.domain.shared.meeting import meet


class Setting(NamedTuple):
    """The game session and the fight that a ruling belongs to."""

    session: int | None
    fight: str | None


def evolve(world: World, facts: Sequence[Event], routing: Routing | None = None) -> Setting:
    """Apply one ruling's facts."""
    before = world.table
    for fact in facts:
        fact.evolve(world)
    after, fight = world.table, None
    if routing:
        fight = routing.fight
        if routing.one_table and not fight:  # Those rulings did not record it.
            fight = next(iter(after.open_fights or before.open_fights), None)
        if fight and routing.acted:
            take_up(world, routing.gm, fight)
    meet(world, facts, fight if routing and routing.acted else None)
    # A ruling that ends a session still belongs to it.
    return Setting(after.session or before.session, fight)
