"""Inserting rows with a statement that is compiled once.

For each row that it is given, `Connection.execute` builds and converts a dictionary of parameters.
The projections hold only text, integers and booleans, which every driver takes as they are.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Table

Values = dict[str, Any]

_compiled: dict[tuple[str, Table], tuple[str, Callable[[Values], Any]]] = {}


def insert(connection: Connection, table: Table, rows: Sequence[Values]) -> None:
    """Each row has a value for every column."""
    key = connection.dialect.name, table
    if key not in _compiled:
        statement = table.insert().inline().compile(connection)
        order = statement.positiontup
        _compiled[key] = str(statement), itemgetter(*order) if order else dict
    sql, arrange = _compiled[key]
    connection.exec_driver_sql(sql, list(map(arrange, rows)))
