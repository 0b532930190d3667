"""The injury ledger and the history of gear, which outlast what they record."""

from collections.abc import Iterable
from typing import cast

from scarbook.domain.decider.messages import Entity, Fixed, Id, Model, Public, Secret, Who
from scarbook.domain.decider.world import World
from scarbook.domain.evolve import Setting
from scarbook.domain.history.revisions import RevisionOpened
from scarbook.projections.words.entries import Cure, Drawback, Entry, Wound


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


def enter(world: World, entries: Iterable[Entry], header: RevisionOpened, setting: Setting) -> None:
    """Open, change and close one ruling's injuries. `world` is the state after it."""
    ruling, day, opened = header.number, world.table.day, 0

    def change(injury: Injury, **changes: object) -> None:
        world.put(injury.but(changed_by=(*injury.changed_by, ruling), **changes))

    for entry in entries:
        match entry:
            case Wound():
                opened += 1
                injury = Injury(
                    **entry._replace(id=entry.id or f"injury{ruling}.{opened}")._asdict(),
                    ruling=ruling,
                    session=setting.session,
                    fight=setting.fight,
                    day=day,
                    position=(header.position, opened),
                )
                world.put(injury)
            case Drawback(wound, text, treatment):
                injury = world.get(Injury, wound)
                change(injury, drawback=text, treatment=treatment or injury.treatment)
            case Cure(who, treatment, scar, wound):
                for each in [world.get(Injury, wound)] if wound else _open_injuries(world, who):
                    change(
                        each, treatment=treatment, scar=scar, healed_ruling=ruling, healed_day=day
                    )


def _open_injuries(world: World, who: str) -> list[Injury]:
    found = cast("list[Injury]", world.search(Injury.kind, "who", who))
    return [each for each in found if each.healed_ruling is None]
