"""The state that rules read and events change, loaded only as far as it is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeVar, cast

from scarbook.domain.decider.messages import Entity
from scarbook.domain.decider.state import Combatant, Factions, Fight, Member, Routing, Table
from scarbook.domain.errors import Missing
from scarbook.domain.text.matching import key_of

E = TypeVar("E", bound=Entity)
R = TypeVar("R", bound="Rules")


class Rules:
    """What the state knows of its game. Modules above this one each add a part: see `Game`."""

    combatant: type[Combatant] = Combatant
    fight: type[Fight] = Fight
    stock_phrases: frozenset[str] = frozenset()
    """Its own wording, where a fact holds that as text. No secret name is masked in it."""

    @property
    def any_fight(self) -> Fight:
        """One of the usual kind, to ask what that allows before there is one."""
        return self.fight(id="", number=0, name=None)


class Source(Protocol):
    """The state at one moment."""

    @property
    def position(self) -> int | None:
        """That of the ruling just after which it is. None for the present."""

    def load(self, kind: str, id: str) -> Entity | None: ...

    def named(self, key: str) -> Combatant | None:
        """The combatant, living or not, whose name has exactly this key."""

    def load_all(self, kind: str, ids: Sequence[str]) -> Iterable[Entity]:
        """Those of them that exist."""

    def search(self, kind: str, field: str, value: str | bool) -> Iterable[Entity]:
        """Those that have a value in a field. Only the fields with an index can be searched."""


class World:
    """Changes laid over a source, which is never changed itself.

    A campaign's dead pile up, so nothing here loads everyone who ever lived.
    A world with no source is an empty campaign.
    """

    def __init__(
        self, game: Rules, source: Source | None = None, routing: Routing | None = None
    ) -> None:
        self.game = game
        self.routing = routing or Routing()
        """That of the ruling which is being decided on it."""
        self.changed: dict[tuple[str, str], Entity] = {}
        self._source = source
        self._known: dict[tuple[str, str], Entity | None] = {}
        self._ids_by_name: dict[str, str | None] = {}
        self._searches: dict[str, dict[tuple[str, str | bool], dict[str, Entity]]] = {}

    @property
    def position(self) -> int | None:
        return self._source.position if self._source else None

    def game_as(self, part: type[R]) -> R:
        """Its game, as the part of `Game` that the caller has declared."""
        assert isinstance(self.game, part)
        return self.game

    def fork(self, routing: Routing | None = None) -> World:
        return World(self.game, self, routing or self.routing)

    def load(self, kind: str, id: str) -> Entity | None:
        if (key := (kind, id)) not in self._known:
            self._known[key] = self._source.load(kind, id) if self._source else None
        return self._known[key]

    def load_all(self, kind: str, ids: Sequence[str]) -> list[Entity]:
        unknown = [id for id in ids if (kind, id) not in self._known]
        self._known.update(dict.fromkeys((kind, id) for id in unknown))
        for stored in self._source.load_all(kind, unknown) if self._source and unknown else ():
            self._known[kind, stored.id] = stored
        return [entity for id in ids if (entity := self._known[kind, id])]

    def find_all(self, cls: type[E], ids: Iterable[str]) -> list[E]:
        return cast("list[E]", self.load_all(cls.kind, list(ids)))

    def find(self, cls: type[E], id: str) -> E | None:
        return cast("E | None", self.load(cls.kind, id))  # A kind has one class in any campaign.

    def get(self, cls: type[E], id: str) -> E:
        entity = self.load(cls.kind, id)
        if entity is None:
            raise Missing(cls.kind, id)
        return cast(E, entity)

    def put(self, entity: Entity) -> None:
        key = entity.kind, entity.id
        self._known[key] = self.changed[key] = entity
        for (field, value), found in self._searches.get(entity.kind, {}).items():
            if getattr(entity, field) == value:
                found[entity.id] = entity
            else:
                found.pop(entity.id, None)

    def put_named(self, combatant: Combatant) -> None:
        """Put a combatant who is new or has a new name."""
        self._ids_by_name[key_of(combatant.name)] = combatant.id
        self.put(combatant)

    def change(self, cls: type[Entity], id: str, /, **changes: Any) -> None:
        self.put(self.get(cls, id).but(**changes))

    def named(self, key: str) -> Combatant | None:
        if key not in self._ids_by_name:
            stored = self._source.named(key) if self._source else None
            self._ids_by_name[key] = self._latest(stored).id if stored else None
        id = self._ids_by_name[key]
        found = None if id is None else self.get(Combatant, id)
        return found if found and key_of(found.name) == key else None

    def search(self, kind: str, field: str, value: str | bool) -> list[Entity]:
        searches = self._searches.setdefault(kind, {})
        if (field, value) not in searches:
            for stored in self._source.search(kind, field, value) if self._source else ():
                self._latest(stored)
            known = (each for each in self._known.values() if each and each.kind == kind)
            searches[field, value] = {e.id: e for e in known if getattr(e, field) == value}
        return list(searches[field, value].values())

    def _latest(self, stored: E) -> E:
        return cast(E, self._known.setdefault((stored.kind, stored.id), stored))

    def everyone(self, who_is: Literal["active", "party", "timed", "template"]) -> list[Combatant]:
        """In the order in which they were added."""
        found = cast("list[Combatant]", self.search(Combatant.kind, who_is, True))
        return sorted(found, key=lambda each: each.order)

    def active(self) -> list[Combatant]:
        return self.everyone("active")

    @property
    def table(self) -> Table:
        return cast("Table", self.load("table", "table") or Table())

    @property
    def factions(self) -> Factions:
        return self.find(Factions, "factions") or Factions()

    @property
    def open_fights(self) -> list[Fight]:
        return [self.get(Fight, id) for id in self.table.open_fights]

    def member(self, fight: str, who: str) -> Member | None:
        return self.find(Member, Member.id_of(fight, who))

    def members(self, fight: str) -> list[Member]:
        """All who ever took part, in the order in which they joined."""
        found = cast("list[Member]", self.search(Member.kind, "fight", fight))
        return sorted(found, key=lambda each: each.order)

    def present(self, fight: str) -> list[Member]:
        """Those who are still in a fight, in the same order. Its dead are not even read."""
        found = self.find_all(Member, (Member.id_of(fight, each.id) for each in self.active()))
        return sorted((each for each in found if not each.left), key=lambda each: each.order)
