"""What a campaign holds beside its log: orders that are being given, and requests' receipts.

Neither is history. The tables are made when first needed, and a backup leaves them out.
"""

from collections.abc import Collection

from sqlalchemy import Column, Connection, Integer, MetaData, Table, Text, func, inspect, select

RECEIPTS_KEPT = 2000

_metadata = MetaData()

_drafts = Table(
    "drafts",
    _metadata,
    Column("who", Text, primary_key=True),
    Column("fight", Text, nullable=False),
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


class Desk:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def drafts(self, people: Collection[str]) -> dict[str, str]:
        if not self._has(_drafts):
            return {}
        query = select(_drafts.c.who, _drafts.c.state).where(_drafts.c.who.in_(people))
        return {row.who: row.state for row in self._connection.execute(query)}

    def put_draft(self, who: str, fight: str, state: str, open_fights: Collection[str]) -> None:
        """Those of fights that are over go."""
        serial, c = self._next(_drafts), _drafts.c
        self._connection.execute(
            _drafts.delete().where((c.who == who) | c.fight.not_in(open_fights))
        )
        row = {"who": who, "fight": fight, "serial": serial, "state": state}
        self._connection.execute(_drafts.insert(), row)

    def edition(self) -> int:
        """It rises with every change to a draft."""
        return self._last(_drafts) if self._has(_drafts) else 0

    def receipt(self, key: str) -> tuple[str, str | None] | None:
        """The request that came with a key, and its answer."""
        if not self._has(_receipts):
            return None
        row = self._connection.execute(select(_receipts).where(_receipts.c.key == key)).first()
        return (row.request, row.answer) if row else None

    def put_receipt(self, key: str, request: str, answer: str | None) -> None:
        serial, c = self._next(_receipts), _receipts.c
        self._connection.execute(
            _receipts.delete().where((c.key == key) | (c.serial <= serial - RECEIPTS_KEPT))
        )
        row = {"key": key, "serial": serial, "request": request, "answer": answer}
        self._connection.execute(_receipts.insert(), row)

    def _has(self, table: Table) -> bool:
        return inspect(self._connection).has_table(table.name)

    def _last(self, table: Table) -> int:
        return self._connection.scalar(select(func.max(table.c.serial))) or 0

    def _next(self, table: Table) -> int:
        table.create(self._connection, checkfirst=True)
        return self._last(table) + 1
