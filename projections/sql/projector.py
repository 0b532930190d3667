"""Writing the projections: forward a revision at a time, and back by one generic rewind."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Table, bindparam, inspect, select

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
from scarbook.projections.sql.word_index import Indexer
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
    for table in ENTITIES.values():
        # Only a successor closes a row, so the rows to be deleted lead to those to be reopened.
        later = table.alias().c
        superseded = table.c.id.in_(select(later.id).where(later.from_position > position))
        closed = table.update().where(superseded, holds_at(table, position))
        connection.execute(closed.values(until_position=FOREVER))
    for table in (*RECORDS, *ENTITIES.values()):
        connection.execute(table.delete().where(table.c.from_position > position))


def project(
    connection: Connection,
    projections: GameProjections,
    revisions: Iterable[Revision],
    world: World | None = None,
) -> None:
    """Append revisions to the projections. A `world` of their present saves reading it again."""
    batch = _Batch(connection, projections.game, world)
    for done, revision in enumerate(revisions, start=1):
        batch.add(revision)
        if done % RULINGS_A_BATCH == 0:
            batch.write()
            batch = _Batch(connection, projections.game)
    batch.write()


class _Batch:
    def __init__(self, connection: Connection, game: Game, world: World | None = None) -> None:
        self._connection = connection
        self._world = world or World(game, StoredState(connection, game))
        self._inserts: defaultdict[Table, list[Values]] = defaultdict(list)
        self._closes: defaultdict[Table, list[Values]] = defaultdict(list)
        self._indexer = Indexer(connection)
        self._open: dict[tuple[str, str], Values] = {}

    def add(self, revision: Revision) -> None:
        world, header = self._world, revision.header
        position = header.position
        setting = revision.evolve(world)
        observe(world, revision)
        entries = entries_of(revision.facts)
        enter(world, entries, header, setting)
        graves = {fact.who for fact in revision.facts if isinstance(fact, Died | Revived)}
        marked = {each.who for each in entries if isinstance(each, Milestone)}

        def record(table: Table, **row: object) -> None:
            self._inserts[table].append({"from_position": position, **row})

        record(tables.timeline, ruling=header.number, revision=revision.id, **setting._asdict())
        for who in dict.fromkeys(who for fact in revision.facts for who in fact.mentions()):
            record(tables.mentions, who=who, life_or_death=who in graves, milestone=who in marked)
        for sequence, note in enumerate(each for each in entries if isinstance(each, GearNote)):
            record(tables.gear_history, sequence=sequence, **note._asdict())
        for entry in sorted(self._indexer.new_entries(revision)):
            record(tables.words, **entry._asdict())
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
