"""Who has come on stage. It follows from the facts, so no event has to say so.

This is no part of deciding a ruling: it holds for those that were stored long ago too.
"""

from collections.abc import Iterable, Sequence

from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.state import Combatant, Member
from scarbook.domain.decider.world import World


def meet(world: World, facts: Sequence[Event], fight: str | None) -> None:
    """Follow one ruling, whose facts `world` has had. `fight` is the one that it acted in."""
    people = world.find_all(Combatant, dict.fromkeys(w for f in facts for w in f.mentions()))
    # Most rulings are blows among those who are met, and need look no further.
    if all(each.met for each in people) and not any(fact.stages for fact in facts):
        return
    _mark(world, (each for each in people if each.party))
    for fact in facts:
        pair = "who" in vars(fact) and len(set(fact.mentions())) > 1
        if fact.is_blow or (pair and not isinstance(fact, Remark)):
            _together(world, fact.mentions(), in_play=fact.is_blow)
    for id in dict.fromkeys(filter(None, (fight, *world.table.open_fights))):
        members = company(world, id, facts if id == fight else ())
        _together(world, (each.who for each in members), in_play=True)


def company(world: World, fight: str, facts: Sequence[Event]) -> list[Member]:
    """Those who are in a fight, and those of it who took part in a ruling and may have fallen."""
    took_part = dict.fromkeys(Member.id_of(fight, who) for f in facts for who in f.mentions())
    return [*world.present(fight), *world.find_all(Member, took_part)]


def has_pc(world: World) -> bool:
    return any(each.pc and not each.template for each in world.everyone("party"))


def _together(world: World, ids: Iterable[str], *, in_play: bool) -> None:
    people = world.find_all(Combatant, ids)
    if any(each.in_sight for each in people) or (in_play and not has_pc(world)):
        _mark(world, people)


def _mark(world: World, people: Iterable[Combatant]) -> None:
    for each in people:
        if not each.met and not each.template:
            world.change(Combatant, each.id, met=True)
