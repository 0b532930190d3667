"""A fight as steps, each with only the cards that it changes. A script lays them on the board."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from markupsafe import Markup

from scarbook.app import CombatantView, FightView, Reader, Ruling

Draw = Callable[[CombatantView, str | None, FightView], Markup]


@dataclass(frozen=True)
class Placed:
    who: str
    side: int
    card: Markup


@dataclass(frozen=True)
class Step:
    ruling: Ruling
    cards: list[Placed]
    fight: FightView | None
    """As it now stands, if that has changed."""


def steps(reader: Reader, fight: FightView, draw: Draw) -> Iterator[Step]:
    people: dict[str, CombatantView] = {}
    shown: dict[str, Placed] = {}
    now: FightView | None = None
    for ruling in reader.log(fight=f"@{fight.id}"):
        was, named = now, set(ruling.names)
        if not now or named - set(people) or any("fight" in vars(each) for each in ruling.facts):
            now = reader.replayed(fight, ruling.ruling)
        members = [(n, each) for n, side in enumerate(now.sides) for each in side.members]
        touched = {each.id for _, each in members if each.id in named or each.id not in people}
        people |= {each.id: each for each in reader.combatants(touched, at=ruling.ruling)}
        has_moved = not was or (was.situation, was.state) != (now.situation, now.state)
        cards = [
            Placed(each.id, side, draw(people[each.id], each.fate, now))
            for side, each in members
            if each.id in touched or has_moved
        ]
        cards = [each for each in cards if each != shown.get(each.who)]
        shown |= {each.who: each for each in cards}
        yield Step(reader.viewer.at_a_glance(ruling), cards, now if has_moved else None)
