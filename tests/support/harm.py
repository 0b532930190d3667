"""A played campaign, and ways of harming its file behind Scarbook's back."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from support.gm import Gm

STORY = (
    'session start "The ford" --date 2026-03-06',
    "add Zoë --pc --die d8",
    "add Thug --count 3",
    'wear zoë "Vest: 2 in 6 for torso (2 hits remain)"',
    "note A 🐉 was seen, 龍, \\ and \u2028 all.",
    f"note {'A note that fills several pages. ' * 290}",
    "duel zoë arms 5, thug1 torso 3",
    "hit zoë torso save 1",
    "hit thug2 legs",
    "undo",
    "branch mercy --at 7",
    "hit thug3 arms",
    "switch main",
    "amend --yes 7 duel zoë legs 5, thug1 torso 3",
    "hit zoë arms",
    "heal zoë arms",
)


@cache
def _played():
    with TemporaryDirectory() as folder:
        gm = Gm.new(Path(folder, "played.scarbook"))
        gm(*STORY, "rebuild")
        return Path(gm.location).read_bytes()


def played(path):
    """A campaign with an undo, a branch, an amendment and a snapshot."""
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(_played())
    return Gm(path)


def copied(gm, path):
    return Gm(shutil.copy(gm.location, path))


@contextmanager
def long_reader(gm):
    """Another program in the middle of reading, which keeps later commits out of the file."""
    with closing(sqlite3.connect(gm.location, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM events").fetchall()
        yield


def query(gm, statement, *values):
    with closing(sqlite3.connect(gm.location)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def tamper(gm, *statements):
    for statement in (*_DISARM, *statements):
        query(gm, statement)


_DISARM = [f"DROP TRIGGER IF EXISTS events_no_{action}" for action in ("update", "delete")]
_ENVELOPE = "originator_version, topic, topic_version, ruling, session, recorded_at"


def chained(previous, envelope, state):
    """The recipe that the manual gives, written again so that the two can't drift together."""
    parts = (previous, *envelope)
    return sha256(
        "".join(f"{'' if p is None else p}\n" for p in parts).encode() + state
    ).hexdigest()


def rehash(gm):
    """Cover up some tampering, as anyone who has read the manual could."""
    tamper(gm)
    rows = query(gm, f"SELECT {_ENVELOPE}, CAST(state AS BLOB) FROM events ORDER BY 1")
    with closing(sqlite3.connect(gm.location)) as connection, connection:
        hash = ""
        for *envelope, state in rows:
            hash = chained(hash, envelope, state)
            connection.execute(
                "UPDATE events SET hash = ?, state = ? WHERE originator_version = ?",
                (hash, state, envelope[0]),
            )


def versions(gm, topic="%"):
    found = query(gm, "SELECT originator_version FROM events WHERE topic LIKE ? ORDER BY 1", topic)
    return [version for (version,) in found]


def edit(version, old, new):
    """SQL that changes some text in one event."""
    return (
        f"UPDATE events SET state = CAST(replace(CAST(state AS TEXT), '{old}', '{new}') AS BLOB) "
        f"WHERE originator_version = {version}"
    )
