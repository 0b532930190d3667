"""SQL is compiled once for all the tests, and not once each time that a campaign is opened.

SQLAlchemy keeps compiled statements with each engine, and under the engine's dialect. Compiling
them again is most of the cost of a command, and the tests run tens of thousands.
"""

from sqlalchemy import create_engine
from sqlalchemy.util import LRUCache

from scarbook.store.sqlite import database

_COMPILED = LRUCache(2000)
_FIRST = create_engine("sqlite://")
_FIRST.connect().close()  # A dialect learns about its database at the first connection.


def share(patch):
    def create_sharing_engine(*arguments, **options):
        engine = create_engine(*arguments, **options)
        engine.dialect = _FIRST.dialect
        engine.update_execution_options(compiled_cache=_COMPILED)
        return engine

    patch.setattr(database, "create_engine", create_sharing_engine)
