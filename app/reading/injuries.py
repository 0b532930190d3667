"""Entries of the injury ledger as views, and when the party will be whole again."""

from dataclasses import dataclass

from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import InjuryView
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.shared.healing import healing_day, whole_on
from scarbook.domain.shared.rest import party_of
from scarbook.domain.text.english import counted, listed
from scarbook.projections.sql.ledger import Injury
from scarbook.projections.views.combatants import view_of

_MOST_NAMED = 6


def injury_view(viewer: Viewer, injury: Injury) -> InjuryView:
    """Of one that has been through the screen."""
    world, then = viewer.world, viewer.at(injury.position[0])
    owner = world.get(Combatant, injury.who)
    still = [] if injury.healed_day is not None else [e for e in owner.hurts if e.id == injury.id]
    return view_of(
        injury,
        InjuryView,
        who=viewer.who(injury.who),
        dealer=injury.dealer and then.who(injury.dealer),
        fight=injury.fight and then.fight(injury.fight),
        minus=sum(owner.care_of(each).minus for each in still),
        date=viewer.date(injury.day),
        age_days=world.table.day - injury.day,
        heals_on=next((healing_day(world, owner, each) for each in still), None),
        healed=injury.healed_day is not None,
    )


@dataclass(frozen=True, kw_only=True)
class Recovery:
    """How the party stands. No secret injury counts, since a rest would give its day away."""

    whole_on: int | None
    """The last day on which something of theirs heals."""
    whole: str | None
    """The same as "day 43", or as its date."""
    days_left: int | None
    undated: tuple[str, ...]
    """What will not have healed by then: "Jo's wound to the legs"."""

    @property
    def outlook(self) -> str | None:
        """A sentence, unless all is well."""
        more = len(self.undated) - _MOST_NAMED
        rest = listed([*self.undated[:_MOST_NAMED], *[f"{more} more"] * (more > 0)])
        if not self.days_left:
            return f"Nothing of the party's has a day to heal yet: {rest}." if rest else None
        when = f"The party is next whole in {counted(self.days_left, 'day')}, on {self.whole}"
        return f"{when}, but for what has no day to heal: {rest}." if rest else f"{when}."


def recovery(viewer: Viewer, world: World) -> Recovery:
    """`world` is as the reader sees it."""
    party = party_of(world)
    day = whole_on(world, party)
    undated = (
        f"{who.name}'s {hurt.label}"
        for who in party
        for hurt in {each.site: each for each in who.hurts}.values()
        if not (hurt.secret or who.care_of(hurt).prosthetic or healing_day(world, who, hurt))
    )
    return Recovery(
        whole_on=day,
        whole=viewer.day(day) if day else None,
        days_left=day and day - world.table.day,
        undated=tuple(dict.fromkeys(undated)),
    )
