"""The console's log, in its folds."""

import re

import pytest

from support.console import Opened
from support.gm import Gm
from support.web import TOKENS


@pytest.fixture
def opened():
    gm = Gm.new("c.scarbook", "5e")
    gm("add Mara --pc", "add Ogre", "session start Mill", "fight Loft mara vs ogre")
    gm("initiative mara 9, ogre 3", "damage ogre 2", "next", "next", "damage ogre 1", "end")
    gm("session start", "note Dawn.")
    with Opened(gm) as opened:
        yield opened


def outline(opened, more=""):
    page = opened.client.get(f"{opened.link}&view=story{more}").text
    found = re.findall(r'<summary><b>([^<]*)|id="log-(\d+)"', page)
    return " ".join(title or f"#{number}" for title, number in found), page


def test_it_folds_by_session_fight_and_round(opened):
    assert outline(opened)[0] == (
        "Session 2 #12 #11 Session 1: Mill Loft Round 2 #10 #9 #8 Round 1 #7 #6 #5 #4 #3 "
        "Outside a session #2 #1"
    )


def test_it_jumps_to_a_session_and_goes_back_a_stretch_at_a_time(opened, monkeypatch):
    monkeypatch.setattr("scarbook.app.reading.folded_log.AT_ONCE", 2)
    shown, page = outline(opened, "&session=1")
    assert shown == "Session 1: Mill Loft #10 #9"
    earlier = re.search(r'(&until=\d+)">Earlier', page)[1]
    assert outline(opened, earlier)[0] == "Session 1: Mill Loft Round 2 #8 Round 1 #7"


def test_a_refused_link_names_the_command_that_is_running(opened):
    refused = opened.client.get("/gm/", params={"token": TOKENS.players})
    assert "<code>scarbook open</code>" in refused.text
