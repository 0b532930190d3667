"""Real processes make rulings, while the file is copied, renamed and replaced, and they are killed.

Each ruling is a note with a number of its own. The model is the notes that each file must hold.
"""

import json
import random
import shutil
import signal
import subprocess
import time
from collections import Counter
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import pytest

from scarbook.store.sqlite.wal import Wal
from support.child import Child, killed_after_committing, needs_fork
from support.gm import Gm
from support.terminal import SCARBOOK
from support.web import client

pytestmark = needs_fork

NAME, NOTICES = Path("marsh.scarbook"), Path("notices")


def start(*words):
    with NOTICES.open("a") as notices:
        return _start(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=notices)


def _start(words, **streams):
    return subprocess.Popen(
        [SCARBOOK, "-c", NAME, *words, "--json"],
        text=True,
        bufsize=1,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # Also under nohup.
        **streams,
    )


def end(process, how=signal.SIGKILL):
    process.send_signal(how)
    return process.communicate()[0]


def notes_in(path):
    """What the one file holds, by itself, with nothing from beside it."""
    alone = Gm(shutil.copy(path, "alone"))
    assert alone.json("verify")["ok"]
    return [each["events"][0]["text"] for each in alone.json("log")["rulings"]]


class Life:
    def __init__(self, seed):
        self.chance, self.numbers = random.Random(seed), count(1)
        self.gm = Gm.new(NAME)
        self.notes = []
        """Those of the file that has the campaign's name."""
        self.kept = {}
        """Every copy, backup and file that was moved away, with its notes and its bytes."""
        self.player, self.server = start("play"), None
        self.serve()
        self.rule_in_play()
        self.back_up()

    def serve(self):
        self.server = start("serve", "--port", "0")
        self.link = json.loads(self.server.stdout.readline())["gm"]

    @contextmanager
    def watched(self):
        """A screen waits for news, so the server watches the file, and reads each change."""
        with client() as browser:
            page = browser.get(self.link)
        with closing(HTTPConnection(page.url.host, page.url.port)) as screen:
            waiting = {"If-None-Match": page.headers["etag"], "Prefer": "wait=60"}
            screen.request("GET", page.url.raw_path.decode(), headers=waiting)
            yield

    def heed(self, said):
        """On a busy machine the server is a long reader. Scarbook says so, and the GM waits."""
        while "not yet in" in said and NAME.exists() and not Wal(NAME).is_empty:
            self.gm("status")

    def type(self):
        note = f"Note {next(self.numbers)}."
        self.player.stdin.write(f"note {note}\n")
        return note

    def acknowledged(self):
        answer = json.loads(self.player.stdout.readline())
        self.heed(NOTICES.read_text())
        NOTICES.write_text("")
        return "ruling" in answer

    def keep(self, path, notes):
        self.kept[Path(path)] = list(notes), Path(path).read_bytes()

    def new_name(self):
        return f"kept-{next(self.numbers)}"

    def settle(self, note, acknowledged):
        """A ruling that was cut off may or may not be there. One that was acknowledged is."""
        self.gm("status")
        self.heed("not yet in")  # Whoever was cut off could not say so.
        found = notes_in(NAME)
        assert found in ([[*self.notes, note]] + [self.notes] * (not acknowledged))
        self.notes = found

    def rule_in_play(self):
        note = self.type()
        assert self.acknowledged()
        self.notes.append(note)

    def rule_once(self):
        note = f"Note {next(self.numbers)}."
        result = Child(NAME, f"note {note}").wait()
        assert result.status == 0, result.err
        self.heed(result.err)
        self.notes.append(note)

    def look(self):
        with client() as browser:
            assert self.notes[-1] in browser.get(self.link.replace("/gm/", "/gm/audit")).text

    def copy(self):
        self.keep(shutil.copy(NAME, self.new_name()), self.notes)

    def back_up(self):
        self.gm(f"backup {(name := self.new_name())}")
        self.keep(name, self.notes)

    def rename_and_back(self):
        NAME.rename("away")
        self.type()
        assert not self.acknowledged()
        assert Child(NAME, "note Lost.").wait().status == 1
        assert notes_in("away") == self.notes
        Path("away").rename(NAME)

    def rename_amid_a_ruling(self):
        note = self.type()
        time.sleep(self.chance.uniform(0, 0.02))
        NAME.rename("away")
        acknowledged = self.acknowledged()
        assert not acknowledged or notes_in("away") == [*self.notes, note]
        Path("away").rename(NAME)
        self.settle(note, acknowledged)

    def replace(self):
        source = self.chance.choice(list(self.kept))
        if self.chance.random() < 0.5:
            shutil.copyfile(source, NAME)
        else:
            Path(shutil.copy(source, "arriving")).replace(NAME)
        self.notes = list(self.kept[source][0])

    def swap(self):
        """As a sync does: the file becomes a conflicted copy, and another takes its name."""
        self.keep(NAME.rename(self.new_name()), self.notes)
        self.replace()

    def restore(self):
        source = self.chance.choice(list(self.kept))
        self.keep(self.gm.json(f"restore --yes {source}")["set_aside"], self.notes)
        self.notes = list(self.kept[source][0])

    def hang_up(self):
        self._cut_off(signal.SIGHUP)

    def kill(self):
        self._cut_off(signal.SIGKILL)

    def _cut_off(self, how):
        self.rule_in_play()
        note = self.type()
        time.sleep(self.chance.uniform(0, 0.02))
        self.settle(note, '"ruling"' in end(self.player, how))
        self.player = start("play")
        self.rule_in_play()

    def kill_the_server(self):
        end(self.server)
        self.serve()

    def crash_then_replace(self):
        """The -wal of a killed ruling is still there when an older copy is moved into place."""
        source = self.chance.choice(list(self.kept))
        self.rule_once()
        assert Child(NAME, "note Lost.", killed_after_committing).wait().status < 0
        Path(shutil.copy(source, "arriving")).replace(NAME)
        self.notes = list(self.kept[source][0])
        self.gm("status")


WEIGHTS = {
    **{"rule_in_play": 6, "rule_once": 3, "look": 3, "copy": 2, "back_up": 1},
    **{"rename_and_back": 1, "rename_amid_a_ruling": 3, "replace": 2, "swap": 1, "restore": 1},
    **{"hang_up": 1, "kill": 1, "kill_the_server": 1, "crash_then_replace": 2},
}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_every_acknowledged_ruling_is_where_it_belongs_and_every_backup_is_unharmed(seed):
    life = Life(seed)
    steps = list(Counter(WEIGHTS).elements()) * 2
    life.chance.shuffle(steps)
    try:
        for step in steps:
            with life.watched():
                getattr(life, step)()
            assert notes_in(NAME) == life.notes, step
    finally:
        end(life.player)
        end(life.server)
    for path, (notes, content) in life.kept.items():
        assert (notes_in(path), path.read_bytes()) == (notes, content)
    for backup in life.gm.json("restore")["backups"]:
        assert Gm(backup["path"]).json("verify")["ok"]
