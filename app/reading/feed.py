"""The latest rulings, as a screen shows them."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from scarbook.app.reading.screen import Asked, PlayersScreen
from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import Ruling
from scarbook.domain.decider.state import Combatant
from scarbook.projections.sql.timeline import Place
from scarbook.store.log.chain import Tip

if TYPE_CHECKING:
    from scarbook.app.reading.reader import Reader


class _Telling(NamedTuple):
    """A ruling as the players saw it, if at all, and what that took from the present."""

    ruling: Ruling | None
    asked: Asked
    answers: object


@dataclass(frozen=True)
class Told:
    """What one feed has told the players, which a later one need not tell again."""

    tip: Tip
    rulings: dict[Place, _Telling] = field(default_factory=dict)


class Feed:
    """The players' has none of the GM's preparation, and its rulings are cut to a glance."""

    def __init__(self, reader: Reader, earlier: Told | None = None) -> None:
        self._work, self._viewer = reader._work, reader._viewer
        self.told = Told(self._work.tip)
        # In a copy that has taken the file's place, the same place may hold another ruling.
        same_log = earlier and self._work.log.passes_through(earlier.tip)
        self._earlier = earlier.rulings if earlier and same_log else {}

    def latest(self, count: int, fight: str | None = None) -> list[Ruling]:
        """Latest first. `fight` is an id."""
        rulings = map(self._ruling, self._work.timeline.backwards(fight=fight))
        return list(islice(filter(None, rulings), count))

    def _ruling(self, place: Place) -> Ruling | None:
        if not isinstance(screen := self._viewer.screen, PlayersScreen):
            ruling = self._viewer.ruling(self._work.log.revision(place.revision), place.fight)
            return ruling if ruling.facts else None
        telling = self._earlier.get(place)
        if not telling or telling.answers != self._answers(telling.asked):
            telling = self._tell(place, screen.afresh())
        self.told.rulings[place] = telling
        return telling.ruling

    def _tell(self, place: Place, screen: PlayersScreen) -> _Telling:
        viewer = Viewer(self._work.projections, self._viewer.world, screen)
        revision = self._work.log.revision(place.revision)
        ruling = viewer.ruling(revision, place.fight)
        shown = viewer.at_a_glance(ruling) if ruling.facts and not ruling.preparation else None
        asked = screen.asked(who for fact in revision.facts for who in fact.mentions())
        return _Telling(shown, asked, self._answers(asked))

    def _answers(self, asked: Asked) -> object:
        """All that a `Viewer` and its screen take from the present, to tell a past ruling."""
        viewer, screen = self._viewer, self._viewer.screen
        people = viewer.world.find_all(Combatant, asked.people)
        return (
            [(e.id, e.name, e.alias, e.hidden, e.template, e.pc, e.party) for e in people],
            [(screen.sees_fight(id), viewer.fight(id)) for id in asked.fights],
            list(map(screen.text, asked.texts)),
            viewer.world.table.open_fights,
        )
