"""Kept advantages, judged outcomes, captives, and who may bid."""

import pytest

from scarbook.games.underworld.rules.abstract.settling import FightSettled
from scarbook.games.underworld.rules.abstract.stakes import GoalInOwnWords
from scarbook.games.underworld.rules.detailed.initiative import HasNoPlace
from support.table import Table


@pytest.fixture
def table():
    table = Table("underworld")
    table.given(
        "add Ash --pc", "add Bo --pc", "add King", "add Pawn", "advantage ash Karate --keep"
    )
    return table


def start(table, goals="capture kill"):
    table.given(f"fight Yard party vs king pawn --abstract --goals {goals}")


def advantages(table):
    return [[each.name for each in side.advantages] for side in table.fight.sides]


def tags(table):
    return {each.name: tag.text for each in table.combatants() for tag in each.tags}


def test_a_kept_advantage_comes_unspent_to_each_fight_until_it_is_dropped(table):
    for _ in range(2):
        start(table)
        table.given("throw HHT TTT", "flip bo karate own goal", "settle")
    table.refuses("give ash karate bo", "can't be handed over")
    table.given("add Twin --like ash", "drop ash karate")
    start(table)
    assert advantages(table) == [[], []]
    table.given("join twin", "advantage bo Luck --keep", "throw", "advantage bo Late --keep")
    assert advantages(table) == [["Luck"], ["Karate"]]


@pytest.mark.parametrize(("goal", "tag"), [("capture", "captured"), ("subdue", "subdued")])
def test_an_achieved_goal_tags_the_losers_who_are_still_there(table, goal, tag):
    start(table, f"{goal} kill")
    table.given("throw HHH TTT", "flee pawn", "settle --apply")
    assert tags(table) == {"King": tag}


@pytest.mark.parametrize(("tokens", "settle"), [("HHH TTT", ""), ("HHT TTT", "--apply")])
def test_no_one_is_tagged_without_apply_and_three_heads(table, tokens, settle):
    start(table)
    table.given(f"throw {tokens}", f"settle {settle}")
    assert tags(table) == {}


def test_the_gms_judgement_is_kept_beside_the_tokens(table):
    start(table)
    table.given("throw HHT HTT", "settle --winner king")
    (settled,) = (fact for fact in table.facts if isinstance(fact, FightSettled))
    (fight,) = table.fights()
    assert (settled.outcome, settled.winner, fight.outcome, fight.winner) == (
        "partial",
        0,
        "partial",
        1,
    )


def test_those_judged_to_win_a_mutual_capture_go_free(table):
    start(table, "capture capture")
    table.given("throw HHH HHH", "settle --apply --winner ash")
    assert tags(table) == {"King": "captured", "Pawn": "captured"}


def test_a_clear_victory_is_not_judged_away(table):
    start(table)
    table.given("throw HHH TTT")
    table.refuses("settle --winner king", "the outcome is clear")


def test_the_unconscious_spend_nothing_and_lend_nothing_of_their_own(table):
    start(table)
    table.given("advantage ash Numbers", "throw TTT TTT", "hit ash out --non-lethal")
    table.refuses("flip ash numbers own goal", "Ash is unconscious")
    table.refuses("flip bo karate own goal", "Ash is unconscious")
    table.given("flip bo numbers own goal")


def test_an_abstract_fight_has_two_sides(table):
    table.refuses("fight Yard ash vs king vs pawn --abstract", "two sides")
    table.given("fight Yard ash vs king --abstract")
    table.refuses("join pawn --new-side", "at most 2 sides")


def test_a_goal_in_ones_own_words_gets_a_notice(table):
    table.given("fight Yard ash vs king --abstract", "goal ash kill him")
    assert isinstance(table.facts[-1], GoalInOwnWords)
    table.given("goal ash Kill")
    assert len(table.facts) == 1


def test_a_hit_is_credited_to_whoever_dealt_it(table):
    table.when("hit king out by ash")
    assert table.facts[-1].killer == table["ash"].id
    table.refuses("hit pawn light by pawn", "their own wound")


def test_each_fitting_trait_adds_a_coin(table):
    table.when("check ash 1 --trait --trait --ability")
    assert table.facts[0].coins == 4


def test_damage_alone_is_enough_against_no_armour(table):
    table.when("attack ash king damage 2 heads 1 0")
    assert [each.severity for each in table["king"].wounds] == ["serious"]


def test_the_turn_goes_on_when_whoever_held_it_has_left_the_order(table):
    table.given("fight Yard ash vs king", "initiative ash 0, king 1", "kill king")
    table.when("attack pawn ash heads 0 1")
    assert isinstance(table.facts[-1], HasNoPlace)
    table.given("initiative pawn 0", "next")
    assert (table.fight.round, table.fight.acting) == (1, (table["ash"].id, table["pawn"].id))
