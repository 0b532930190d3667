"""The facts that stand in someone's ledger as they are, beside their wounds, gear and deaths."""

from functools import singledispatch
from typing import NamedTuple

from scarbook.domain.decider.events import Event
from scarbook.domain.shared.combatants import CombatantRenamed


class Milestone(NamedTuple):
    who: str
    kind: str
    subject: str
    what: str
    remark: str | None = None


@singledispatch
def milestone(fact: Event) -> Milestone | None:
    """Most facts are none. A game registers its own."""
    return None


@milestone.register
def _(fact: CombatantRenamed) -> Milestone | None:
    told = f"{fact.was} is now called {fact.name}"
    return Milestone(fact.who, "name", "", told) if fact.was != fact.name else None
