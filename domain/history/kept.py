"""Whether a ruling's recorded facts can stand on another past, without being decided again."""

from collections import Counter

from scarbook.domain.decider.draft import Decision, Draft
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.routing import fights_of
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Missing, Refusal
from scarbook.domain.history.renumbering import ids_in


def as_recorded(recorded: Decision, there: World, here: World) -> Decision:
    """The same facts `here`, or a `Refusal` if they need something that only `there` had.

    They need not be what the rules would give: a d6 was rolled, although it is now a d8.
    """
    facts, routing = recorded
    if routing.fight and routing.acted:
        _check_fight(routing.fight, there, here)
    fought_in = routing.fight if routing.acts else None
    there, here = there.fork(), here.fork()
    for fact in facts:
        _check(fact, fought_in, there, here)
        fact.evolve(there)
        fact.evolve(here)
    _check_no_one_fights_twice(here)
    is_under_way = routing.acted or routing.fight in here.table.open_fights
    return Decision(facts, routing if is_under_way else routing.but(fight=None, several=False))


def _check(fact: Event, fight: str | None, there: World, here: World) -> None:
    named = ids_in(fact)
    for was in there.find_all(Combatant, fact.mentions()):
        now = here.get(Combatant, was.id)
        if isinstance(fact, Remark):
            continue
        if was.alive:
            draft = Draft.to_look_at(here)
            (draft.active if was.active else draft.living)(Combatant, was.id)
        if named & (_borne(was) - _borne(now)):
            raise Refusal(f"{now.name} doesn't have that wound or piece of gear at that point.")
        was_in, is_in = (fights_of(world, [was.id]).get(was.id) for world in (there, here))
        if fight and was_in == fight != is_in:
            raise Refusal(f"{now.name} is not in {here.get(Fight, fight).title} at that point.")
    if id := vars(fact).get("fight"):
        _check_fight(id, there, here)
    fact.check_applies(here)


def _borne(who: Combatant) -> set[str]:
    """The ids of their wounds, injuries and gear."""
    return ids_in(who.without_destroyed_gear().but(cares=(), tags=()))


def _check_fight(id: str, there: World, here: World) -> None:
    was, now = (world.find(Fight, id) for world in (there, here))
    if was and not now:
        raise Missing(Fight.kind, id)
    if was and now and was.state != now.state:
        raise Refusal(f"{now.title} is {now.state} at that point.")


def _check_no_one_fights_twice(world: World) -> None:
    fights = world.open_fights if world.table.open_fights[1:] else []
    places = [(each.who, fight) for fight in fights for each in world.present(fight.id)]
    times = Counter(who for who, _ in places)
    for who, fight in places:
        if times[who] > 1:
            name = world.get(Combatant, who).name
            raise Refusal(f"{name} is still in {fight.title} at that point.")
