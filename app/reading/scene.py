"""What the console's pages show, and the marks by which a stale one is told.

A page carries a mark for each thing that a tap can act on: a digest of how that thing looks. A
tap sends back the marks of what it acts on, and is refused if any of those has changed since.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from scarbook.app.reading.encounters import EncounterView, encounters
from scarbook.app.reading.orders import Orders
from scarbook.app.reading.reader import Reader
from scarbook.app.reading.recent import Step, latest, next_undo, own_undo
from scarbook.app.reading.views import Ruling
from scarbook.domain.decider.state import Combatant
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.sessions import NoteWritten
from scarbook.projections.views.combatants import CombatantView, FightView, SideView

LATEST = 4
_MINE = 4
_LOOKED_BACK = 30


class Stale(Refusal):
    code = "stale"

    def __init__(self, news: list[str], marks: dict[str, str]) -> None:
        super().__init__("Nothing was done, because this has just changed.")
        self.news, self.marks = news, marks


@dataclass(frozen=True)
class Seen:
    """What the sender of a request had before them. Whatever is left out is not checked."""

    marks: Mapping[str, str] = field(default_factory=dict)
    """Those of the things that it acts on."""
    since: int = 0
    """The highest ruling there."""
    fight: str | None = None
    """The id of its fight, or "" if it has none. That stands in for the GM's own."""
    whatif: bool | None = None
    cursor: int | None = None
    """That of the last change that was seen, for a request that any later one would outdate."""


class Scene:
    """Use it while its reader is open. Each part is read once, however many pages show it."""

    def __init__(self, reader: Reader, *, onlookers: bool = True) -> None:
        """`onlookers` are those in play who are in no fight."""
        self.reader = reader
        self.status = reader.glance(onlookers=onlookers)
        self.people = {each.id: each for each in self.status.combatants}
        self.fights = {each.id: each for each in self.status.fights}
        self.orders = cache(partial(Orders, reader))
        self.rulings = cache(partial(latest, reader, LATEST))

    @cached_property
    def fight_of(self) -> dict[str, FightView]:
        return {who.id: fight for fight in self.fights.values() for who in self.members(fight)}

    @cached_property
    def undo(self) -> Step | None:
        """What the Undo button takes back, which is never another's."""
        return own_undo(self.reader)

    @cached_property
    def prepared(self) -> list[EncounterView]:
        return encounters(self.reader)

    @cached_property
    def since(self) -> int:
        """The latest ruling that this reader can see."""
        return max((each.ruling for each in self.rulings(None)), default=0)

    def members(self, fight: FightView) -> list[CombatantView]:
        return [self.people[each.id] for side in fight.sides for each in side.members]

    def anyone(self, id: str) -> CombatantView | None:
        """For a GM, the dead and templates too."""
        if id in self.people or self.reader.players:
            return self.people.get(id)
        with suppress(Refusal):
            return next((e for e in self.reader.glance(f"@{id}").combatants if e.id == id), None)
        return None

    @cached_property
    def me(self) -> CombatantView | None:
        """A player's own character, dead or alive."""
        world, id = self.reader.world, self.reader.actor.character
        own = world.find_all(Combatant, [id] if id else [])
        return next(iter(self.reader.viewer.combatants(own, world, destroyed=False)), None)

    def side_of(self, who: str) -> SideView:
        sides = self.fight_of[who].sides
        return next(side for side in sides if any(each.id == who for each in side.members))

    def is_decided(self, fight: FightView) -> bool:
        """Whether fewer than two of its sides can fight on."""
        world, down = self.reader.world, self.reader.viewer.projections.down
        sides = (world.find_all(Combatant, (e.id for e in side.members)) for side in fight.sides)
        return sum(any(not down(who) for who in side) for side in sides) < 2

    @cached_property
    def mine(self) -> list[Ruling]:
        """The latest that concern a player's own character, latest first."""
        assert self.me
        return list(self.reader.log(who=f"@{self.me.id}", last=_MINE))[::-1]

    @cached_property
    def notes_to_me(self) -> list[Ruling]:
        return [e for e in self.mine if any(isinstance(fact, NoteWritten) for fact in e.facts)]

    def feed(self, fight: FightView | None) -> list[Ruling]:
        """The latest rulings, latest first. Other tables' are left out."""
        return self.rulings(fight.id if fight and len(self.fights) > 1 else None)

    def marks(self, fight: str | None) -> dict[str, str]:
        """Those of a page that shows this fight."""
        members = self.members(self.fights[fight]) if fight else []
        subjects = [
            "undo",
            "last",
            *(f"{kind}:{fight}" for kind in ("fight", "orders") if fight),
            *(f"{kind}:{each.id}" for each in members for kind in ("who", "order", "die")),
        ]
        return {subject: self.mark(subject) for subject in subjects}

    def mark(self, subject: str) -> str:
        return hashlib.sha256(repr(self._look_of(subject)).encode()).hexdigest()[:12]

    def _look_of(self, subject: str) -> object:
        kind, _, id = subject.partition(":")
        fight = self.fight_of.get(id) if kind in ("order", "die") else self.fights.get(id)
        if kind == "who":
            return self.anyone(id)
        if kind == "undo":
            return self.undo
        if kind == "last":
            return next_undo(self.reader)
        if not fight:
            return None
        if kind == "fight":
            acts = (each for each in self.feed(fight) if each.acts and each.fight_id == id)
            return fight, next((each.ruling for each in acts), None)
        orders = self.orders(fight.id).standing
        if kind == "orders":
            return list(orders)
        if kind == "plans":
            return [each.order for each in orders.values()]
        # The die is apart, so that a player's roll doesn't stop a GM who is entering the others.
        view = orders.get(id)
        return view and (view.order if kind == "order" else (view.die, view.result))

    def check_fresh(self, seen: Seen) -> None:
        now = {subject: self.mark(subject) for subject in seen.marks}
        if stale := [subject for subject in now if seen.marks[subject] != now[subject]]:
            later = [e for e in self.reader.log(last=_LOOKED_BACK) if e.ruling > seen.since]
            news = (line for subject in stale for line in self._news(subject, later))
            raise Stale(list(dict.fromkeys(news)), now)

    def _news(self, subject: str, later: list[Ruling]) -> list[str]:
        kind, _, id = subject.partition(":")
        name = self.people[id].name if id in self.people else "Someone"
        if kind in ("order", "die"):
            return [f"{name}'s {'order' if kind == 'order' else 'roll'} has changed."]
        if kind in ("orders", "plans"):
            return ["The orders have changed."]
        causes = [r for r in later if not id or id in r.names or id == r.fight_id]
        told = [f"#{each.ruling} {' '.join(each.lines)}" for each in causes]
        return told or ["Something was undone or corrected."]
