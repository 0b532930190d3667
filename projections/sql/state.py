"""The state at one position of the current branch, read back from the projections."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import Boolean, ColumnElement, Connection, Select, bindparam, literal_column, select

from scarbook.domain.decider import state
from scarbook.domain.decider.messages import Entity
from scarbook.domain.decider.state import Combatant, Fight, Member, Series, Session
from scarbook.domain.game import Game
from scarbook.domain.shared.encounters import Encounter
from scarbook.projections.sql.ledger import Injury, Scars
from scarbook.projections.sql.sightings import FightSighting, Sighting
from scarbook.projections.sql.tables import ENTITIES, FOREVER, holds_at

PRESENT = FOREVER - 1

_AT: ColumnElement[int] = bindparam("at", PRESENT)
_IDS_A_QUERY = 500

E = TypeVar("E", bound=Entity)


def _holding(kind: str, *conditions: ColumnElement[bool]) -> Select[Any]:
    return select(ENTITIES[kind].c.state).where(*conditions, holds_at(ENTITIES[kind], _AT))


@cache
def _search(kind: str, field: str) -> Select[Any]:
    column = ENTITIES[kind].c[field]
    if isinstance(column.type, Boolean):
        # SQLite uses a partial index only if the query spells its condition in the same way.
        return _holding(kind, literal_column(field))
    return _holding(kind, column == bindparam("value"))


@cache
def _among(kind: str, field: str) -> Select[Any]:
    return _holding(kind, ENTITIES[kind].c[field].in_(bindparam("values", expanding=True)))


_BY_ID = {
    kind: _search(kind, "id").order_by(table.c.until_position).limit(1)
    for kind, table in ENTITIES.items()
}
_BY_NAME = _search("combatant", "name_key").limit(1)


class StoredState:
    """The domain's `Source` and `Directory`, and the lists that only readers need."""

    def __init__(self, connection: Connection, game: Game, at: int = PRESENT) -> None:
        self._connection = connection
        self._at = at
        classes = (game.combatant, game.fight, Member, Injury, Session, Series, state.Table)
        self._classes: dict[str, type[Entity]] = {
            cls.kind: cls
            for cls in (
                *classes,
                Encounter,
                state.Factions,
                state.GameFile,
                Scars,
                Sighting,
                FightSighting,
            )
        }

    @property
    def position(self) -> int | None:
        return None if self._at == PRESENT else self._at

    def load(self, kind: str, id: str) -> Entity | None:
        return next(iter(self._read(self._classes[kind], _BY_ID[kind], value=id)), None)

    def load_all(self, kind: str, ids: Sequence[str]) -> Iterator[Entity]:
        if self._at != PRESENT:  # One query for them all would pass every later row of each.
            yield from filter(None, (self.load(kind, id) for id in ids))
            return
        for start in range(0, len(ids), _IDS_A_QUERY):
            some = ids[start : start + _IDS_A_QUERY]
            yield from self._read(self._classes[kind], _among(kind, "id"), values=some)

    def search(self, kind: str, field: str, value: str | bool) -> Sequence[Entity]:
        return self._read(self._classes[kind], _search(kind, field), value=value)

    def named(self, key: str) -> Combatant | None:
        return next(iter(self._read(Combatant, _BY_NAME, value=key)), None)

    def combatants(self) -> Sequence[Combatant]:
        """Everyone who ever lived, in the order in which they were added."""
        return self._combatants(_holding("combatant"))

    def secrets(self) -> Sequence[Combatant]:
        """Everyone who is hidden or has an alias."""
        return self._combatants(_search("combatant", "secret"))

    def known_names(self, word: str) -> list[tuple[str, ...]]:
        """The names that players have known which have a word, each as its words."""
        table = ENTITIES["sighting"]
        has_it = table.c.words.contains(f" {word} ", autoescape=True)
        query = select(table.c.words).where(has_it, holds_at(table, self._at))
        found = self._connection.scalars(query)
        names = (tuple(line.split()) for each in found for line in each.splitlines())
        return [name for name in names if word in name]

    def fights(self) -> Sequence[Fight]:
        return sorted(self._read(Fight, _holding("fight")), key=lambda fight: fight.number)

    def sessions(self) -> Sequence[Session]:
        return sorted(self._read(Session, _holding("session")), key=lambda session: int(session.id))

    def injuries(self, *people: str) -> Sequence[Injury]:
        found = self._read(Injury, _among("injury", "who"), values=people)
        return sorted(found, key=lambda each: each.position)

    def _combatants(self, query: Select[Any]) -> list[Combatant]:
        return sorted(self._read(Combatant, query), key=lambda each: each.order)

    def _read(self, cls: type[E], query: Select[Any], **values: object) -> list[E]:
        own = self._classes[cls.kind]
        found = self._connection.execute(query, {"at": self._at, **values}).all()
        return cast(list[E], [own.model_validate_json(row[0]) for row in found])
