"""Writing the projections: forward a revision at a time, and back by one generic rewind."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    FromClause,
    Table,
    bindparam,
    inspect,
    select,
)

from scarbook.domain.decider.messages import Entity
from scarbook.domain.decider.world import World
from scarbook.domain.game import Game
from scarbook.domain.history.revisions import Revision
from scarbook.domain.shared.combatants import Died, Revived
from scarbook.projections.game import GameProjections
from scarbook.projections.sql import tables
from scarbook.projections.sql.ledger import enter
from scarbook.projections.sql.sightings import observe
from scarbook.projections.sql.state import StoredState
from scarbook.projections.sql.tables import ENTITIES, FOREVER, RECORDS, holds_at
from scarbook.projections.words.entries import GearNote, Milestone
from scarbook.projections.words.tellings import entries_of

RULINGS_A_BATCH = 2000

Values = dict[str, Any]

_INSERT = {table: table.insert() for table in tables.metadata.sorted_tables}
_CLOSE = {
    table: table.update()
    .where(table.c.id == bindparam("entity"), table.c.until_position == FOREVER)
    .values(until_position=bindparam("position"))
    for table in ENTITIES.values()
}
_SEARCHABLE = {table: table.c.keys()[4:] for table in ENTITIES.values()}


def _version(game: Game) -> int:
    """A later release of Scarbook or of the game has a higher one."""
    return tables.VERSION + 1000 * (game.version - 1)


def are_current(connection: Connection, game: Game) -> bool:
    """Whether every table is there, in the shape that this version writes."""
    if not set(tables.metadata.tables) <= set(inspect(connection).get_table_names()):
        return False
    return bool(connection.scalar(select(tables.version)) == _version(game))


def are_outdated(connection: Connection, game: Game) -> bool:
    """Whether an earlier release wrote them. That is no damage: the next use rebuilds them."""
    return connection.scalar(select(tables.version)) in range(1, _version(game))


def reset(connection: Connection, game: Game) -> None:
    """Replace whatever projections there are with empty ones, ready to `project` into."""
    tables.metadata.drop_all(connection)
    tables.metadata.create_all(connection)
    connection.execute(tables.version.insert().values(version=_version(game)))


def rebuild(
    connection: Connection, projections: GameProjections, revisions: Iterable[Revision]
) -> None:
    """Make the projections afresh, from a branch's first revision on."""
    reset(connection, projections.game)
    project(connection, projections, revisions)
    for name, definition in tables.SEARCH_INDEXES.items():
        connection.exec_driver_sql(f"CREATE INDEX {name} ON {definition}")


def rewind(connection: Connection, position: int) -> None:
    """Forget everything after a position."""
    for statement in _rewinding():
        connection.execute(statement, {"position": position})


@cache
def _rewinding() -> list[Executable]:
    def later(table: FromClause) -> ColumnElement[bool]:
        return table.c.from_position > bindparam("position")

    def reopen(table: Table) -> Executable:
        # Only a successor closes a row, so the rows to be deleted lead to those to be reopened.
        successors = table.alias()
        superseded = table.c.id.in_(select(successors.c.id).where(later(successors)))
        closed = table.update().where(superseded, holds_at(table, "position"))
        return closed.values(until_position=FOREVER)

    deletes = (table.delete().where(later(table)) for table in (*RECORDS, *ENTITIES.values()))
    return [*map(reopen, ENTITIES.values()), *deletes]


def project(
    connection: Connection,
    projections: GameProjections,
    revisions: Iterable[Revision],
    world: World | None = None,
) -> None:
    """Append revisions to the projections. A `world` of their present saves reading it again."""
    batch = _Batch(connection, projections, world)
    for done, revision in enumerate(revisions, start=1):
        batch.add(revision)
        if done % RULINGS_A_BATCH == 0:
            batch.write()
            batch = _Batch(connection, projections, None)
    batch.write()


class _Batch:
    def __init__(
        self, connection: Connection, projections: GameProjections, world: World | None
    ) -> None:
        self._connection = connection
        self._world = world or World(projections.game, StoredState(connection, projections.game))
        self._inserts: defaultdict[Table, list[Values]] = defaultdict(list)
        self._closes: defaultdict[Table, list[Values]] = defaultdict(list)
        self._open: dict[tuple[str, str], Values] = {}

    def add(self, revision: Revision) -> None:
        world, header = self._world, revision.header
        position = header.position
        setting = revision.evolve(world)
        observe(world, revision)
        entries = entries_of(revision.facts)
        enter(world, entries, header, setting)
        graves = {fact.who for fact in revision.facts if isinstance(fact, Died | Revived)}
        milestones = {each.who for each in entries if isinstance(each, Milestone)}

        self._inserts[tables.timeline].append(
            {
                "from_position": position,
                "ruling": header.number,
                "revision": revision.id,
                "session": setting.session,
                "fight": setting.fight,
            }
        )
        for who in dict.fromkeys(who for fact in revision.facts for who in fact.mentions()):
            self._inserts[tables.mentions].append(
                {
                    "who": who,
                    "from_position": position,
                    "life_or_death": who in graves,
                    "milestone": who in milestones,
                }
            )
        for sequence, note in enumerate(each for each in entries if isinstance(each, GearNote)):
            row = {"from_position": position, "sequence": sequence, **note._asdict()}
            self._inserts[tables.gear_history].append(row)
        for key, entity in world.changed.items():
            self._supersede(key, entity, position)
        world.changed.clear()

    def _supersede(self, key: tuple[str, str], entity: Entity, position: int) -> None:
        table = ENTITIES[entity.kind]
        if unwritten := self._open.get(key):
            unwritten["until_position"] = position
        else:
            self._closes[table].append({"entity": entity.id, "position": position})
        row = self._open[key] = {
            "id": entity.id,
            "from_position": position,
            "until_position": FOREVER,
            "state": entity.model_dump_json(exclude_defaults=True),
            **{name: getattr(entity, name) for name in _SEARCHABLE[table]},
        }
        self._inserts[table].append(row)

    def write(self) -> None:
        for table, closes in self._closes.items():
            self._connection.execute(_CLOSE[table], closes)
        for table, rows in self._inserts.items():
            self._connection.execute(_INSERT[table], rows)
