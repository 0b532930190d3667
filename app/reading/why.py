"""Answering "when did she lose that arm?" from the ledgers."""

from collections.abc import Sequence
from dataclasses import replace

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.events import Event
from scarbook.domain.history.revisions import Revision
from scarbook.domain.shared.effects import EffectApplied
from scarbook.domain.shared.fight_facts import FightJoined
from scarbook.domain.text.matching import BareName, key_of, matches, pick
from scarbook.projections.secrets.screen import Screen
from scarbook.projections.sql.ledger import Injury
from scarbook.projections.sql.timeline import Place
from scarbook.projections.words.entries import Cure, Dated
from scarbook.projections.words.tellings import entries_of


def causes(
    work: Transaction, screen: Screen, typed: str, part: str | None
) -> list[tuple[Place, Revision]]:
    """The revisions that led to someone's state, or to that of one part or piece of gear."""
    find = screen.finder(work.finder())
    who = find.combatant(typed)
    injuries = list(filter(None, map(screen.show, work.state().injuries(who.id))))
    names = (*who.wound_sites, *(name for each in injuries for name in (each.part, each.text)))
    sites = list({key_of(name): BareName(name) for name in names if name}.values())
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
        injuries = [each for each in injuries if key_of(site.name) in _keys(each)]
    return rulings_about(work, who.id, injuries, numbers)


def rulings_about(
    work: Transaction, who: str, injuries: Sequence[Injury], also: Sequence[int] = ()
) -> list[tuple[Place, Revision]]:
    """Those that dealt or changed some injuries, and any `also`, in the order of play."""
    whole, ids = {*also, *(each.ruling for each in injuries)}, {each.id for each in injuries}
    numbers = whole.union(*(each.changed_by for each in injuries))
    places = sorted(work.standing(number) for number in numbers if number)
    found = ((place, _concerning(who, work.log.revision(place.revision))) for place in places)
    return [(place, e if place.ruling in whole else _care_of(ids, e)) for place, e in found]


def _keys(injury: Injury) -> set[str]:
    return {key_of(name) for name in (injury.part, injury.text) if name}


def _concerning(who: str, revision: Revision) -> Revision:
    """What befell one combatant in a ruling, and the rolls made by them or at them."""
    rollers = {f.who for f in revision.facts if isinstance(f, Roll) and who in f.mentions()}

    def concerns(fact: Event) -> bool:
        if isinstance(fact, EffectApplied):
            return fact.who in rollers
        if isinstance(fact, Roll):
            return who in fact.mentions()
        return getattr(fact, "who", None) == who and not isinstance(fact, FightJoined)

    return replace(revision, facts=tuple(filter(concerns, revision.facts)) or revision.facts)


def _care_of(injuries: set[str], revision: Revision) -> Revision:
    """A rest may heal and repair much else."""

    def is_other(fact: Event) -> bool:
        return fact.prepares or any(
            isinstance(each, Cure | Dated) and each.wound not in (None, *injuries)
            for each in entries_of([fact])
        )

    return replace(revision, facts=tuple(fact for fact in revision.facts if not is_other(fact)))
