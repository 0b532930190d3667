"""A combatant's page has their whole ledger, and nothing of anyone else's."""

import html
import re
from collections import Counter
from pathlib import Path

import pytest

from support.gm import DATA
from support.recaps import played_at_random
from support.web import TOKENS, Served


def ledger(site, id, prefix=""):
    """Each line of a page, as its game session, its kind, its ruling and its words."""
    token = f"&token={TOKENS.gm}" if prefix else ""
    page = site.get(f"{prefix}/combatants/{id}?all=1{token}")
    assert page.status_code == 200
    session, lines = None, []
    # A scar's line leads with the scar. What healed comes after it.
    before = r'(?:<li class="scar">\s*<span class="kind">.*?<small>|.*?<p>(?:<a [^>]*>)?)'
    line = rf'(?=<li class="(\w+)">\s*<span class="kind">){before}(.*?)<.*?#(\d+)<'
    pattern = rf"<h2[^>]*>(.*?)</h2>|{line}"
    for heading, kind, text, ruling in re.findall(pattern, page.text, re.DOTALL):
        if kind:
            lines.append((session, kind, int(ruling), html.unescape(text).strip()))
        else:
            number = re.search(r"Session (\d+)", heading)
            session = number and int(number[1])
    return lines


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_every_page_agrees_with_injuries_armour_and_the_log(tmp_path, system, seed):
    gm = played_at_random(tmp_path, system, seed)
    for prefix, flag in (("/gm", ""), ("", " --players")):
        log = gm.json(f"log{flag}")["rulings"]
        injuries = gm.json(f"injuries --all{flag}")["injuries"]
        armour = gm.json(f"armour --all{flag}")
        assert injuries
        assert armour["armour"]
        with Served(gm) as site:
            for who in gm.json(f"status --all{flag}")["combatants"]:
                lines, name = ledger(site, who["id"], prefix), who["name"]
                _check_wounds(lines, [each for each in injuries if each["who"] == name])
                _check_armour(lines, name, [*armour["armour"], *armour["former"]])
                _check_lives(lines, who, log, whole=who["pc"] or not flag)


def _of(lines, *kinds):
    return [(session, ruling, text) for session, kind, ruling, text in lines if kind in kinds]


def _subject(injury):
    return (injury["text"] or injury["part"]).lower()


def _check_wounds(lines, injuries):
    told = Counter((session, n, text.split(",")[0]) for session, n, text in _of(lines, "wound"))
    assert told == Counter(
        (each["session"], each["ruling"], f"{_subject(each).capitalize()}: {each['severity']}")
        for each in injuries
        if each["ruling"]  # Players see a wound that was dealt out of sight, but not its story.
    )
    closed = {(n, text.split(":")[0].lower()) for _, n, text in _of(lines, "healed", "scar")}
    assert closed == {
        (each["healed_ruling"], _subject(each)) for each in injuries if each["healed_ruling"]
    }


def _check_armour(lines, name, pieces):
    told = {(session, n, text.split(":")[0]) for session, n, text in _of(lines, "gear")}
    changes = [(each["piece"]["name"], change) for each in pieces for change in each["history"]]
    theirs = {(c["session"], c["ruling"], piece) for piece, c in changes if c["who"] == name}
    assert theirs <= told
    others = {(c["session"], c["ruling"], piece) for piece, c in changes} - theirs
    for session, n, text in _of(lines, "gear"):
        assert (session, n, text.split(":")[0]) not in others or ": given to " in text


def _check_lives(lines, who, log, whole):
    """A life is `whole` if none of it was lived out of the reader's sight."""
    kinds = {"died": "death", "revived": "return"}
    happened = [
        (ruling["session"], kinds[event["type"].split(".")[1]], ruling["ruling"])
        for ruling in log
        for event in ruling["events"]
        if event["type"].split(".")[1] in kinds and event["who"] == who["name"]
    ]
    assert sorted((e[:3] for e in lines if e[1] in kinds.values()), key=lambda e: e[2]) == happened
    if whole:
        assert who["alive"] == (not happened or happened[-1][1] == "return")


def test_looted_armour_begins_with_the_looting_and_stays_on_its_first_owners_page(gm):
    gm(f'run "{DATA / "cases/truth/looted-armour.txt"}"')
    with Served(gm) as site:
        mara, thug = (ledger(site, gm.who(name)["id"], "/gm") for name in ("mara", "thug"))
    assert [text for *_, text in mara] == ["Mail: received from Thug"]
    assert [text for *_, text in thug] == [
        "Mail: put on (3 hits left)",
        "Mail: stopped a hit (2 hits left)",
        "Dies",
        "Mail: given to Mara",
    ]
    assert "No longer theirs: Mail" in gm("armour thug")


def test_a_prosthetic_has_the_game_session_in_which_it_was_fitted(gm):
    gm("add Mara --pc", "session start", "hit mara arms", "hit mara arms", "session start")
    gm("prosthetic mara arms A hook", "kill mara", "revive mara")
    with Served(gm) as site:
        assert [each[:2] for each in ledger(site, "c1.1")] == [
            *((2, kind) for kind in ("prosthetic", "death", "return")),
            *[(1, "wound")] * 2,
        ]


def test_the_page_the_sheet_and_the_note_have_renames_death_instinct_and_each_prosthetic(gm):
    gm("add Mara --pc", "add Thug", "duel mara legs 1, thug head 4 instinct 1", "end")
    gm("hit mara arms", "hit mara arms", "prosthetic mara arms A hook", "drawback mara arms Rusty")
    gm("prosthetic mara arms A claw", "rename mara Marisol")
    told = [
        ("reprieve", 3, "Death Instinct: spent"),
        ("reprieve", 4, "Death Instinct: restored"),
        ("wound", 5, "Arms: crippled"),
        ("wound", 6, "Arms: destroyed"),
        ("prosthetic", 7, "Arms: a prosthetic"),
        ("drawback", 8, "Arms: a new drawback"),
        ("prosthetic", 9, "Arms: a prosthetic"),
        ("name", 10, "Mara is now called Marisol"),
    ]
    with Served(gm) as site:
        assert [each[1:] for each in ledger(site, "c1.1")] == told
    gm("export vault --players --out v")
    for text in (gm("export sheets marisol"), Path("v/Combatants/Marisol.md").read_text("utf-8")):
        assert re.search(".*".join(words for *_, words in told), text, re.DOTALL)
