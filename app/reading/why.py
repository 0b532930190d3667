"""Answering "when did she lose that arm?" from the ledgers."""

from dataclasses import dataclass, replace

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.events import Event
from scarbook.domain.history.revisions import Revision
from scarbook.domain.shared.fight_facts import FightJoined
from scarbook.domain.text.matching import key_of, matches, pick
from scarbook.projections.secrets.screen import Screen
from scarbook.projections.sql.timeline import Place


@dataclass(frozen=True)
class _Site:
    name: str


def causes(
    work: Transaction, screen: Screen, typed: str, part: str | None
) -> list[tuple[Place, Revision]]:
    """The revisions that led to someone's state, or to that of one part or piece of gear."""
    find = screen.finder(work.finder())
    who = find.combatant(typed)
    injuries = list(filter(None, map(screen.show, work.state().injuries(who.id))))
    sites = [_Site(name) for name in who.wound_sites or dict.fromkeys(e.part for e in injuries)]
    numbers: list[int] = []
    if part is None:
        graves = work.timeline.places(who=who.id, life_or_death=True)
        numbers = [place.ruling for place in graves if screen.at(place.position).name(who)]
    elif matches(part, who.gear) and not matches(part, sites):
        gear = find.gear(who, part, who.gear)
        history = filter(screen.show, work.timeline.gear_history(gear.id))
        numbers, injuries = [each.ruling for each in history], []
    else:
        site = pick(part, sites, "They have no part or gear called")
        injuries = [each for each in injuries if key_of(each.part) == key_of(site.name)]
    numbers += [number for each in injuries for number in (each.ruling, *each.changed_by)]
    places = sorted({work.standing(number) for number in numbers if number})
    return [(place, _concerning(who.id, work.log.revision(place.revision))) for place in places]


def _concerning(who: str, revision: Revision) -> Revision:
    """What befell one combatant in a ruling, and the rolls made by them or at them."""

    def concerns(fact: Event) -> bool:
        if isinstance(fact, Roll):
            return who in fact.mentions()
        return getattr(fact, "who", None) == who and not isinstance(fact, FightJoined)

    return replace(revision, facts=tuple(filter(concerns, revision.facts)) or revision.facts)
