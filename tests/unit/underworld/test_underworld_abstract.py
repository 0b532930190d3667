"""UnderWorld's abstract combat (U8 to U13)."""

from collections import Counter
from itertools import product

import pytest

from scarbook.domain.shared.combatants import Died
from scarbook.domain.shared.fight_facts import FightEnded
from scarbook.games.underworld.rules.abstract.bidding import HandsShown, TokenFlipped, TokensThrown
from scarbook.games.underworld.rules.abstract.settling import (
    DamageSuggested,
    FightLeftUnsettled,
    FightSettled,
)
from scarbook.games.underworld.rules.wounds import KnockedOut, WoundsConverted, WoundTaken
from support.table import Like, Table

FACES = ["".join(faces) for faces in product("HT", repeat=3)]
# The first side's heads pick the row, and the second's the column.
OUTCOMES = [
    [("stalemate", None), ("partial", 1), ("partial", 1), ("victory", 1)],
    [("partial", 0), ("stalemate", None), ("partial", 1), ("victory", 1)],
    [("partial", 0), ("partial", 0), ("stalemate", None), ("victory", 1)],
    [("victory", 0), ("victory", 0), ("victory", 0), ("mutual", None)],
]


def platform(first="capture", second="kill", seed=1):
    table = Table("underworld", seed)
    table.given("add Ash --pc", "add Bo --pc", "add King")
    table.given(
        "fight Platform ash bo vs king --abstract", f"goal bo {first}", f"goal king {second}"
    )
    return table


@pytest.fixture
def table():
    return platform()


def tokens(table):
    return [side.tokens for side in table.fight.sides]


def settled(first, second):
    table = platform()
    table.given(f"throw {first} {second}", "settle")
    return table.facts[0].outcome, table.facts[0].winner


def test_u8_a_goal_and_advantages_belong_to_the_side_and_are_fixed_by_the_throw(table):
    table.given("goal ash Steal the map", "advantage ash Numbers", "advantage bo Knife training")
    ours, theirs = table.fight.sides
    assert (ours.goal, theirs.goal) == ("Steal the map", "kill")
    assert [each.name for each in ours.advantages] == ["Numbers", "Knife training"]
    table.given("throw")
    table.refuses("goal ash kill", "goals are fixed")
    table.refuses("advantage king Afterthought", "advantages are fixed")


@pytest.mark.parametrize("typed", ["knockout", "Knock out", "knock-out"])
def test_u8_a_knockout_is_understood_however_it_is_spelled(typed):
    assert platform(first=typed).fight.sides[0].goal == "knockout"


def test_u9_each_side_throws_three_tokens_once(table):
    table.when("throw hth _")
    table.then(
        Like(TokensThrown, side=0, tokens="HTH", source="typed"),
        Like(TokensThrown, side=1, source="rolled", physical=()),
        Like(HandsShown),
    )
    table.refuses("throw", "only once")


def test_u9_one_token_may_be_physical_and_the_others_thrown(table):
    table.when("throw _T_")
    assert (table.facts[0].physical, tokens(table)[0][1]) == (("defence",), "T")


def test_u9_a_side_achieves_its_goal_unaided_in_one_throw_of_eight():
    results = [settled(*pair) for pair in product(FACES, repeat=2)]
    for side in (0, 1):
        assert sum(each in (("victory", side), ("mutual", None)) for each in results) == 64 // 8


def test_u9_thrown_tokens_are_six_separate_coins():
    seen = Counter()
    for seed in range(400):
        table = platform(seed=seed)
        table.when("throw")
        seen[tuple(tokens(table))] += 1
    assert len(seen) >= 62
    assert 30 <= sum(count for (first, _), count in seen.items() if first == "HHH") <= 70


def test_u10_an_advantage_turns_any_token_once_and_there_are_no_turns(table):
    table.given("advantage ash Numbers", "advantage ash Night", "advantage king Home")
    table.given("throw HHT HTH")
    table.when("flip bo numbers own goal")
    table.then(Like(TokenFlipped, who="Bo", token_side=0, face="heads"), Like(HandsShown))
    table.refuses("flip ash numbers theirs goal", "Numbers is spent")
    table.given("flip ash n theirs defense")
    assert tokens(table) == ["HHH", "HHH"]
    table.given("flip king home theirs goal")
    assert [(hand.tokens, hand.unspent) for hand in table.facts[-1].hands] == [
        ("HHT", ()),
        ("HHH", ()),
    ]


@pytest.mark.parametrize(("first", "second"), list(product(FACES, repeat=2)))
def test_u11_each_of_the_64_throws_has_its_outcome(first, second):
    assert settled(first, second) == OUTCOMES[first.count("H")][second.count("H")]


@pytest.mark.parametrize(
    ("goal", "throw", "damage"),
    [
        ("kill", "HTT TTT", ("lethal", "light")),
        ("kill", "HHT THT", None),
        ("kill", "THH TTT", None),
        ("kill", "HHH TTT", ("lethal", "out")),
        ("kill", "HHH THT", ("lethal", "out")),
        ("knockout", "HTT TTT", ("non-lethal", "light")),
        ("knockout", "HHH THT", ("non-lethal", "out")),
        ("capture", "HHH TTT", ("non-lethal", "light")),
        ("subdue", "HHH THT", None),
        ("kill the lights", "HHH TTT", ("non-lethal", "light")),
    ],
)
def test_u12_the_tokens_and_the_goal_suggest_the_damage(goal, throw, damage):
    table = platform(first=goal)
    table.given(f"throw {throw}", "settle --apply")
    assert [(w.scale, w.severity) for w in table["king"].wounds] == ([damage] if damage else [])


def test_u12_nothing_is_applied_unless_the_gm_says_so(table):
    table.given("throw TTT HHH")
    table.when("settle")
    table.then(
        Like(FightSettled, outcome="victory", winner=1),
        Like(DamageSuggested, who="Ash", severity="out", verdict="not applied"),
        Like(DamageSuggested, who="Bo", severity="out", verdict="not applied"),
        Like(FightEnded),
    )


def test_u12_both_sides_fall_at_once_but_for_those_spared():
    table = platform(first="knockout")
    table.given("throw HHH HHH")
    table.when("settle --apply --spare bo")
    table.then(
        Like(FightSettled, outcome="mutual"),
        Like(DamageSuggested, who="King", verdict="applied"),
        Like(WoundTaken, who="King", dealer=None),
        Like(KnockedOut, who="King"),
        Like(DamageSuggested, who="Ash", verdict="applied"),
        Like(DamageSuggested, who="Bo", verdict="spared"),
        Like(WoundTaken, who="Ash", dealer="King"),
        Like(Died, who="Ash", killer="King"),
        Like(FightEnded),
    )


def test_u12_those_who_fled_or_died_take_no_damage(table):
    table.given("throw TTT HHH", "flee ash", "kill bo")
    table.when("settle --apply")
    table.then(Like(FightSettled), Like(FightEnded))


def test_u13_the_mode_is_each_fights_own_and_the_wounds_are_shared(table):
    table.refuses("attack ash king", "Platform is in abstract combat")
    table.given("fight Alley ash vs king", "arm king Spike 1")
    table.refuses("throw", "Alley is in detailed combat")
    table.given(*["attack king ash heads 1 0 damage 1 0"] * 2, "end", "resume platform")
    table.given("throw TTT HTT", "settle --apply --spare bo")
    assert any(isinstance(fact, WoundsConverted) for fact in table.facts)
    assert [(w.scale, w.severity) for w in table["ash"].wounds] == [("lethal", "serious")]


def test_a_fight_that_is_ended_unsettled_has_no_outcome_and_does_no_damage(table):
    table.given("throw TTT HHH")
    table.when("end")
    table.then(Like(FightEnded), Like(FightLeftUnsettled))


@pytest.mark.parametrize(
    ("lines", "because"),
    [
        ("settle", "not thrown yet"),
        ("advantage ash Night; flip ash night own goal", "not thrown yet"),
        ("advantage ash Night; advantage ash night", "has Night already"),
        ("advantage ash Night; throw; flip king night own goal", "declared no advantage"),
        ("advantage ash Night; throw; flip ash day own goal", "has no advantage"),
        ("throw HH", "not three tokens"),
        ("throw HHH HXH", "not three tokens"),
        ("initiative", "abstract combat"),
        ("add Rook; goal rook kill", "Rook is not in Platform"),
        ("add Rook; throw; settle --spare rook", "Rook is not in Platform"),
        ("join king --with ash; throw", "only one side"),
        ("fight Again ash vs king --abstract; goal ash kill; throw", "King's side has no goal"),
        ("end; throw", "No fight is open"),
    ],
)
def test_what_cannot_be_is_refused(table, lines, because):
    *before, last = lines.split("; ")
    table.given(*before)
    table.refuses(last, because)


def dojo(keep=" --keep"):
    """Ash and Bo each know Karate. Cy doesn't."""
    table = Table("underworld")
    table.given("add Ash --pc", "add Bo --pc", "add Cy --pc", "add King")
    table.given("fight Yard party vs king --abstract --goals capture kill")
    table.given(f"advantage ash Karate{keep}", f"advantage bo Karate{keep}")
    return table


def unspent(table):
    held = table.fight.sides[0].advantages
    return [table[f"@{each.who}"].name for each in held if not each.spent]


@pytest.mark.parametrize("keep", ["", " --keep"])
def test_u8_two_allies_advantages_of_one_name_are_two_flips_and_ones_own_goes_first(keep):
    table = dojo(keep)
    table.given("throw TTT TTT", "flip ash karate own attack")
    assert unspent(table) == ["Bo"]
    table.when("flip ash karate own defence")
    assert table.fight.sides[0].tokens == "HHT"
    table.refuses("flip bo karate own goal", "Karate is spent")


def test_u8_coming_back_to_a_fight_brings_no_advantage_twice():
    table = dojo()
    table.given("end", "fight Lane party vs king --abstract", "flee bo", "join bo")
    assert unspent(table) == ["Ash", "Bo"]


@pytest.mark.parametrize("line", ["hit bo out --non-lethal", "edit bo --hidden"])
def test_u10_an_ally_spends_the_namesake_that_is_there_to_be_spent_openly(line):
    table = dojo()
    table.given("throw TTT TTT", line, "flip cy karate own attack")
    table.then(Like(TokenFlipped, who="Cy"), Like(HandsShown))
    assert unspent(table) == ["Bo"]


def test_u10_the_beginning_of_two_different_advantages_is_ambiguous():
    table = dojo()
    table.given("advantage cy Knives", "throw TTT TTT")
    table.refuses("flip ash k own attack", "could be (Karate or Knives|Knives or Karate)")
