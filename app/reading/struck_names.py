"""The secret names that corrections have taken out. Text from before may still hold them."""

from collections.abc import Iterator
from typing import NamedTuple

from scarbook.app.reading.stretches import standing_amendments, taken_out
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import Amended
from scarbook.domain.shared.combatants import CombatantAdded, CombatantEdited, CombatantRenamed

_Naming = CombatantAdded | CombatantEdited | CombatantRenamed
_MOST_REMEMBERED = 16
_remembered: dict[str, list[tuple[int, list[_Naming]]]] = {}
"""By the hash of a branch's latest amendment, which vouches for all before it."""


class StruckName(NamedTuple):
    name: str
    last_ruling: int
    """The last to be made before it was struck."""


def struck_names(work: Transaction, present: World) -> Iterator[StruckName]:
    namings = _namings(work)
    facts = [fact for _, own in namings for fact in own]
    people = present.find_all(Combatant, dict.fromkeys(fact.who for fact in facts))
    secret = {each.id for each in people if each.secret} | set(map(_hides, facts))
    for last_ruling, own in namings:
        for fact in own:
            if not isinstance(fact, CombatantEdited) and fact.who in secret:
                yield StruckName(fact.name, last_ruling)
            elif _hides(fact) and (who := present.find(Combatant, fact.who)):
                yield StruckName(who.name, last_ruling)


def _hides(fact: _Naming) -> str | None:
    """Whom it makes a secret, if anyone."""
    hides = not isinstance(fact, CombatantRenamed) and (fact.hidden or fact.alias)
    return fact.who if hides else None


def _namings(work: Transaction) -> list[tuple[int, list[_Naming]]]:
    """What each amendment took out. Finding it takes longer with each, and screens ask often."""
    if not (latest := work.history.head.amendment):
        return []
    key = work.log.event(latest, Amended)[1].hash
    if (found := _remembered.get(key)) is None:
        found = [
            (amended.last_ruling, list(_naming_facts(work, amended)))
            for amended in standing_amendments(work, None)
        ]
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[key] = found
    return found


def _naming_facts(work: Transaction, amended: Amended) -> Iterator[_Naming]:
    for revision in taken_out(work, amended):
        yield from (fact for fact in revision.facts if isinstance(fact, _Naming))
