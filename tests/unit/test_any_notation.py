"""Whatever a parser is given, it gives a value that makes sense, or a refusal."""

from contextlib import suppress

import pytest
from hypothesis import given, settings

from scarbook.app import Refusal
from scarbook.games.chopwood.rules import notation as chopwood
from scarbook.games.chopwood.rules.state import FIGHT_DICE
from scarbook.games.underworld.rules import notation as underworld
from scarbook.grammar.verbs import WrongUsage
from scarbook.grammar.words import half_typed, join_words, split_line
from support.garbling import any_text, garbled, noise

ARMOUR = (
    "Cursed Cloak: 1 in 6 for torso, arms, legs (2 hits remain)",
    "Pot Lid 3/6 head [1 of 3 hits left], intangible",
)
many = settings(max_examples=200)


@many
@given(noise | garbled(ARMOUR))
def test_chopwood_armour_is_read_from_the_text_or_refused(text):
    with suppress(Refusal):
        spec = chopwood.parse_armour(text)
        assert 0 < len(spec.name) <= 80
        assert all(spec.covers)
        assert min(spec.chance, spec.hits, spec.max_hits) >= 0


@many
@given(noise | garbled(["maw*, coils (L); *heart, tail"]))
def test_parts_that_are_accepted_read_back_from_their_notation(text):
    try:
        parts = chopwood.parse_parts(text)
    except Refusal:
        return
    assert chopwood.parse_parts(chopwood.parts_notation(parts)) == parts


def test_a_part_marked_twice_keeps_no_mark_in_its_name():
    parts = chopwood.parse_parts("**maw**, heart* (L), tail")
    assert chopwood.parts_notation(parts) == "maw*, heart*, tail"


@many
@given(noise | garbled(["1d12", "D6"]))
def test_a_die_is_a_fight_die_or_refused(text):
    with suppress(Refusal):
        assert chopwood.parse_die(text) in FIGHT_DICE


@many
@given(noise | garbled(["Leather coat: 1 coin", "Cosh: 2 coins (non-lethal)", "HT_"]))
def test_underworlds_gear_and_tokens_are_read_or_refused(text):
    for parse in (underworld.parse_armour, underworld.parse_weapon):
        with suppress(Refusal):
            assert 0 < len(parse(text).name) <= 80
    with suppress(Refusal):
        assert [token in (0, 1, None) for token in underworld.parse_tokens(text)] == [True] * 3


@many
@given(any_text | garbled(['wear o\'hara "Vest: 2 in 6" --note “a b”, c']))
def test_a_line_that_splits_reads_back_as_the_same_words(line):
    assert half_typed(line)[2] <= len(line)
    try:
        words = split_line(line)
    except WrongUsage:
        return
    assert split_line(join_words(["note", *words])) == ["note", *words]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vest: 2 in 6 for torso (2 hits remains)", ("Vest", 2, ("torso",), 2, 2)),
        ("Vest: 2-in-6 for Torso and Arms (2 hits)", ("Vest", 2, ("Torso", "Arms"), 2, 2)),
        ("Mk 2 Lid – 3/6 head [1 of 3 hits left].", ("Mk 2 Lid", 3, ("head",), 1, 3)),
        ("Slime: 2 IN 6 FOR ALL PARTS (4 HITS)", ("Slime", 2, (), 4, 4)),
        ("Vest:\u00a02 in 6 for torso, 2 hits", ("Vest", 2, ("torso",), 2, 2)),
        ("Vest: 2 in 6 for torso (1 remains)", ("Vest", 2, ("torso",), 1, 1)),
    ],
)
def test_armour_is_read_in_the_spellings_that_people_use(text, expected):
    spec = chopwood.parse_armour(text)
    assert (spec.name, spec.chance, spec.covers, spec.hits, spec.max_hits) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Vest: -2 in 6 for torso (2 hits)",
        "Vest: 1.5 in 6 for torso (2 hits)",
        "Vest: 1-2 in 6 for torso (2 hits)",
        "Vest: 2 in 8 for torso (2 hits)",
        "Vest: 2 in 6 for torso (-1 hits)",
        "Vest: 2 in 6 for torso, 1.5 hits",
        "Vest: 2 in 6 for torso",
        "Vest: 2 in 6 for torso (2 hits), Cap: 1 in 6 for head (1 hit)",
    ],
)
def test_armour_whose_numbers_are_in_doubt_is_refused(text):
    with pytest.raises(Refusal, match="not armour notation"):
        chopwood.parse_armour(text)
