"""From where a campaign is said to be, to its database."""

from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path

from scarbook.store.database import Database
from scarbook.store.sqlite import creating_file, open_file

Location = str | PathLike[str]


def open_database(location: Location) -> Database:
    """An existing campaign's database. This never creates one."""
    return open_file(Path(location).expanduser())


def creating_database(location: Location) -> AbstractContextManager[Database]:
    """An empty database to fill. It never overwrites, and a failure leaves nothing behind."""
    return creating_file(Path(location).expanduser())
