"""From where a campaign is said to be, to its database."""

from contextlib import AbstractContextManager

from scarbook.store.database import Database, Notify
from scarbook.store.sqlite.campaign_file import CampaignFile
from scarbook.store.sqlite.drafts import creating_file
from scarbook.store.urls import Location, is_url, parse_url, path_of, place_for

__all__ = ["Location", "creating_database", "open_database", "path_of", "place_for"]


def open_database(location: Location, notify: Notify | None = None) -> Database:
    """An existing campaign's database. This never creates one."""
    database: Database
    if is_url(location):
        from scarbook.store.postgres.database import open_schema

        database = open_schema(parse_url(location))
    else:
        database = CampaignFile(path_of(location))
    database.notify = notify or database.notify
    return database


def creating_database(location: Location) -> AbstractContextManager[Database]:
    """An empty database to fill. It never overwrites, and a failure leaves nothing behind."""
    if is_url(location):
        from scarbook.store.postgres.database import creating_schema

        return creating_schema(parse_url(location))
    return creating_file(path_of(location))
