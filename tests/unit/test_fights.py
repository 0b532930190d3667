"""Which fight a ruling goes to, and who is on which side."""

import pytest

from scarbook.domain.decider.routing import FightPaused
from scarbook.domain.shared.fight_facts import (
    FightEnded,
    FightFled,
    FightJoined,
    FightStarted,
    FightWon,
    FightYielded,
    SideTaken,
)
from scarbook.domain.shared.groups import LeftOut
from support.table import Like, Table


@pytest.fixture
def table():
    table = Table()
    table.given("add Mara --pc", "add Jo --pc", "add Hob --ally", "add Thug --count 6")
    return table


@pytest.fixture
def two(table):
    table.when("fight Docks mara vs thug1", gm="Ann")
    table.when("fight Roof jo vs thug2", gm="Ben")
    return table


def fights(table):
    """Each open fight's name, and the side of everyone who is still in it."""
    names = {each.id: each.name for each in table.combatants()}
    return {
        fight.title: {names[each.who]: each.side for each in table.world.present(fight.id)}
        for fight in table.world.open_fights
    }


def kinds(table, cls):
    return [fact for fact in table.facts if isinstance(fact, cls)]


def test_a_ruling_goes_to_its_fighters_before_its_gm(two):
    two.when("duel jo legs, thug3 legs", gm="Ann")
    assert "Thug 3" in fights(two)["Roof"]


def test_outsiders_join_their_gms_own_fight_or_else_a_new_one(two):
    two.when("duel thug3 legs, thug4 legs", gm="Ann")
    two.when("duel thug5 legs, thug6 legs", gm="Cal")
    assert [len(each) for each in fights(two).values()] == [4, 2, 2]


def test_a_hit_on_an_outsider_by_a_gm_with_no_fight_is_in_none(two):
    before = fights(two)
    two.when("hit thug4 legs", gm="Ben")  # He is off stage, so it is preparation.
    two.given("edit thug3 --met")
    two.when("hit thug3 legs", gm="Cal")
    assert fights(two) == before
    two.when("hit thug3 arms", gm="Ben")
    assert "Thug 3" in fights(two)["Roof"]


def test_a_named_fight_comes_first_and_becomes_ones_own(two):
    two.when("duel thug3 legs, thug4 legs --fight roof", gm="Ann")
    two.when("end", gm="Ann")
    assert list(fights(two)) == ["Docks"]
    two.when("join thug5", gm="Ann")
    assert "Thug 5" in fights(two)["Docks"]


def test_with_no_fight_of_ones_own_it_is_the_only_one_or_a_refusal(two):
    two.refuses("end", "Docks and Roof are open.*--fight", gm="Cal")
    two.when("end", gm="Ben")
    two.when("end", gm="Cal")
    assert fights(two) == {}


def test_a_note_or_care_makes_no_fight_ones_own(two):
    for line in ("note Rain.", "tag mara wet", "roll d6 --who mara"):
        two.when(line, gm="Cal")
    two.refuses("end", "none is yours", gm="Cal")


@pytest.mark.parametrize(
    "line",
    [
        "duel mara legs, jo legs",
        "hit party legs",
        "duel mara legs, thug3 legs --fight roof",
        "join mara --with jo",
        "fight Brawl jo vs thug3",
        "fight Brawl mara vs thug3 --alongside",
    ],
)
def test_no_one_is_in_two_open_fights(two, line):
    two.refuses(line, "is in (Docks|Roof).*`flee ", gm="Ann")


def test_fight_and_resume_pause_only_their_gms_own(two):
    two.when("fight Alley mara vs thug3", gm="Ann")
    assert list(fights(two)) == ["Roof", "Alley"]
    two.refuses("resume docks", "Mara is in Alley", gm="Ben")
    two.when("resume docks", gm="Ann")
    two.when("fight Yard hob vs thug4 --alongside", gm="Ann")
    assert not kinds(two, FightPaused)
    assert list(fights(two)) == ["Roof", "Docks", "Yard"]


@pytest.mark.parametrize("how", ["flee", "yield"])
def test_someone_who_has_left_is_free_for_another_fight(two, how):
    two.when(f"{how} mara", gm="Ann")
    two.when("duel mara legs, thug2 legs", gm="Ann")
    assert fights(two) == {"Docks": {"Thug 1": 1}, "Roof": {"Jo": 0, "Thug 2": 1, "Mara": 0}}


def test_a_return_from_death_puts_no_one_in_two_fights(table):
    table.given("fight A mara vs thug1", "fight B jo vs thug1", "kill thug1")
    table.given("resume a --alongside", "revive thug1")
    assert len(kinds(table, FightFled)) == 1
    assert fights(table) == {"B": {"Jo": 0}, "A": {"Mara": 0, "Thug 1": 1}}


def test_two_open_fights_of_one_name_are_never_guessed_between(table):
    table.given("fight Brawl mara vs thug1", "fight Brawl jo vs thug2 --alongside")
    table.refuses("end --fight brawl", r"Brawl \(1\) or Brawl \(2\)")
    table.given("end --fight 1")
    table.refuses("end --fight 1", "Brawl has ended")


def test_an_ally_joins_the_party_and_join_says_so(table):
    table.given("fight Docks thug1 vs mara", "join hob thug2")
    assert fights(table)["Docks"] == {"Thug 1": 0, "Mara": 1, "Hob": 1, "Thug 2": 0}
    assert [each.beside for each in kinds(table, SideTaken)] == [("c1.1",), ("c4.1",)]


def test_a_change_of_side_is_told_as_one(table):
    table.given("fight Docks party vs thug1", "join hob --with thug1")
    table.then(Like(SideTaken, who="Hob", changed=True))


def test_a_fight_has_up_to_six_sides(table):
    table.given("fight Melee thug1 vs thug2 vs thug3 vs thug4 vs thug5", "join party --new-side")
    assert list(fights(table)["Melee"].values()) == [0, 1, 2, 3, 4, 5, 5, 5]
    table.refuses("join thug6 --new-side", "at most 6 sides")
    table.refuses("fight X thug1 vs thug2 vs thug3 vs thug4 vs thug5 vs thug6 vs jo", "at most 6")


def test_a_newcomer_never_joins_the_side_of_whom_they_fight(table):
    table.given("fight Melee mara vs thug1 vs thug2", "duel thug3 legs, thug2 legs")
    table.given("duel jo legs, thug2 arms", "duel thug4 legs, thug1 legs")
    assert list(fights(table)["Melee"].values()) == [0, 1, 2, 1, 0, 0]


def test_a_prisoner_stays_one_when_struck_and_is_back_when_they_strike(table):
    table.given("fight Docks mara vs thug1-2", "yield thug1")
    table.then(Like(FightYielded, who="Thug 1"))
    table.refuses("yield thug1", "already yielded")
    table.given("hit thug1 legs", "round mara thug1 arms")
    assert "Thug 1" not in fights(table)["Docks"]
    table.given("round thug1 mara legs")
    assert "Thug 1" in fights(table)["Docks"]


def test_a_named_winner_is_a_side(table):
    table.given("fight Docks thug1 vs party", "flee jo", "end --winner party")
    table.then(Like(FightWon, side=1, winners=("c1.1", "c3.1")), Like(FightEnded))


@pytest.mark.parametrize(
    ("line", "left_out"),
    [
        ("hit thug1-5 legs", {2: "dead", 3: "retired", 4: "fled", 5: "yielded"}),
        ("round thug1-5 mara legs", {2: "dead", 3: "retired", 4: "fled", 5: "yielded"}),
        ("tag thug1-5 wet", {2: "dead", 3: "retired"}),
        ("kill thug1-5", {2: "dead", 3: "retired"}),
        ("retire thug1-5", {2: "dead", 3: "retired"}),
        ("join thug2-5", {2: "dead", 3: "retired"}),
        ("flee thug1-4", {2: "dead", 3: "retired", 4: "fled"}),
    ],
)
def test_a_range_says_whom_it_left_out(table, line, left_out):
    table.given("fight Docks mara vs thug1-5", "kill thug2", "retire thug3", "flee thug4")
    table.given("yield thug5", line)
    assert {int(each.who[-1]): each.why for each in kinds(table, LeftOut)} == left_out


def test_a_group_with_no_one_left_is_refused_and_is_no_bare_round(table):
    table.given("round mara thug3 legs", "kill thug1-2")
    table.refuses("round thug1-2 mara legs", 'No one in "thug1-2" is left')
    table.given("round thug1-2 mara legs, jo thug3 arms")


def test_the_party_is_the_pcs_and_their_allies_unless_someone_is_called_so(table):
    table.when("fight Docks party jo vs thug1")
    joined = [(each.who, each.side) for each in kinds(table, FightJoined)]
    assert joined == [("c1.1", 0), ("c3.1", 0), ("c2.1", 0), ("c4.1", 1)]
    table.refuses("rename party Band", "only one name")
    table.given('add "Party Pooper"', "kill party")
    assert [each.name for each in table.combatants() if not each.alive] == ["Party Pooper"]


def test_a_split_party_is_hit_where_the_gm_says(two):
    two.when("hit party legs --fight docks")
    assert [two[name].wounds for name in ("mara", "jo", "hob")] == [1, 0, 1]
    assert not kinds(two, FightStarted)
