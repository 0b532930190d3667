"""What changes a roll: drawbacks, injuries, tags and gear."""

import pytest

from scarbook.domain.shared.effects import EffectApplied
from scarbook.games.chopwood.rules.attacks import FightDieRolled
from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.rules.notation import parse_weapon
from scarbook.games.underworld.rules import notation
from scarbook.games.underworld.rules.coins import CoinsThrown
from support.table import Table


@pytest.fixture
def table():
    table = Table()
    table.given("add Mara --pc --die d8", "add Thug", "rule wound-limit 12")
    return table


@pytest.fixture
def below():
    table = Table("underworld")
    table.given("add Ash --pc --attack 4 --defence 3 --initiative 2", "add Ghoul --attack 2")
    table.given("fight Tunnel ash vs ghoul")
    return table


def facts(table, kind):
    return [each for each in table.facts if isinstance(each, kind)]


def effect_on_mara(table, words=""):
    """The modifier of her Fight Die, and its causes."""
    table.when(f"duel mara arms 8 {words}, thug arms 1 minus 50")
    roll, causes = facts(table, FightDieRolled)[0], facts(table, EffectApplied)
    hit = facts(table, HitLanded)
    table.when("heal thug")
    assert (roll.face, len(hit)) == (8, 1)
    return roll.modifier, [(each.cause, each.amount) for each in causes]


def pools(table, line):
    table.when(line)
    return [(each.purpose, each.coins) for each in facts(table, CoinsThrown)]


def test_effects_add_up_and_each_is_named(table):
    table.given("hit mara legs", "drawback mara legs Limp --minus 1", "arm mara Axe: plus 1")
    table.given("injure mara Curse --minus 2", "tag mara blessed --plus 4", "tag mara wet")
    causes = [("Axe", 1), ("Limp", -1), ("Curse", -2), ("blessed", 4)]
    assert effect_on_mara(table, "plus 3") == (5, causes)


def test_an_effect_decides_who_hits(table):
    table.given("tag mara dazed --minus 2", "duel mara arms 4, thug legs 3")
    assert (table["mara"].wounds, table["thug"].wounds) == (1, 0)


def test_a_repeated_round_counts_an_effect_once(table):
    table.given("arm mara Axe: plus 2", "round mara thug arms plus 1", "round")
    assert facts(table, FightDieRolled)[0].modifier == 3


@pytest.mark.parametrize(
    "ending",
    ["heal mara --regrow", "prosthetic mara legs A peg", "drawback mara legs Only a twinge"],
)
def test_a_drawbacks_minus_outlasts_a_second_wound_and_ends_with_its_cause(table, ending):
    table.given("hit mara legs", "drawback mara legs Limp --minus 1", "hit mara legs")
    assert effect_on_mara(table) == (-1, [("Limp", -1)])
    table.when(ending)
    assert effect_on_mara(table) == (0, [])


def test_a_wound_in_another_shape_has_no_effect(table):
    table.given("hit mara legs", "drawback mara legs Limp --minus 1")
    table.given('edit mara --parts "head*, arms"')
    assert effect_on_mara(table) == (0, [])


@pytest.mark.parametrize(
    "line",
    [
        "injure mara Curse --minus 1 --secret",
        "tag mara doomed --plus 1 --secret",
        "tag mara marked --minus 1",
        "drawback mara plague Weak --minus 1",
    ],
)
def test_nothing_secret_has_an_effect(table, line):
    table.given("tag mara marked --secret", "injure mara Plague --secret")
    table.refuses(line, "shows in every roll")


@pytest.mark.parametrize("size", ["-1", "101"])
def test_an_effect_has_a_size_and_no_sign(table, size):
    table.refuses(f"injure mara Curse --minus {size}", "0 to 100, with no sign")
    table.refuses("tag mara odd --plus 1 --minus 1", "Give only one")


def test_a_weapon_in_hand_lends_its_words_and_can_be_looted(table):
    table.given('arm thug "Sledge: through, no save, plus 1"', "arm mara Knife", "kill thug")
    table.given("give thug sledge mara", "revive thug")
    assert effect_on_mara(table) == (0, [("Knife", 0)])
    table.given("arm mara sledge", "duel mara arms 8, thug arms 1")
    assert [(e.through, e.no_save) for e in facts(table, HitLanded)] == [(True, True)]
    table.given("duel mara legs 8 mishap, thug arms 1")
    assert [(e.through, e.no_save) for e in facts(table, HitLanded)] == [(False, False)]
    table.refuses("repair mara sledge", "Sledge is a weapon")
    table.refuses('wear mara "Sledge: 1 in 6 for head (1 hit)"', "already has Sledge")
    table.given("add Twin --like mara", "drop mara sledge", "heal thug")
    assert effect_on_mara(table) == (0, [("Knife", 0)])
    assert [each.name for each in table["twin"].weapons] == ["Knife", "Sledge"]


@pytest.mark.parametrize(
    "text",
    [
        "Sledge: through, plus 1",
        "Sledge (+1, Through)",
        "Sledge – plus 1 and through.",
        "Sledge:+1 through",
    ],
)
def test_a_weapon_as_people_type_it(text):
    weapon = parse_weapon(text)
    assert (weapon.name, weapon.modifier, weapon.through) == ("Sledge", 1, True)


@pytest.mark.parametrize(
    "text", ["Axe: d8", "Axe: plus 1, plus 2", "Axe through", "Axe +1", "plus 1"]
)
def test_a_weapon_with_other_words_is_refused(table, text):
    table.refuses(f'arm mara "{text}"', "not weapon notation.*Sledge: through")


@pytest.mark.parametrize("name", ["AK-47", "Breakthrough", "Plain Jane"])
def test_a_name_may_look_a_little_like_a_word(name):
    assert parse_weapon(name).name == name


def test_an_effect_changes_four_throws_and_not_damage_or_armour(below):
    below.given("arm ash Knife 2", "wear ash Coat: 2 coins", "injure ash Curse --minus 1")
    hits = "heads 1 0 damage 0"
    assert pools(below, f"attack ash ghoul {hits}") == [
        ("attack", 3),
        ("defence", 1),
        ("damage", 3),
    ]
    assert pools(below, f"attack ghoul ash {hits}")[1::2] == [("defence", 2), ("armour", 2)]
    assert pools(below, "initiative ash plus 2")[0] == ("initiative", 3)
    assert pools(below, "check ash 1 --guild") == [("check", 2)]


def test_no_pool_goes_below_none_and_a_typed_pool_is_whole(below):
    below.given("hit ash serious", "drawback ash serious Limp --minus 9")
    assert pools(below, "attack ash ghoul")[0] == ("attack", 0)
    below.refuses("attack ash ghoul heads 1 0", "0 coins can't show 1 head")
    assert pools(below, "check ash 1 --coins 3") == [("check", 3)]
    assert facts(below, EffectApplied) == []


def test_a_plus_gives_the_unconscious_no_defence(below):
    below.given("tag ash blessed --plus 2", "hit ash out --non-lethal")
    assert "defence" not in dict(pools(below, "attack ghoul ash heads 0 _"))


def test_armour_and_the_weapon_in_hand_change_initiative_alone(below):
    below.given('arm ash "Pike: 3 coins, initiative +4"', "arm ash Rapier 2 initiative +2")
    below.given('wear ash "Plate: 3 coins (-1 initiative)"')
    assert pools(below, "initiative")[0] == ("initiative", 3)
    assert [(e.cause, e.amount) for e in facts(below, EffectApplied)] == [
        ("Rapier", 2),
        ("Plate", -1),
    ]
    assert pools(below, "attack ash ghoul heads 0 0")[0] == ("attack", 4)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Cosh: 2 coins (non-lethal), initiative minus 1", ("Cosh", 2, "non-lethal", -1)),
        ("Cosh: 2 coins, init +1 (non-lethal)", ("Cosh", 2, "non-lethal", 1)),
        ("Blade of Initiative 2", ("Blade of Initiative", 2, "lethal", 0)),
    ],
)
def test_initiative_in_the_notation_of_gear(text, read):
    weapon = notation.parse_weapon(text)
    assert (weapon.name, weapon.coins, weapon.scale, weapon.initiative) == read
