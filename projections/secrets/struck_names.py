"""The secret names that corrections have taken out. Text from before may still hold them."""

from collections.abc import Iterator
from typing import NamedTuple

from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import Amended
from scarbook.domain.shared.combatants import CombatantAdded, CombatantEdited, CombatantRenamed
from scarbook.projections.secrets.past import Log, Past, amendments_from, taken_out

_Naming = CombatantAdded | CombatantEdited | CombatantRenamed
_MOST_REMEMBERED = 256


class StruckName(NamedTuple):
    name: str
    last_ruling: int
    """The last to be made before it was struck."""


class _TakenOut(NamedTuple):
    last_ruling: int
    facts: list[_Naming]
    elsewhere: tuple[str, ...]
    """For a merge, the names that the other copy had struck."""


_remembered: dict[str, list[_TakenOut]] = {}
"""By the hash of a branch's latest amendment, which vouches for all before it."""


def struck_names(past: Past, branch: str, present: World) -> Iterator[StruckName]:
    """`present` is the branch's state. An empty one gives what the log alone can tell."""
    amendments = _taken_out(past.log, past.history.heads[branch].amendment)
    facts = [fact for each in amendments for fact in each.facts]
    people = present.find_all(Combatant, dict.fromkeys(fact.who for fact in facts))
    secret = {each.id for each in people if each.secret} | set(map(_hides, facts))
    for head in past.history.heads.values():  # A merge may bring other branches than its own.
        for each in _taken_out(past.log, head.amendment):
            yield from (StruckName(name, each.last_ruling) for name in each.elsewhere)
    for last_ruling, own, _ in amendments:
        for fact in own:
            if not isinstance(fact, CombatantEdited) and fact.who in secret:
                yield StruckName(fact.name, last_ruling)
            elif _hides(fact) and (who := present.find(Combatant, fact.who)):
                yield StruckName(who.name, last_ruling)


def _hides(fact: _Naming) -> str | None:
    """Whom it makes a secret, if anyone."""
    hides = not isinstance(fact, CombatantRenamed) and (fact.hidden or fact.alias)
    return fact.who if hides else None


def _taken_out(log: Log, latest: int | None) -> list[_TakenOut]:
    """It is remembered, since every players' reading asks, and each amendment slows it."""
    key = log.event(latest, Amended)[1].hash if latest else ""
    if (found := _remembered.get(key)) is None:
        found = []
        for amended in amendments_from(log, latest):
            facts = (fact for each in taken_out(log, amended) for fact in each.facts)
            namings = [fact for fact in facts if isinstance(fact, _Naming)]
            elsewhere = amended.merge.struck_names if amended.merge else ()
            found.append(_TakenOut(amended.last_ruling, namings, elsewhere))
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[key] = found
    return found
