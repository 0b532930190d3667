"""Many players' characters at once, each screened only when it is asked for."""

from collections import defaultdict, deque
from collections.abc import Collection

from scarbook.app.reading.reader import Reader
from scarbook.domain.decider.state import Combatant
from scarbook.projections.sql.ledger import Injury
from scarbook.projections.views.combatants import CombatantView

SCARS_SHOWN = 5


class Characters:
    def __init__(self, reader: Reader, ids: Collection[str]) -> None:
        self._viewer, self._world, state = reader.viewer, reader.world, reader.transaction.state()
        self._people = {each.id: each for each in self._world.find_all(Combatant, ids) if each.pc}
        self._scars: dict[str, deque[Injury]] = defaultdict(lambda: deque(maxlen=SCARS_SHOWN))
        for injury in state.injuries(*self._people):
            if injury.healed_ruling is not None:
                self._scars[injury.who].appendleft(injury)

    def view(self, id: str) -> CombatantView | None:
        """Dead or alive."""
        found = [self._people[id]] if id in self._people else []
        return next(iter(self._viewer.combatants(found, self._world, destroyed=False)), None)

    def scars(self, id: str) -> list[Injury]:
        """The latest first, and without their dealers, who would each have to be read."""
        scars = (each.but(dealer=None) for each in self._scars[id])
        return list(filter(None, map(self._viewer.screen.show, scars)))
