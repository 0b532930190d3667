"""What a campaign holds beside its log: orders, whatever else waits, and requests' receipts.

None is history. The tables are made when first needed, and a backup leaves them out.
"""

from collections.abc import Collection

from sqlalchemy import Column, Connection, Integer, MetaData, Table, Text, func, inspect, select

RECEIPTS_KEPT = 2000

_metadata = MetaData()

_orders = Table(
    "drafts",
    _metadata,
    Column("who", Text, primary_key=True),
    Column("fight", Text, nullable=False),
    Column("serial", Integer, nullable=False),
    Column("state", Text, nullable=False),
)

_trays = Table(
    "trays",
    _metadata,
    Column("name", Text, primary_key=True),
    Column("serial", Integer, nullable=False),
    Column("state", Text, nullable=False),
)

_receipts = Table(
    "receipts",
    _metadata,
    Column("key", Text, primary_key=True),
    Column("serial", Integer, nullable=False, unique=True),
    Column("request", Text, nullable=False),
    Column("answer", Text),
)

_o, _t, _r = _orders.c, _trays.c, _receipts.c


class Desk:
    """For one transaction."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._tables = set(inspect(connection).get_table_names())

    def orders(self, people: Collection[str]) -> dict[str, str]:
        if _orders.name not in self._tables:
            return {}
        rows = self._connection.execute(select(_o.who, _o.state).where(_o.who.in_(people)))
        return {row.who: row.state for row in rows}

    def put_order(self, who: str, fight: str, state: str, open_fights: Collection[str]) -> None:
        """Those of fights that are over go."""
        serial = self._next(_orders)
        self._connection.execute(
            _orders.delete().where((_o.who == who) | _o.fight.not_in(open_fights))
        )
        row = {"who": who, "fight": fight, "serial": serial, "state": state}
        self._connection.execute(_orders.insert(), row)

    def tray(self, name: str) -> str | None:
        if _trays.name not in self._tables:
            return None
        state: str | None = self._connection.scalar(select(_t.state).where(_t.name == name))
        return state

    def put_tray(self, name: str, state: str, *, is_shown: bool) -> None:
        serial = self._next(_trays) * is_shown
        self._connection.execute(_trays.delete().where(_t.name == name))
        self._connection.execute(_trays.insert(), {"name": name, "serial": serial, "state": state})

    def edition(self) -> int:
        """It rises with every change to an order, or to a tray that is shown."""
        return sum(self._last(each) for each in (_orders, _trays) if each.name in self._tables)

    def receipt(self, key: str) -> tuple[str, str | None] | None:
        """The request that came with a key, and its answer."""
        if _receipts.name not in self._tables:
            return None
        row = self._connection.execute(select(_r.request, _r.answer).where(_r.key == key)).first()
        return (row.request, row.answer) if row else None

    def put_receipt(self, key: str, request: str, answer: str | None) -> None:
        serial = self._next(_receipts)
        stale = (_r.key == key) | (_r.serial <= serial - RECEIPTS_KEPT)
        self._connection.execute(_receipts.delete().where(stale))
        row = {"key": key, "serial": serial, "request": request, "answer": answer}
        self._connection.execute(_receipts.insert(), row)

    def _last(self, table: Table) -> int:
        return self._connection.scalar(select(func.max(table.c.serial))) or 0

    def _next(self, table: Table) -> int:
        if table.name not in self._tables:
            table.create(self._connection)
            self._tables.add(table.name)
        return self._last(table) + 1
