"""The state that rules read and events change, loaded only as far as it is asked for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from scarbook.domain.decider.messages import Entity
from scarbook.domain.decider.state import Combatant, Fight, Table
from scarbook.domain.errors import Missing
from scarbook.domain.text.matching import key_of

if TYPE_CHECKING:
    from scarbook.domain.game import Game

E = TypeVar("E", bound=Entity)


class Source(Protocol):
    """The state at one moment."""

    def load(self, kind: str, id: str) -> Entity | None: ...

    def named(self, key: str) -> Combatant | None:
        """The combatant, living or not, whose name has exactly this key."""

    def active(self) -> Iterable[Combatant]:
        """Everyone who is alive and in play."""


class World:
    """Changes laid over a source, which is never changed itself.

    A campaign's dead pile up, so nothing here loads everyone who ever lived.
    A world with no source is an empty campaign.
    """

    def __init__(self, game: Game, source: Source | None = None) -> None:
        self.game = game
        self.changed: dict[tuple[str, str], Entity] = {}
        self._source = source
        self._known: dict[tuple[str, str], Entity | None] = {}
        self._ids_by_name: dict[str, str | None] = {}
        self._knows_all_active = False

    def fork(self) -> World:
        return World(self.game, self)

    def load(self, kind: str, id: str) -> Entity | None:
        try:
            return self._known[kind, id]
        except KeyError:
            entity = self._known[kind, id] = self._source.load(kind, id) if self._source else None
            return entity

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

    def active(self) -> list[Combatant]:
        if self._source and not self._knows_all_active:
            for stored in self._source.active():
                self._latest(stored)
            self._knows_all_active = True
        known = (each for each in self._known.values() if isinstance(each, Combatant))
        return sorted((each for each in known if each.active), key=lambda each: each.order)

    def _latest(self, stored: Combatant) -> Combatant:
        return cast(Combatant, self._known.setdefault((stored.kind, stored.id), stored))

    @property
    def table(self) -> Table:
        return self.find(Table, "table") or Table()

    @property
    def fight(self) -> Fight | None:
        """The open fight."""
        id = self.table.fight
        return self.get(Fight, id) if id else None
