import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scarbook.app import Refusal
from scarbook.games.underworld.rules.notation import (
    gear_notation,
    parse_armour,
    parse_tokens,
    parse_weapon,
)
from scarbook.games.underworld.rules.state import SCALES, Weapon


@pytest.mark.parametrize(
    "text",
    [
        "Leather coat: 2 coins",
        "  Leather   coat :2 COIN. ",
        "Leather coat: 2",
        "Leather coat: +2 coins",
        "Leather coat 2 coins",
        "Leather coat, 2 coins",
        "Leather coat (2 coins)",
        "Leather coat [2]",
        "Leather coat – 2 coins",
        "Leather\N{NO-BREAK SPACE}coat：2coins",
    ],
)
def test_armour_is_read_as_people_type_it(text):
    spec = parse_armour(text)
    assert (spec.name, spec.coins) == ("Leather coat", 2)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Helmet Mk 2",
        ": 1 coin",
        "Coat: one coin",
        "Coat: 1.5 coins",
        "Coat: 1,5 coins",
        "Coat: 1 - 2 coins",
        "Coat: 1 2 coins",
        "Coat: 1 coin, Helmet: 2 coins",
        "Coat: 1 coin (non-lethal)",
        "Vest: 2 in 6 for torso (2 hits remain)",
    ],
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match="Leather coat: 1 coin"):
        parse_armour(text)


def test_a_minus_sign_is_not_taken_for_a_dash():
    assert parse_armour("Coat: -1 coin").coins == -1


@pytest.mark.parametrize(
    ("text", "scale"),
    [
        ("Cosh: 2 coins", "lethal"),
        ("Cosh: 2 coins, lethal", "lethal"),
        ("Cosh: 2 coins (non-lethal)", "non-lethal"),
        ("Cosh 2 coins nonlethal", "non-lethal"),
        ("Cosh (2 coins, Non Lethal)", "non-lethal"),
    ],
)
def test_a_weapon_is_lethal_unless_it_says_otherwise(text, scale):
    spec = parse_weapon(text)
    assert (spec.name, spec.coins, spec.scale) == ("Cosh", 2, scale)


@given(
    st.sampled_from(["Knife", "Mk 2", "Bag of 30 coins", "Gun (9mm)", "Écu: the lesser"]),
    st.integers(0, 100),
    st.sampled_from(SCALES),
)
def test_what_is_printed_reads_back(name, coins, scale):
    spec = parse_weapon(gear_notation(Weapon(id="g", name=name, coins=coins, scale=scale)))
    assert (spec.name, spec.coins, spec.scale) == (name, coins, scale)


@given(st.text() | st.text("Hoat_T:( 12-coins)"))
def test_any_text_gives_a_result_or_a_refusal(text):
    with contextlib.suppress(Refusal):
        assert parse_armour(text).name
    with contextlib.suppress(Refusal):
        assert parse_weapon(text).name
    with contextlib.suppress(Refusal):
        assert len(parse_tokens(text)) == 3
