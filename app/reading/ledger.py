"""One combatant's whole ledger, for their page, their sheet and their note in the vault."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import NOT_IN_JSON, ArmourView
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.state import Combatant
from scarbook.domain.shared.combatants import BY_RULING, Died, Revived
from scarbook.domain.text.english import capital, counted, listed
from scarbook.projections.sql.ledger import GearChange, Injury
from scarbook.projections.sql.state import PRESENT
from scarbook.projections.sql.timeline import Place
from scarbook.projections.views.masked import known
from scarbook.projections.words.entries import Milestone
from scarbook.projections.words.tellings import entries_of

UNSEEN = "someone unseen"
"""In a sentence, for one whom the reader may not see."""
_ORDER = ("return", "gear", "reprieve", "wound")
"""What comes first within a ruling. A death comes last."""


@dataclass(frozen=True)
class LedgerLine:
    ruling: int
    session: int | None
    kind: str
    """One of wound, healed, scar, gear, death and return, or that of a `Milestone`."""
    subject: str
    """The part, the scale or the piece. It is empty for a death or a return."""
    what: str
    remark: str | None = None
    """The drawback at the time, or the scar."""
    injury: str | None = None
    """The id of the injury that it opens."""
    fight: str | None = field(default=None, metadata=NOT_IN_JSON)
    """The id of the fight in which that was dealt."""

    @property
    def text(self) -> str:
        return f"{capital(self.subject)}: {self.what}" if self.subject else self.what


def ledger(reader: Reader, id: str) -> list[LedgerLine]:
    """In the order of play. `id` is that of someone whom the reader may see.

    Players get no line for what befell them out of sight.
    """
    return _Ledger(reader, id).lines()


def former_armour(reader: Reader, who: str | None, *, all: bool) -> list[ArmourView]:
    """The pieces that have been given away or dropped, each as it was then."""
    people = filter(reader.viewer.screen.name, reader.chosen(who, all))
    return [piece for each in people for piece in _Ledger(reader, each.id).former_armour()]


class _Ledger:
    def __init__(self, reader: Reader, id: str) -> None:
        self._reader, self._id = reader, id
        self._work, self._viewer = reader.transaction, reader.viewer
        self._show = reader.viewer.screen.show
        self._places = {each.ruling: each for each in self._work.timeline.places(who=id)}

    def lines(self) -> list[LedgerLine]:
        def order(line: LedgerLine) -> tuple[int, int]:
            within = _ORDER.index(line.kind) if line.kind in _ORDER else len(_ORDER)
            return self._places[line.ruling].position, within + (line.kind == "death")

        found = [*self._wounds(), *self._gear(), *self._lives(), *dict.fromkeys(self._milestones())]
        return sorted(found, key=order)

    def _line(
        self, ruling: int, kind: str, subject: str, what: str, remark: str | None = None
    ) -> LedgerLine:
        return LedgerLine(ruling, self._places[ruling].session, kind, subject, what, remark)

    def _name(self, who: str, ruling: int) -> str:
        """As the reader knew them at the time."""
        found = self._viewer.world.find(Combatant, who)
        screen = self._viewer.screen.at(self._places[ruling].position)
        return (found and screen.name(found)) or UNSEEN

    def _facts(self, place: Place) -> tuple[Event, ...]:
        return self._viewer.facts_of(self._work.log.revision(place.revision))

    def _wounds(self) -> Iterator[LedgerLine]:
        closings: dict[LedgerLine, None] = {}
        for injury in self._work.state().injuries(self._id):
            if not (seen := self._show(injury)):
                continue
            if seen.ruling:
                by = seen.dealer and f"by {self._name(seen.dealer, seen.ruling)}"
                kind = f"injury to the {seen.part}" if seen.text and seen.part else seen.severity
                how = (
                    kind,
                    seen.secret and "secret",
                    by,
                    seen.fight and f"in {self._viewer.fight(seen.fight)}",
                )
                what = ", ".join(each for each in how if isinstance(each, str))
                drawback = self._first_drawback(injury)
                line = self._line(seen.ruling, "wound", seen.subject, what, drawback)
                yield replace(line, injury=seen.id, fight=seen.fight)
            if seen.healed_ruling:  # Wounds that close together, as when a limb regrows, are one.
                kind = "scar" if seen.scar else "healed"
                cure = seen.treatment or "healed"
                closings[self._line(seen.healed_ruling, kind, seen.subject, cure, seen.scar)] = None
        yield from closings

    def _first_drawback(self, injury: Injury) -> str | None:
        if set(injury.changed_by) - {injury.healed_ruling}:
            injury = self._work.world(injury.position[0]).get(Injury, injury.id)
        return injury.drawback and self._viewer.screen.text(injury.drawback)

    def _milestones(self) -> Iterator[LedgerLine]:
        for place in self._work.timeline.places(who=self._id, milestone=True):
            for each in entries_of(self._facts(place)):
                if isinstance(each, Milestone) and each.who == self._id:
                    yield self._line(place.ruling, each.kind, each.subject, each.what, each.remark)

    def _lives(self) -> Iterator[LedgerLine]:
        for place in self._work.timeline.places(who=self._id, life_or_death=True):
            facts = self._facts(place)
            for fact in facts:
                if isinstance(fact, Revived) and fact.who == self._id:
                    yield self._line(place.ruling, "return", "", "Returns from death")
                elif isinstance(fact, Died) and fact.who == self._id:
                    credited = self._work.projections.killers(fact, facts)
                    killers = listed(self._name(each, place.ruling) for each in credited)
                    cause = "" if fact.cause == BY_RULING else f" {fact.cause}"
                    what = f"Dies, killed by {killers}" if killers else f"Dies{cause}"
                    yield self._line(place.ruling, "death", "", what)

    def _gear(self) -> Iterator[LedgerLine]:
        for gear in self._work.timeline.gear_ever_held(self._id):
            changes = self._while_theirs(gear)
            holder = self._last_held(gear, changes[-1][1].ruling)
            name = next((each.name for each in holder.gear if each.id == gear), "Gear")
            for before, change in changes:
                if not (seen := self._seen(change)):
                    continue
                what = seen.change
                if change.who != self._id:
                    what = f"given to {self._name(change.who, change.ruling)}"
                elif before != self._id:
                    what = f"received from {self._name(before, change.ruling)}"
                elif seen.hits_left and known(seen.hits_left):
                    what += f" ({counted(seen.hits_left, 'hit')} left)"
                yield self._line(change.ruling, "gear", self._viewer.screen.text(name), what)

    def _seen(self, change: GearChange) -> GearChange | None:
        """A gift is seen if its giver is, whoever gets it."""
        return self._show(change.but(who=self._id))

    def _while_theirs(self, gear: str) -> list[tuple[str, GearChange]]:
        """Each change with whose the piece was before it, from its coming to its going."""
        history = self._work.timeline.gear_history(gear)
        pairs = pairwise([history[0], *history])
        return [(was.who, now) for was, now in pairs if self._id in (was.who, now.who)]

    def _last_held(self, gear: str, last_change: int) -> Combatant:
        """Their owner as they are, or else just before they parted with a piece."""
        position = self._places[last_change].position
        states = (self._work.world(at).get(Combatant, self._id) for at in (PRESENT, position))
        held = next((who for who in states if gear in (each.id for each in who.gear)), None)
        return held or self._work.world(position - 1).get(Combatant, self._id)

    def former_armour(self) -> Iterator[ArmourView]:
        world = self._reader.world
        held = {each.id for each in world.get(Combatant, self._id).gear}
        for gear in self._work.timeline.gear_ever_held(self._id):
            if gear in held:
                continue
            _, parting = self._while_theirs(gear)[-1]
            if not self._seen(parting):
                continue
            last = parting.ruling
            (then,) = self._viewer.combatants([self._last_held(gear, last)], world)
            history = self._reader.gear_history(gear, until=self._places[last].position)
            for piece in then.armour:
                if piece.id == gear:
                    yield ArmourView(who=self._viewer.who(self._id), piece=piece, history=history)
