"""Reaching a PostgreSQL server, and what to tell a GM when that goes wrong."""

import logging
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from sqlalchemy import Connection, Engine, create_engine
from sqlalchemy.exc import DBAPIError, OperationalError

from scarbook.domain.errors import Refusal
from scarbook.store.database import PATIENCE_SECONDS
from scarbook.store.errors import IMPORT_LOG, Misshapen, Unavailable
from scarbook.store.urls import Address

# By default, either end takes two hours to notice that the other has left the network. Until
# then a GM would wait for an answer, and a closed laptop would keep the write lock.
_DEFAULTS = {
    "connect_timeout": "10",
    "fallback_application_name": "scarbook",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
}
_SERVER_SETTINGS = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; "
    "SET tcp_keepalives_count = 3; SET tcp_user_timeout = 25000"
)

_CAUSES = {
    "25006": "is read-only, as a standby server is. Connect to one that takes writes",
    "3F000": "is no longer in the database. Ask its owner",
    "42501": "is closed to this user: {said}. Ask the database's owner to grant that",
    "53100": "can't grow, because the server's disk is full. Free some space and try again",
    "55P03": "is being held by another program. Try again when that has finished",
}
_MISSHAPEN = {
    "23502",  # not_null_violation
    "23505",  # unique_violation
    "42703",  # undefined_column
    "42804",  # datatype_mismatch
    "42883",  # undefined_function
    "42P01",  # undefined_table
}
# libpq gives no code for a failure to connect, only words.
_WAYS_IN = {
    "password": "Check the user and the password, which may be in the URL, PGPASSWORD or ~/.pgpass",
    "does not exist": "Check the name, or ask the server's owner to create it",
    "pg_hba.conf": "Ask the server's owner to let this user in from this address",
    "too many": "Try again when others have left",
}

# With no handler at all, Python prints the driver's own remarks on a lost line over our refusal.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


def engine_for(address: Address) -> Engine:
    """An engine whose URL is empty, so that nothing which describes it holds the password."""
    try:
        import psycopg
    except ImportError:
        raise Unavailable(
            "PostgreSQL needs a driver, psycopg, that isn't installed. Install Scarbook with its "
            '`postgres` extra, or add the driver: `pipx inject scarbook "psycopg[binary]"`.'
        ) from None
    known = [option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()]
    for option in address.parameters.keys() - known:
        # The option itself goes unquoted: it may be the end of a password with & in it.
        near = get_close_matches(option.lower(), ["campaign", *known], n=1, cutoff=0.75)
        raise Refusal(
            "That URL has an option that is neither `campaign` nor one of libpq's. "
            + (f"Did you mean `{near[0]}`?" if near else "In a password, write & as %26."),
            code="usage",
        )
    defaults = {key: value for key, value in _DEFAULTS.items() if key in known}
    parameters: dict[str, Any] = defaults | address.parameters | {"client_encoding": "UTF8"}

    def session(**more: Any) -> psycopg.Connection[Any]:
        try:
            # With autocommit, psycopg leaves BEGIN to us. Behind PgBouncer each transaction may
            # get another session, where a prepared statement is missing or someone else's.
            connection = psycopg.connect(
                autocommit=True, prepare_threshold=None, **(parameters | more)
            )
        except UnicodeError:  # Python's resolver refuses a name such as a..b this way.
            raise psycopg.OperationalError("that is not a host's name") from None
        answer = connection.execute(f"SHOW transaction_read_only; {_SERVER_SETTINGS}").fetchone()
        connection.read_only = answer == ("on",)
        return connection

    def connect() -> psycopg.Connection[Any]:
        """To a host that takes writes. If there is none, a standby will do for reading."""
        first = session()
        if first.read_only:
            with suppress(psycopg.OperationalError):
                writable = session(target_session_attrs="read-write")
                first.close()
                return writable
        return first

    return create_engine(
        "postgresql+psycopg://",
        creator=connect,
        pool_timeout=PATIENCE_SECONDS,
        use_native_hstore=False,
    )


def is_read_only(connection: Connection) -> bool:
    """Whether its host took no writes when it was made."""
    return bool(getattr(connection.connection.driver_connection, "read_only", False))


def sqlstate(error: DBAPIError) -> str | None:
    return getattr(error.orig, "sqlstate", None)


def explain(error: DBAPIError, address: Address) -> Refusal:
    said = str(error.orig).strip().partition("\n")[0].rpartition("failed: ")[2]
    said = said.removeprefix("FATAL:").strip().rstrip(".")
    if error.connection_invalidated:
        return Unavailable(
            f"The connection to {address} was lost, and nothing was stored. "
            "Try again: Scarbook reconnects by itself."
        )
    if isinstance(error, OperationalError) and sqlstate(error) is None:
        way_in = next(
            (way for words, way in _WAYS_IN.items() if words in said),
            "Check the URL, and that the server is running",
        )
        return Unavailable(f"Can't connect to {address}: {said}. Nothing was stored. {way_in}.")
    if sqlstate(error) in _MISSHAPEN:
        return Misshapen(f"{address} is not as Scarbook made it: {said}")
    cause = _CAUSES.get(sqlstate(error) or "", "can't be used: {said}. Nothing was stored")
    ways = [IMPORT_LOG] if sqlstate(error) == "3F000" else []
    return Unavailable(f"{address} {cause.format(said=said)}.", *ways)
