"""Two of one name, one from each side of a merge. Both stay, and the second gets a number."""

from collections.abc import Iterable
from dataclasses import replace

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.world import World
from scarbook.domain.history.amendment import Redecided, Take
from scarbook.domain.shared.combatants import CombatantAdded, CombatantRenamed
from scarbook.domain.shared.roster_import import ImportRoster
from scarbook.domain.text.matching import key_of


def with_namesakes(take: Take, world: World) -> Take:
    """The same ruling, but free to number those whose names are taken in this world."""
    given = {key_of(name): who for who, name in _names(take.meant or ()).items()}
    taken = {key for key, who in given.items() if (had := world.named(key)) and had.id != who}
    if isinstance(take.command, ImportRoster):  # A roster knows people by their old names too.
        taken |= given.keys() & {key_of(was) for e in world.active() for was in e.former_names}
    if not taken:
        return take
    routing = take.header.routing
    routing = routing.but(namesakes=tuple(sorted({*routing.namesakes, *taken})))
    return replace(take, header=take.header.but(routing=routing))


def renamed(ruling: Redecided) -> list[tuple[str, str]]:
    """Each name that a ruling gave where it was made, and the other that it gives now."""
    was, now = _names(ruling.take.meant or ()), _names(ruling.decision.facts)
    return [(name, now[who]) for who, name in was.items() if now.get(who, name) != name]


def _names(facts: Iterable[Event]) -> dict[str, str]:
    return {f.who: f.name for f in facts if isinstance(f, CombatantAdded | CombatantRenamed)}
