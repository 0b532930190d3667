"""A game file is untrusted: it is read, or refused with its line, and soon."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarbook.app import Campaign, Refusal
from scarbook.app.game_files import book_of, checked_game, failures, game_called
from scarbook.app.games import SHIPPED, find_game
from scarbook.cli import do
from support.games import terminal_catalogue
from support.garbling import AWKWARD, garbled
from support.manual import blocks

ROOT = Path(__file__).parents[3]
HEAD = 'name = "mine"\n[pools]\nhp = 10\n'
TEXTS = [find_game(each).text for each in SHIPPED]


def steps(*lines):
    return HEAD + '[actions.go]\nsteps = """\n' + "\n".join(lines) + '\n"""\n'


def played(text, *lines):
    """Mara's hit points after some lines."""
    Path("mine.toml").write_text(text, "utf-8")
    with Campaign.create("mine.scarbook", "Mine", system="mine.toml") as campaign:
        for line in ("add Mara --pc", *lines):
            do(campaign, line)
        return do(campaign, "status").data["combatants"][0]["pools"]["hp"]["now"]


@pytest.mark.parametrize("text", [*TEXTS, (ROOT / "examples/mausritter.toml").read_text("utf-8")])
def test_a_game_that_comes_with_scarbook_has_credit_and_examples_that_pass(text):
    game = checked_game(text, "it")
    assert len(book_of(game).examples) >= 3
    assert book_of(game).credit
    assert list(failures(game)) == []


def test_an_example_that_fails_says_what_it_found():
    text = TEXTS[0].replace('"hp == 10 and temp == 0"', '"hp == 5"')
    (failure,) = failures(checked_game(text, "it"))
    assert failure.endswith('"hp == 5" doesn\'t hold of Mara: hp is 10.')


def test_the_sections_in_the_reference_make_a_game():
    found = [each.text for each in blocks(ROOT / "docs/reference/game-files.md", "toml")]
    *sections, action, table, _ = found
    text = "\n".join(['name = "all"', *sections, "[actions.go]", action, table])
    assert book_of(checked_game(text, "it")).pools["head"].faces == range(5, 7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1, name: Begin with a short name"),
        ("name = mine", "Line 1: This is not valid TOML"),
        ("name = “mine”", "curly quotes"),
        (HEAD + "[pool]\n", "Line 4, pool: There is no such key. Did you mean pools"),
        (HEAD + "mp = { maks = 3 }", "Line 4, pools.mp.maks: There is no such key"),
        (HEAD + 'mp = "d6"', "can't have dice"),
        (HEAD + "[stats]\nhp = 3", '"hp" already means something'),
        (HEAD + '[stats]\na = "b"\nb = "a"', 'Line 5, stats.a.default: Nothing here is called "b"'),
        (HEAD + "[stats]\nhidden = 1", "`add` has a use of its own"),
        (HEAD + '[parts]\na = { like = "b" }', 'No part above this one is called "b"'),
        (HEAD + '[parts]\na = { max = 1, faces = "2-3" }', "cover one die"),
        (HEAD + '[tables.t]\n1 = "stop"\n3 = "stop"', "Line 6, tables.t.3: The row before ends"),
        (steps("stop", "tke 1 from hp"), "Line 7, actions.go.steps: There is no step"),
        (steps("take 1 of hp"), "Write it as `take AMOUNT from POOL`"),
        (steps("if hp == 0 die"), "ends with a colon"),
        (steps("injure '{hp}'"), "can't have {hp}"),
        (steps("unmark x"), "Did you mean clear?"),
        (steps("else: stop"), "There is no `else`"),
        (steps("if pool == hp: stop") + 'takes = "pool"', "write `pool is hp`"),
        (steps("stop") + "blow = True", "Write true or false"),
        (steps("stop") + 'takes = "level"\n[stats]\nlevel = 1', "means something in this file"),
        (HEAD + "[examples]", "Begin each with [[examples]]"),
        (HEAD + 'initiative = "d20"', "Move this line to the top"),
        (HEAD + "[actions.undo]", "Line 4, actions.undo: Scarbook has a command"),
        (steps("take 9 ** 9 ** 9 from hp"), "is not a formula"),
        (steps("take __import__('os') from hp"), "is not a formula"),
        (steps("take hp.real from hp"), "Nothing here is called"),
        (steps("take open(1) from hp"), 'no function "open"'),
        (steps("take " + "1 + " * 100 + "1 from hp"), "at most 300 characters"),
        (HEAD + "#\n" * 50_000, "more than 100,000 characters"),
        (HEAD + "a." * 600 + "a = 1", "at most 1,000 characters"),
        (HEAD + "a = " + "[\n" * 5000, "nested too deeply"),
        (HEAD + "".join(f"p{n} = 1\n" for n in range(100)), "more than 100 entries"),
    ],
    ids=lambda each: each[-30:],
)
def test_a_mistake_is_refused_with_its_place_and_its_cause(text, message):
    with pytest.raises(Refusal, match=re.escape(message)) as refusal:
        checked_game(text, "mine.toml")
    assert refusal.value.code == "bad_file"


def test_no_action_may_take_the_place_of_a_command():
    names = {name.split()[0] for name in terminal_catalogue("5e").verbs}
    for name in names - {*book_of(find_game("5e")).commands, "heal", "revive", "rest"}:
        with pytest.raises(Refusal, match="has a command of that name"):
            checked_game(f"{TEXTS[0]}\n[actions.{name}]", "it")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (steps("run go"), "more than 20 actions and tables"),
        (steps(*["let a = 1"] * 501), "more than 500 steps"),
        (steps(*["let a = 100d6"] * 3), "more than 200 dice"),
        (steps("let a = dice(999999, 6)"), "1 to 100 dice"),
        (steps("let a = 9", *["let a = a * a"] * 40), "more than 9 digits"),
        (steps("let a = 1 / 9", *["let a = a * a"] * 40), "more than 9 digits"),
        (steps("take 1 / (hp - 10) from hp"), "divides by 0"),
    ],
    ids=lambda each: each[-20:],
)
def test_an_action_that_would_run_away_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        played(text, "go mara")


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("7 / 2", 3),
        ("7 / 2 * 2", 7),
        ("round(5 / 2) + ceil(1 / 3) + abs(-1)", 5),
        ("hp-3  # It isn't a name.", 7),
        ("2 if 1 < hp.max <= 10 and not npc else 9", 2),
        ("max(1, 4, 2) × 2 − 7 % 4", 5),
        ("count(dice(3, 1), 1) + sum(dice(2, 1))", 5),
    ],
)
def test_a_formula_is_worked_out(formula, value):
    assert played(steps(f"set hp to {formula}"), "go mara") == value


@pytest.mark.parametrize(("given", "hp"), [("hp", 9), ("mp", 5), ("", 5)])
def test_an_action_can_ask_which_pool_it_was_given(given, hp):
    text = steps("if pool is hp: set hp to 9", "if pool is not hp: set hp to 5") + 'takes = "pool?"'
    assert played(text.replace("hp = 10", "hp = 10\nmp = 10"), f"go mara {given}") == hp


def test_what_an_action_says_has_its_numbers_but_for_players_none_of_an_npcs():
    played(steps("take d6 from hp; say 'loses {lost}'"), "add Rat --met", "go rat roll 4 2")
    with Campaign.open("mine.scarbook") as campaign:
        told = ["\n".join(do(campaign, f"log --last 1 {e}").lines) for e in ("", "--players")]
    assert "Rat loses 4." in told[0]
    assert "Typed, and not needed: 2." in told[0]
    assert told[1].split("\n") == ["#3  Rat: go.", "    Rat loses some."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it_is_the_same_game(encoding):
    Path("mine.toml").write_bytes(TEXTS[1].replace("\n", "\r\n").encode(encoding))
    assert game_called("mine.toml").text == TEXTS[1]


_PIECES = st.sampled_from([*AWKWARD, "[]", "{}", "true", "d6", "max", "run", "=", "1979-05-27"])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(garbled(TEXTS, split=re.compile(r"[\w-]+|[^\w-]").findall, noise=_PIECES))
def test_a_garbled_file_is_refused_or_is_a_game_whose_examples_pass_or_fail(text):
    found = []
    with suppress(Refusal):
        found = list(failures(checked_game(text, "it")))
    assert all(each.startswith("Line ") for each in found)
