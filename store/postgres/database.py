"""A campaign in a PostgreSQL schema of its own, so that one database holds any number."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256

from sqlalchemy import Connection, Engine, func, select, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateSchema

from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import listed
from scarbook.store.database import PATIENCE_SECONDS, Database
from scarbook.store.errors import IMPORT_LOG, INIT, Unavailable, Unconfirmed
from scarbook.store.log.schema import create_log, events
from scarbook.store.postgres.connection import engine_for, explain, is_read_only, sqlstate
from scarbook.store.urls import Address

# Behind PgBouncer the server can't see that a laptop has gone, so it goes by silence instead.
SILENCE_OF_A_WRITER = "45s"
"""The next writer waits for longer than this, and so gets its turn."""
SILENCE_OF_OTHERS = "10min"
"""A reader holds up only a rebuild, and a campaign that is being made holds up no one."""
_ENDS_AFTER = "SET LOCAL idle_in_transaction_session_timeout = '{}'"

_PREFIX = "scarbook_"
_UNDEFINED_TABLE = "42P01"
_SCHEMAS = text("SELECT nspname FROM pg_namespace WHERE starts_with(nspname, :prefix) ORDER BY 1")
_SERVER = func.concat_ws(
    " ", func.inet_server_addr(), func.inet_server_port(), func.pg_is_in_recovery()
)
_RECEIPT = (
    select(_SERVER, func.txid_current(), events.c.id, events.c.hash)
    .order_by(events.c.id.desc())
    .limit(1)
)
_FORBID_CHANGES = """
    CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE EXCEPTION 'events never change'; END $$;
    DROP TRIGGER IF EXISTS events_never_change ON events;
    CREATE TRIGGER events_never_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()
"""


class PostgresDatabase(Database):
    def __init__(self, engine: Engine, address: Address) -> None:
        assert address.campaign
        super().__init__(engine, str(address))
        self.schema = _PREFIX + address.campaign.replace("-", "_")
        self._address = address
        path = engine.dialect.identifier_preparer.quote_identifier(self.schema)
        lock = int.from_bytes(sha256(self.schema.encode()).digest()[:7])
        settings = (
            f"SET LOCAL search_path = {path}; SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'; "
            # A log that was just imported has no statistics, and the planner would read all of it
            # for each batch. Ruling out those plans inflates some costs, which would set off JIT.
            "SET LOCAL enable_bitmapscan = off; SET LOCAL enable_seqscan = off; SET LOCAL jit = off"
        )
        # Asking for the lock would fix a REPEATABLE READ snapshot from before the wait.
        # The lock is advisory because it must exist before the schema, and not hold up vacuum.
        self._begin_writing = (
            f"BEGIN ISOLATION LEVEL READ COMMITTED; {settings}; "
            f"{_ENDS_AFTER.format(SILENCE_OF_A_WRITER)}; "
            "SELECT set_config('synchronous_commit', 'on', true) "
            "WHERE current_setting('synchronous_commit') = 'off'; "
            f"SELECT pg_advisory_xact_lock({lock})"
        )
        # LOCK takes no snapshot, so a reader that waits for `exclude_readers` sees what follows.
        # Naming the schema gets a user without rights an error that says so, not a missing table.
        self._begin_reading = (
            f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {settings}; "
            f"{_ENDS_AFTER.format(SILENCE_OF_OTHERS)}; "
            f"LOCK TABLE {path}.events IN ACCESS SHARE MODE"
        )

    def begin(self, connection: Connection, *, write: bool) -> None:
        statements = self._begin_writing if write else self._begin_reading
        if write and is_read_only(connection):  # A host that takes writes may be back by now.
            connection.invalidate()
        try:
            connection.exec_driver_sql(statements)
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
            # The connection died while it was idle. Nothing has been done, so a new one will do.
            connection.rollback()
            connection.exec_driver_sql(statements)

    def commit(self, connection: Connection) -> None:
        receipt = connection.execute(_RECEIPT).first()
        try:
            connection.commit()
        except DBAPIError as error:
            if not (error.connection_invalidated and receipt and self._was_stored(*receipt)):
                raise

    def _was_stored(self, server: str, transaction: int, id: int, hash: str) -> bool:
        """Whether a commit whose answer was lost went through, asked on a new connection."""
        # A crashed server may give the transaction's number out again, so the log is asked too.
        status = select(func.txid_status(transaction)).where(
            events.c.id == id, events.c.hash == hash
        )
        try:
            with self.engine.connect() as connection:
                # Once the write lock is free, that transaction has ended one way or the other.
                self.begin(connection, write=True)
                # Any other server, such as a standby, may not have heard of it yet.
                if connection.scalar(select(_SERVER)) == server:
                    return bool(connection.scalar(status) == "committed")
        except DBAPIError as error:
            if sqlstate(error) == _UNDEFINED_TABLE:
                return False
        raise Unconfirmed(
            f"The connection to {self.label} was lost while this was being stored, so it may or "
            "may not have been. Wait until the server is back."
        ) from None

    def exclude_readers(self, connection: Connection) -> None:
        # To an older snapshot, a table that was dropped and made again looks empty.
        connection.exec_driver_sql("LOCK TABLE events IN ACCESS EXCLUSIVE MODE")

    def forbid_changes(self, connection: Connection) -> None:
        connection.exec_driver_sql(_FORBID_CHANGES)

    def explain(self, error: DBAPIError) -> Refusal:
        return explain(error, self._address)


def _campaigns(connection: Connection) -> list[str]:
    schemas = connection.scalars(_SCHEMAS, {"prefix": _PREFIX})
    return [schema.removeprefix(_PREFIX).replace("_", "-") for schema in schemas]


def open_schema(address: Address) -> PostgresDatabase:
    """The campaign that the address picks, or else the database's only one."""
    engine = engine_for(address)
    try:
        try:
            with engine.connect() as connection:
                found = _campaigns(connection)
        except DBAPIError as error:
            raise explain(error, address) from error
        return PostgresDatabase(engine, address.of(_choose(address, found)))
    except BaseException:
        engine.dispose()
        raise


def _choose(address: Address, found: list[str]) -> str:
    database = address.of(None)
    if address.campaign in found or (address.campaign is None and len(found) == 1):
        return address.campaign or found[0]
    if not found:
        raise Refusal(f"There is no campaign in {database}.", INIT, IMPORT_LOG, code="no_campaign")
    if address.campaign:
        raise Refusal(
            f"There is no campaign {address.campaign} in {database}, which has {listed(found)}. "
            "Check the name.",
            INIT,
            code="no_campaign",
        )
    raise Refusal(
        f"{database} has the campaigns {listed(found)}. Choose one by adding "
        f"{'&' if address.has_options else '?'}campaign=NAME to the URL.",
        code="no_campaign",
    )


@contextmanager
def creating_schema(address: Address) -> Iterator[PostgresDatabase]:
    """Build a campaign in one transaction, so that no one sees it until it is whole."""
    if address.campaign is None:
        raise Refusal("That URL names no campaign to make. Add ?campaign=NAME to it.", code="usage")
    database = PostgresDatabase(engine_for(address), address)
    with closing(database), database.transaction(write=True) as connection:
        if address.campaign in _campaigns(connection):
            raise Refusal(
                f"{address} already exists, and is left as it is. "
                "Choose another name with ?campaign=NAME.",
                code="exists",
            )
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise Unavailable(
                f"{address.of(None)} is in {encoding}, which can't hold every name and note. "
                "Make a database with `createdb --encoding UTF8 --template template0`."
            )
        connection.exec_driver_sql(_ENDS_AFTER.format(SILENCE_OF_OTHERS))  # A log may come slowly.
        connection.execute(CreateSchema(database.schema))
        create_log(database)
        yield database
