"""The injury ledger and the history of gear, which outlast what they record."""

from collections.abc import Iterable
from typing import cast

from scarbook.domain.decider.messages import Entity, Fixed, Id, Model, Public, Secret, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.evolve import Setting
from scarbook.domain.history.revisions import RevisionOpened
from scarbook.projections.words.entries import Cure, Dated, Drawback, Entry, Wound

MOST_SCARS = 12
"""On a figure. The ledger has them all."""


class Injury(Entity):
    """One wound or lasting injury, from the blow to the scar. `part` is a body part, or a scale."""

    kind = "injury"

    who: Who
    part: str | None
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
    text: str | None = None
    secret: bool = False

    @property
    def gm_only(self) -> bool:
        return self.secret

    @property
    def subject(self) -> str:
        return self.text or self.part or ""


class Scar(Model):
    injury: Id
    part: str | None
    text: str
    position: Public
    """That of the ruling which left it."""
    secret: bool
    in_sight: bool


class Scars(Entity):
    """Someone's latest, under their id, so that a figure needs no search of the ledger."""

    kind = "scars"

    latest: tuple[Scar, ...] = ()

    def with_scar(self, new: Scar) -> "Scars":
        """Those that players can't see never push out one that they can."""
        alike = [e for e in self.latest if (e.secret, e.in_sight) == (new.secret, new.in_sight)]
        oldest = alike[: 1 - MOST_SCARS]
        return self.but(latest=(*(each for each in self.latest if each not in oldest), new))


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
    dates: dict[str, int | None] = {}

    def change(injury: Injury, **changes: object) -> None:
        rulings = dict.fromkeys((*injury.changed_by, ruling))
        world.put(injury.but(changed_by=tuple(rulings), **changes))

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
            case Dated(wound, date):
                dates[wound] = date
                change(world.get(Injury, wound))
            case Cure(who, treatment, scar, wound):
                for each in [world.get(Injury, wound)] if wound else _open_wounds(world, who):
                    on = dates.get(each.id) or day
                    change(
                        each, treatment=treatment, scar=scar, healed_ruling=ruling, healed_day=on
                    )
                    if scar:
                        _leave_scar(world, each, scar, header.position)


def _leave_scar(world: World, injury: Injury, text: str, position: int) -> None:
    owner = world.get(Combatant, injury.who)
    had = world.find(Scars, owner.id) or Scars(id=owner.id)
    in_a_part = not injury.text and injury.part in owner.body_parts
    twins = (each for each in had.latest if (each.part, each.position) == (injury.part, position))
    if in_a_part and any(each.text == text for each in twins):
        return  # The two wounds of a part have closed together.
    scar = Scar(
        injury=injury.id,
        part=injury.part if injury.text or in_a_part else None,
        text=text,
        position=position,
        secret=injury.secret,
        in_sight=owner.in_sight,
    )
    world.put(had.with_scar(scar))


def _open_wounds(world: World, who: str) -> list[Injury]:
    found = cast("list[Injury]", world.search(Injury.kind, "who", who))
    return [each for each in found if each.healed_ruling is None and not each.text]
