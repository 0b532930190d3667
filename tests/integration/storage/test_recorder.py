"""eventsourcing's own recorder test cases, against ChainRecorder on each database.

Left out:
- the tracking and process recorders' cases: projections commit with their events, so there is none
- `optional_test_insert_subscribe`: readers poll
- `test_performance`, twice: it prints a timing and asserts nothing
- the factory's and transcoder's cases: the store reads no environment, and pydantic transcodes
"""

from contextlib import closing
from dataclasses import astuple
from uuid import uuid4

import pytest
from eventsourcing.persistence import StoredEvent
from eventsourcing.tests import persistence

from scarbook.store.locations import creating_database, open_database
from scarbook.store.log.recorder import ChainRecorder
from scarbook.store.log.schema import create_log


class AsAnAggregateRecorder(ChainRecorder):
    """That case wants no notification ids back, and compares by exact class."""

    def insert_events(self, stored_events, **kwargs):
        super().insert_events(stored_events, **kwargs)

    def select_events(self, originator_id, **bounds):
        found = super().select_events(originator_id, **bounds)
        return [StoredEvent(*astuple(each)[:4]) for each in found]


@pytest.mark.parametrize(
    ("case", "test"),
    [
        (persistence.AggregateRecorderTestCase, "test_insert_and_select"),
        (persistence.ApplicationRecorderTestCase, "test_insert_select"),
        (persistence.ApplicationRecorderTestCase, "test_concurrent_no_conflicts"),
        (persistence.ApplicationRecorderTestCase, "test_concurrent_throughput"),
        (persistence.NonInterleavingNotificationIDsBaseCase, "test"),
    ],
)
def test_the_recorder_passes_the_librarys_own_case(location, case, test):
    with creating_database(location) as database:
        create_log(database)
    recorder = (
        AsAnAggregateRecorder if case is persistence.AggregateRecorderTestCase else ChainRecorder
    )

    class Case(case):
        def new_originator_id(self):
            return str(uuid4())

        def create_recorder(self):
            return recorder(database)

    with closing(open_database(location)) as database:
        getattr(Case(test), test)()
