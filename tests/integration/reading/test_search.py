"""`search` finds just what its reader could have read in the log."""

from contextlib import suppress
from random import Random

import pytest

from scarbook.app import Refusal, as_json
from scarbook.app.reading.search import text_of
from scarbook.cli import do
from scarbook.domain.text.searching import Terms
from scarbook.domain.text.words import keys_in
from support.games import play_of, with_seeds
from support.gm import Gm
from support.terminal import SCARBOOK, Terminal
from support.web import Served


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    """So that the index has something to leave out, however short the campaign."""
    for module in ("projections.sql.word_index", "app.reading.search"):
        monkeypatch.setattr(f"scarbook.{module}.BLOCK", 2)
    monkeypatch.setattr("scarbook.app.reading.search.ALWAYS_READ", 0)


def found(gm, line):
    return [each["ruling"] for each in gm.json(f"search {line}")["rulings"]]


@pytest.fixture
def marsh(location):
    gm = Gm.new(location)
    gm("session start Crossing --date 2026-01-01", "add Søren --pc", "add Troll")
    gm("note The FERRYMAN wants paying.", 'wear søren "Oilskin: 1 in 6 for head (2 hits remain)"')
    gm("session start --date 2026-01-08", "fight Causeway søren vs troll")
    gm('duel søren arms 1, troll legs 4 instinct 6 --note "The ferryman looks away"', "end")
    gm('heal søren --scar "A crooked knee"', "tag troll sulking", "note A café by the ferry.")
    return gm


def test_names_notes_titles_gear_tags_and_scars_are_found_newest_first(marsh):
    assert found(marsh, "ferry") == [12, 8, 4]
    assert found(marsh, "Ferryman pay") == [4]
    assert found(marsh, "erryman") == []
    assert found(marsh, "CAFE") == found(marsh, "café") == [12]
    assert found(marsh, "soren oil") == [5]
    assert [found(marsh, e) for e in ("crossing", "sulk", "crooked")] == [[1], [11], [10]]
    assert 7 in found(marsh, "causeway")
    assert found(marsh, "crippled") == [8]
    assert marsh("search ferryman").splitlines()[0] == "Session 2, Causeway"
    assert marsh.json("verify")["ok"]


def test_it_is_narrowed_by_who_by_session_and_by_number(marsh):
    assert found(marsh, "ferry --session 1") == [4]
    assert found(marsh, "ferry --session 1-2 --last 2") == [12, 8]
    assert found(marsh, "ferry --who søren --who troll") == [8]
    assert "no session 3" in marsh.refused("search ferry --session 2-3")
    assert "10-12" in marsh.refused("search ferry --session 2-1", 2)
    with marsh.open() as campaign:
        assert [e.ruling for e in campaign.search("ferry", session=range(2, 3))] == [12, 8]


def test_it_follows_renames_undo_and_amendments(marsh):
    marsh("rename troll Grendel", "amend --yes 4 note The boatman wants paying.")
    assert found(marsh, "grendel legs hits") == [8]
    assert (found(marsh, "troll hits"), found(marsh, "ferryman")) == ([], [8])
    marsh("undo")
    assert (found(marsh, "boatman"), found(marsh, "ferryman")) == ([], [8, 4])


def test_a_prepared_foe_is_found_by_their_plural(gm):
    gm("add Wolf --template", *["note Rain"] * 4, "prepare Den 4 wolf", *["note Rain"] * 4)
    assert "4 Wolves" in gm("search wolves")


def test_it_gives_fifty_unless_asked_for_more(gm):
    gm(*(f"note Omen {number}" for number in range(60)))
    assert found(gm, "omen") == list(range(60, 10, -1))
    assert "--last 100" in gm("search omen")
    assert len(found(gm, "omen --last 99")) == 60


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ('"ferry*"', [2, 1]),
        ("ferry AND NOT toll", []),
        ("ferry OR", [2]),
        ("NEAR(ferry)", []),
        ("%", []),
        ("_", []),
        ("ferry'; DROP TABLE words; --", []),
        ("ferry:*&!toll", [1]),
        ("渡", [3]),
        ("x" * 5000, []),
    ],
)
def test_whatever_is_typed_is_only_words(gm, typed, expected):
    gm("note The ferry toll", "note Ferry or swim", "note 古い渡し守")
    with gm.open() as campaign:
        assert [each.ruling for each in campaign.search(typed)] == expected


def test_too_many_words_are_refused(gm):
    assert "at most 32" in gm.refused(f"search {' '.join(map(str, range(33)))}")


def test_players_find_a_secret_name_only_by_what_stands_in_for_it(gm):
    gm("add Mara --pc", "add Vexmoor --alias Ferryman --met", "add Lurker --hidden")
    gm("note Vex-moor waits.", "note A plot by the weir. --secret", "note Lurker's boots, wet.")
    assert [found(gm, f"--players {e}") for e in ("vex", "lurker", "plot")] == [[], [], []]
    assert found(gm, "--players ferryman waits") == [4]
    assert found(gm, "--players someone") == [6]
    gm("reveal vexmoor")
    assert found(gm, "--players vex waits") == [4]


def test_a_terminal_marks_the_words_that_were_found(gm):
    gm("note The ferryman waits.")
    terminal = Terminal(SCARBOOK, "-c", gm.location, "search", "ferr", NO_COLOR="")
    terminal.child.expect_exact("\x1b[7mferryman\x1b[0m")
    assert terminal.ends() == 0


@pytest.mark.slow
@with_seeds(range(2))
def test_after_any_play_each_word_finds_what_reading_the_whole_log_would(tmp_path, system, seed):
    rng, play = Random(seed), play_of(system)
    with Gm.new(tmp_path / "c.scarbook", system, seed).open() as campaign:
        for line in play.SETUP:
            do(campaign, line)
        for _ in range(220):
            lines = {
                play.random_line(rng, as_json(campaign.status(all=True))): 30,
                "note Spy 1 and the Spies are near.": 1,
                "undo": 1,
                f"strike --yes --mend {campaign.status().ruling - 3}": 1,
            }
            with suppress(Refusal):
                do(campaign, rng.choices(list(lines), list(lines.values()))[0])
        for players in (False, True):
            with campaign.read(players=players) as reader:
                texts = {each.ruling: text_of(each) for each in reader.log()}
            words = keys_in(" ".join(line for each in texts.values() for line in each))
            assert len(words) > 100
            for word in sorted(each for each in words if not each.isdigit()):
                expected = [n for n in reversed(texts) if Terms.of(word).are_all_in(texts[n])][:6]
                rulings = campaign.search(word, last=6, players=players)
                assert [each.ruling for each in rulings] == expected, (word, players)


def test_the_players_page_marks_matches_keeps_text_as_text_and_says_why_it_refuses(gm):
    gm("note <b>The ferryman</b> waits.", "note The ferryman lies. --secret")
    with Served(gm) as site:
        page, refused = (
            site.get(f"/search?q={q}").text for q in ("ferr", "+".join(map(str, range(33))))
        )
    assert "&lt;b&gt;The <mark>ferryman</mark>&lt;/b&gt; waits." in page
    assert "lies" not in page
    assert "at most 32 words" in refused
