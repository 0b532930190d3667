"""Files that are small, but would take a parser minutes or gigabytes."""

import pytest

from support.rosters import in_brief, saved

COSTLY = {
    "a key of more than 20 parts": ("a.toml", ".".join("a" * 30_000) + "=1"),
    "20 parts": ("a.toml", "[" + " . ".join(['"a.b"', "'c'", "d"] * 7) + "]"),
    "250,000 punctuation marks": ("a.md", "# Foes\n" + ("[" * 19_000 + "\n") * 40),
    "punctuation marks": ("a.toml", "a = [" + "1," * 250_000 + "]"),
    "2,000,000 characters": ("a.md", "Jo, d6\n" + ("old " * 1000 + "\n") * 500),
    "100,000 cells": ("a.md", "|name" + "|b" * 300 + "\n" + "|-" * 301 + "\n" + "|a\n" * 400),
    "500,000 filled cells": ("a.csv", "name" + ",b" * 999 + "\n" + ("a," * 999 + "a\n") * 500),
    "100,000 items": ("a.csv", "name,armour\n" + ('Jo,"' + "a 1/6 b, " * 500 + '"\n') * 200),
    "lines": ("a.csv", "name\n" + "\n" * 2_000_000),
}


@pytest.mark.parametrize("limit", COSTLY)
def test_a_costly_file_is_refused_at_a_stated_limit(gm, limit):
    name, text = COSTLY[limit]
    assert limit in gm.refused(saved(text, name))


def test_dots_in_prose_are_no_key(gm):
    gm(saved(f'[Jo]\ndie = 6\nnotes = "{"She waits. " * 30}"\n', "a.toml"))
    assert in_brief(gm)[0].startswith("Jo d6 {notes: She waits.")
