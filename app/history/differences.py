"""How two presents differ, in lives, wounds and armour."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from scarbook.app.reading.viewer import Viewer
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.shared.house_rules import HasHouseRules
from scarbook.projections.game import GameProjections
from scarbook.projections.views.combatants import CombatantView

Matter = Literal["life", "roster", "wounds", "armour", "traits", "table"]
"""The gravest first."""


@dataclass(frozen=True)
class Difference:
    """One thing that is `before` in one present and `after` in the other."""

    matter: Matter
    who: str
    before: str
    after: str


def differences(projections: GameProjections, before: World, after: World) -> list[Difference]:
    """Compare two worlds that have changed apart from one past. Lives come first."""
    viewers, found = (Viewer(projections, before), Viewer(projections, after)), list[Difference]()
    for id in (id for kind, id in before.changed | after.changed if kind == Combatant.kind):
        found += _compare(*(_view(each, each.world.find(Combatant, id)) for each in viewers))
    for rule in before.game_as(HasHouseRules).all_house_rules:
        found.append(Difference("table", rule.name, *(str(rule.value(w)) for w in (before, after))))
    for name in dict.fromkeys(each.name for w in (before, after) for each in w.factions.all):
        found.append(Difference("table", f"The group {name}", *(_group(e, name) for e in viewers)))
    found.append(Difference("table", "The day", str(before.table.day), str(after.table.day)))
    dates = (each.date(before.table.day) or "none" for each in viewers)
    found.append(Difference("table", "The calendar's date", *dates))
    was, now = map(_fights, viewers)
    what = "The open fight" if max(len(was), len(now)) < 2 else "The open fights"
    sides = ([each for each in one if each not in other] for one, other in ((was, now), (now, was)))
    found.append(Difference("table", what, *("; ".join(side) or "none" for side in sides)))
    return _real(found)


def gravest(viewer: Viewer, was: Combatant | None, now: Combatant) -> Difference | None:
    """What matters most in how two states of one combatant differ."""
    return next(iter(_real(_compare(_view(viewer, was), _view(viewer, now)))), None)


def _real(found: Iterable[Difference]) -> list[Difference]:
    real = (each for each in found if each.before != each.after)
    return sorted(real, key=lambda each: get_args(Matter).index(each.matter))


def _group(viewer: Viewer, name: str) -> str:
    found = viewer.world.factions.called(name)
    return ", ".join(map(viewer.who, found.members)) if found else "none"


def _fights(viewer: Viewer) -> list[str]:
    world = viewer.world
    views = (viewer.fight_view(each, world, world.present(each.id)) for each in world.open_fights)
    return [f"{v.name} ({' '.join(v.situation)})" if v.situation else v.name for v in views]


def _view(viewer: Viewer, combatant: Combatant | None) -> CombatantView | None:
    return viewer.combatants([combatant], viewer.world)[0] if combatant else None


def _compare(old: CombatantView | None, new: CombatantView | None) -> Iterable[Difference]:
    if old is None or new is None:
        if known := old or new:
            yield Difference("roster", known.name, _life(old), _life(new))
        return
    yield Difference("life", new.name, _life(old), _life(new))
    yield Difference("roster", new.name, _standing(old), _standing(new))
    if old.troubles != new.troubles:
        yield Difference("wounds", new.name, _wounds_only_in(old, new), _wounds_only_in(new, old))
    had, has = ({piece.id: piece for piece in view.armour} for view in (old, new))
    for id, piece in (had | has).items():
        lacking = f"no {piece.name}"
        sides = (pieces[id].description if id in pieces else lacking for pieces in (had, has))
        yield Difference("armour", new.name, *sides)
    yield Difference("traits", new.name, ", ".join(old.traits), ", ".join(new.traits))
    tags = (", ".join(tag.description for tag in view.tags) or "no tag" for view in (old, new))
    yield Difference("traits", new.name, *tags)
    for key in old.details | new.details:
        details = (f"{key}: {view.details.get(key, 'none')}" for view in (old, new))
        yield Difference("traits", new.name, *details)


def _wounds_only_in(view: CombatantView, other: CombatantView) -> str:
    if not view.troubles:
        return "unhurt" if view.alive else "no wound"
    own = (each for each in view.troubles if each not in other.troubles)
    return "; ".join(own) or "no such wound"


def _life(view: CombatantView | None) -> str:
    return "not in the campaign" if view is None else "alive" if view.alive else "dead"


def _standing(view: CombatantView) -> str:
    # Life and death are a difference of their own.
    return ", ".join([view.name, *(mark for mark in view.marks if mark != "DEAD")])
