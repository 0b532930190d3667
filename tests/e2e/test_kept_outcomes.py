"""Correcting the past, and leaving what followed as the table remembers it."""

import re

import pytest

from support.console import Opened
from support.gm import Gm
from support.terminal import ENTER, SCARBOOK, Terminal

IMPROVE = "insert --yes --keep-outcomes 4 improve mara"


@pytest.fixture
def played(gm):
    """Mara rolls her d6 in #4 and #5. With a d8, Scarbook would have rolled something else."""
    gm("session start --date 2026-01-01", "add Mara --pc --die d6", "add Troll --die d8")
    gm("duel mara head, troll legs 8 instinct 6", "duel mara arms, troll arms 8 instinct 6")
    gm("end", "session start --date 2026-01-08", "heal mara legs")
    return gm


def events(gm):
    return {each["ruling"]: each["events"] for each in gm.json("log")["rulings"]}


def test_the_past_changes_and_every_later_ruling_stays(played):
    before = events(played)
    made = played.json(IMPROVE)
    assert (made["kept"], [e["ruling"] for e in made["changed"]]) == ([4, 5], [9])
    assert {n: e for n, e in events(played).items() if n != 9} == before
    assert played.who("mara")["die"] == 8
    assert "Kept the outcome of #4 and #5." in played("audit 5")
    assert played.json("verify")["ok"]
    played("undo")
    assert events(played) == before


def test_a_later_correction_decides_a_kept_ruling_again_only_if_it_touches_it(played):
    played(IMPROVE)
    kept = events(played)
    made = played.json("insert --yes 4 note Rain.")
    assert (len(made["changed"]), made["rules_changed"]) == (1, [])
    played('insert --yes 4 wear mara "Cuff: 1 in 6 for arms (1 hit remains)"')
    assert events(played)[4] == kept[4]
    assert events(played)[5] != kept[5]
    assert "d8" in str(played.json("log")["rulings"][-4]["rolls"][0])


@pytest.mark.parametrize(
    ("correction", "ruling", "reason"),
    [
        ("insert 5 kill troll", 5, "Troll is dead."),
        ("insert 5 flee troll", 5, "Troll is not in Fight 1"),
        ("insert 5 end", 5, "Fight 1 is ended"),
        ("insert 8 heal mara legs", 8, "Mara doesn't have that wound"),
        ("insert 3 add Troll", 3, "The campaign already has Troll"),
        ("insert 7 session start", 7, "Session 1 is not under way"),
    ],
)
def test_a_ruling_whose_facts_cannot_apply_is_a_conflict(played, correction, ruling, reason):
    verb, rest = correction.split(" ", 1)
    assert f"#{ruling}: {reason}" in played.refused(f"{verb} --yes --keep-outcomes {rest}")
    made = played.json(f"{verb} --yes --keep-outcomes --mend {rest}")
    assert made["conflicts"][0]["ruling"] == ruling
    assert played.json("verify")["ok"]


def test_a_tag_that_was_struck_does_not_come_back_by_ageing(gm):
    gm("add Mara --pc", "tag mara sore --days 5", "rest 2")
    made = gm.json("strike --yes --keep-outcomes --mend 2")
    assert [(e["ruling"], e["mend"]) for e in made["conflicts"]] == [(3, "redecide")]
    assert (gm.who("mara")["tags"], gm.json("status")["day"]) == ([], 2)


def test_a_copy_that_merges_it_keeps_them_too(played):
    played("backup copy.scarbook")
    copy = Gm("copy.scarbook")
    copy("note Played on.", 'amend --yes 1 session start "The first"')
    before = events(played)
    played(IMPROVE, "merge --yes copy.scarbook")
    copy(f"merge --yes {played.location}")
    assert [events(e)[n] for e in (played, copy) for n in (4, 5)] == [before[4], before[5]] * 2


def test_rewriting_an_ended_session_is_offered_both_ways(played):
    result = played.attempt("insert 4 improve mara")
    assert "This rewrites session 1." in result.out
    assert "--keep-outcomes" in result.err
    played("hit mara head instinct 6", "hit mara arms instinct 6")
    assert "--keep-outcomes" not in played("strike --dry-run 9")


def test_the_terminal_takes_k_for_the_other_way(played):
    before = events(played)
    terminal = Terminal(SCARBOOK, "-c", played.location, "insert", "4", "improve", "mara")
    terminal.until(lambda: "k to keep the later outcomes" in terminal.line)
    terminal.type(f"k{ENTER}", line="Store this? [y/N]", shows="2 later rulings will keep")
    terminal.type(f"y{ENTER}")
    assert terminal.ends() == 0
    assert (events(played)[5], played.who("mara")["die"]) == (before[5], 8)


def test_the_console_offers_both_ways(played):
    before = events(played)
    with Opened(played) as console:
        asked = console.tap(line="insert 4 improve mara")["question"]
        assert "Keep them as the table remembers them" in asked
        keeping = {"line": "insert 4 improve mara", "keep_outcomes": "true"}
        asked = console.tap(**keeping)["question"]
        assert "2 later rulings will stay as played" in asked
        console.tap(**keeping, confirmed=re.search(r'"confirmed": "(\w+)"', asked)[1])
    assert (events(played)[5], played.who("mara")["die"]) == (before[5], 8)


def test_a_long_preview_fits_a_screen_and_says_what_matters(gm):
    gm("add Mara --pc --die d4", "add Rat --count 45 --die d4")
    for number in range(1, 46):
        gm(*["session start"] * (number % 15 == 1), f"duel mara head, rat{number} legs minus 9")
    brief, full = (gm(f"insert --dry-run --mend {e} 3 improve mara") for e in ("", "--full"))
    assert len(brief.splitlines()) <= 40 < len(full.splitlines())
    changed = gm.json("insert --dry-run --mend 3 improve mara")["changed"]
    assert f"{len(changed)} rulings change, in sessions 1–3." in brief
    assert "--full" in brief and "--full" not in full
    refused = gm.attempt("insert 3 kill rat1-45")
    assert len((refused.out + refused.err).splitlines()) <= 40
    assert "Rat 1: alive -> dead" in refused.out
    assert "45 rulings are in conflict" in refused.out
