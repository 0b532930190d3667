"""The injury ledger and the history of gear, which outlast what they record."""

from dataclasses import dataclass, field
from typing import Any

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Entity, Fixed, Id, Model, Public, Secret, Who
from scarbook.domain.decider.world import World
from scarbook.domain.evolve import Setting
from scarbook.projections.words.milestones import milestone


class Injury(Entity):
    """One wound, from the blow to the scar. `part` is where it is: a body part, or a scale."""

    kind = "injury"

    who: Who
    part: str
    severity: Fixed
    dealer: Who | None
    ruling: Public
    session: Public | None
    fight: Id | None
    day: Public
    position: tuple[Public, Public]
    """The ruling's place on the branch, and the wound's among that ruling's."""
    drawback: str | None = None
    treatment: Fixed | None = None
    scar: str | None = None
    healed_ruling: Public | None = None
    healed_day: Public | None = None
    changed_by: tuple[Public, ...] = ()


class GearChange(Model):
    """One line in the history of a piece. `who` had it afterwards."""

    gear: Id
    who: Who
    change: Fixed
    hits_left: Secret | None
    ruling: Public
    session: Public | None


@dataclass(slots=True)
class Ledger:
    """Where a game enters what one ruling did. `world` is the state after the ruling."""

    world: World
    ruling: int
    position: int
    setting: Setting
    gear: list[tuple[str, str, str, int | None]] = field(default_factory=list)
    opened: list[str] = field(default_factory=list)
    """The ids of the injuries that are new in this ruling."""
    milestones: set[str] = field(default_factory=set)
    """The ids of those who reach one in this ruling."""

    def note_milestone(self, fact: Event) -> None:
        if found := milestone(fact):
            self.milestones.add(found.who)

    def open(
        self,
        id: str,
        who: str,
        part: str,
        severity: str,
        dealer: str | None,
        drawback: str | None = None,
    ) -> None:
        self.opened.append(id)
        self.world.put(
            Injury(
                id=id,
                who=who,
                part=part,
                severity=severity,
                dealer=dealer,
                drawback=drawback,
                ruling=self.ruling,
                session=self.setting.session,
                fight=self.setting.fight,
                day=self.world.table.day,
                position=(self.position, len(self.opened)),
            )
        )

    def change(self, id: str, **changes: Any) -> None:
        injury = self.world.get(Injury, id)
        self.world.put(injury.but(changed_by=(*injury.changed_by, self.ruling), **changes))

    def close(self, id: str, treatment: str, scar: str | None) -> None:
        """The wound is no longer on the body."""
        day = self.world.table.day
        self.change(id, treatment=treatment, scar=scar, healed_ruling=self.ruling, healed_day=day)

    def note_gear(self, gear: str, who: str, change: str, hits_left: int | None = None) -> None:
        self.gear.append((gear, who, change, hits_left))
