"""Lasting injuries, healing times and rests, on the rules alone."""

import pytest

from scarbook.domain.shared.healing import HealingDated, HealingDue, HealingSetBack
from scarbook.domain.shared.injuries import Injured, InjuryHealed
from scarbook.domain.shared.rest import DaysPassed
from scarbook.games.chopwood.rules.healing import PartRestored, WoundHealed
from support.table import Like, Table


@pytest.fixture
def table():
    table = Table()
    table.given("add Mara --pc --die d8", "add Jo --pc", "add Thug --met")
    return table


@pytest.fixture
def below():
    table = Table("underworld")
    table.given("add Ash --pc")
    return table


def dates(who):
    return [(each.name, who.care_of(each).heals_on) for each in who.hurts]


def test_an_injury_and_its_date_are_a_fact_each(table):
    table.when("injure mara Broken nose --part HE --heals 3w --minus 1")
    table.then(
        Like(Injured, who="Mara", text="Broken nose", part="head", minus=1),
        Like(HealingDated, days=21, day=21),
    )
    table.refuses("injure mara Bent --part tail", "no part called")


def test_an_injury_with_no_time_lasts_until_it_is_named(table):
    table.given("injure mara The hag's curse", "hit mara arms", "rest 10 years", "heal party")
    assert dates(table["mara"]) == [("The hag's curse", None)]
    table.refuses("heal mara", "healed only by its name")
    table.when('heal party curse --scar "A grey hand"')
    table.then(Like(InjuryHealed, who="Mara", scar="A grey hand", with_time=False))
    table.refuses("heal mara curse", "no part called")


def test_a_word_means_a_wound_before_an_injury_unless_it_is_the_whole_text(table):
    table.given("injure mara Arm in a sling", "injure mara Legs", "hit mara arms", "hit mara legs")
    for word, left in (
        ("arm", ["legs", "Arm in a sling", "Legs"]),
        ("arm", ["legs", "Legs"]),
        ("legs", ["legs"]),
        ("legs", []),
    ):
        table.when(f"heal mara {word}")
        assert [each.name for each in table["mara"].hurts] == left


def test_a_rest_heals_each_on_its_own_day(table):
    table.given("hit mara arms", "hit jo legs", "injure mara Cough --heals 5")
    table.given("heal mara arms --in 9 --scar Seam", "heal jo --in 2", "injure jo Gout --heals 11")
    table.when("rest 10")
    table.then(
        Like(DaysPassed, days=10),
        *(Like(HealingDue, day=2), Like(WoundHealed, who="Jo", cure="rested")),
        *(Like(HealingDue, day=5), Like(InjuryHealed, who="Mara", with_time=True)),
        *(Like(HealingDue, day=9), Like(WoundHealed, who="Mara", scar="Seam")),
    )
    assert dates(table["jo"]) == [("Gout", 11)]


def test_a_rest_of_centuries_has_only_the_facts_of_what_heals(table):
    table.given("injure mara Cough --heals 200 years")
    table.when("rest 100000")
    table.then(Like(DaysPassed), Like(HealingDue, day=73_000), Like(InjuryHealed))


def test_a_new_wound_cancels_the_date_of_its_part_and_no_other(table):
    table.given("hit mara arms", "hit mara legs", "heal mara --in 5")
    table.given("injure mara Splinter --part arms --heals 5", "hit mara arms")
    assert [type(each) for each in table.facts].count(HealingSetBack) == 1
    assert dates(table["mara"]) == [("arms", None), ("arms", None), ("legs", 5), ("Splinter", 5)]


def test_a_destroyed_part_takes_a_date_only_to_regrow(table):
    table.given("hit mara legs", "hit mara legs")
    table.refuses("heal mara legs --in 5", "A destroyed part doesn't heal")
    table.given("heal mara legs --in 5 --regrow", "rest 5")
    assert isinstance(table.facts[-1], PartRestored)
    assert table["mara"].has("legs")
    assert table["mara"].wounds == 0


def test_an_early_cure_leaves_the_scar_that_was_due(table):
    table.given("hit mara arms", "heal mara arms --in 9 --scar Seam", "heal mara arms --in 4")
    table.when("heal mara")
    table.then(Like(WoundHealed, cure="healed", scar="Seam"))


def test_the_gms_date_comes_before_the_house_rules(table):
    table.given("rule heal-after-days 3", "hit mara arms", "hit mara legs", "heal mara legs --in 8")
    table.when("rest 7")
    assert dates(table["mara"]) == [("legs", 8)]


def test_the_dead_do_not_mend_and_the_retired_do(table):
    table.given("injure party Cough --heals 2", "kill mara", "retire jo", "rest 9")
    assert (dates(table["mara"]), dates(table["jo"])) == ([("Cough", 2)], [])
    table.given("revive mara", "rest 3")
    table.then(Like(DaysPassed), Like(HealingDue, day=10), Like(InjuryHealed))


def test_resting_until_healed_waits_for_the_party_and_for_no_secret(table):
    table.refuses("rest --until-healed", "nothing with a day to heal")
    table.given("injure mara Cough --heals 4", "injure thug Gout --heals 30", "hit jo arms")
    table.given("rule heal-after-days 9", "injure mara Plague --heals 20 --secret")
    for line, day in (("mara", 4), ("", 9), ("mara, thug", 30)):
        table.when(f"rest --until-healed {line}")
        assert table.world.table.day == day


def test_one_rest_can_heal_and_repair_the_party_too(table):
    table.given('wear mara "Cap: 2 in 6 for head (2 hits)"', "hit mara head save 1", "hit jo arms")
    table.given("hit thug arms", "injure jo Curse", "rest 1 --heal --repair")
    assert [table[name].wounds for name in ("jo", "thug")] == [0, 1]
    assert (table["mara"].armour[0].hits, dates(table["jo"])) == (2, [("Curse", None)])


def test_underworlds_wounds_heal_by_age_only_under_their_rules(below):
    below.given("hit ash light", "hit ash serious", "rest 100")
    assert len(below["ash"].wounds) == 2
    below.given("rule light-heals-after-days 3", "hit ash light", "rest 2")
    assert [each.severity for each in below["ash"].wounds] == ["serious", "light"]
    below.given("rule serious-heals-after-days 103", "rest 1")
    assert below["ash"].wounds == ()


def test_each_light_wound_can_have_its_own_date_until_they_make_a_serious_one(below):
    below.given("hit ash light", "hit ash light", "heal ash light --in 3", "heal ash light --in 6")
    assert dates(below["ash"]) == [("light", 3), ("light", 6)]
    below.when("hit ash light")
    assert [type(each) for each in below.facts].count(HealingSetBack) == 2
    assert dates(below["ash"]) == [("serious", None)]


def test_someone_comes_round_when_the_knock_out_heals(below):
    below.given("hit ash out --non-lethal", "heal ash --in 2", "rest 1")
    assert not below["ash"].conscious
    below.when("rest 1")
    assert below["ash"].conscious
    below.refuses("heal ash out", 'no wound or injury "out"')


@pytest.mark.parametrize(("rule", "alive"), [("count", False), ("ignored", True)])
def test_a_peg_leg_need_not_bring_a_veteran_nearer_death(table, rule, alive):
    table.given(f"rule prosthetic-wounds {rule}", "hit mara legs", "hit mara legs")
    table.given("prosthetic mara legs A peg", "hit mara arms", "hit mara head no-save")
    assert table["mara"].alive is alive
    if alive:
        table.given("hit mara torso no-save", "hit mara arms")
        assert not table["mara"].alive
