"""Repeated rounds, attacking limbs, changing shape, and a night's care."""

import pytest

from scarbook.games.chopwood.rules.attacks import FightDieRolled
from scarbook.games.chopwood.rules.big_fight import AttackFailed, LeftWithoutAttack
from scarbook.games.chopwood.rules.combatants import NoAttackingLimb
from support.table import Table


@pytest.fixture
def table():
    table = Table()
    table.given("add Mara --pc --die d8", "add Jo --pc --die d8", "add Ogre --count 2 --die d8")
    return table


def of(table, cls, *fields):
    names = {each.id: each.name for each in table.combatants()}
    facts = (fact for fact in table.facts if isinstance(fact, cls))
    return sorted(tuple(names.get(v := getattr(f, name), v) for name in fields) for f in facts)


def test_again_changes_and_adds_attacks_and_stores_only_those(table):
    table.given("round mara ogre1 legs, ogre1 mara legs")
    again = "round --again mara ogre2 arms 7, jo ogre1 arms 1"
    assert len(table.command(again).attacks) == 2
    table.when(again)
    assert of(table, FightDieRolled, "who", "target", "part") == [
        ("Jo", "Ogre 1", "arms"),
        ("Mara", "Ogre 2", "arms"),
        ("Ogre 1", "Mara", "legs"),
    ]
    table.when("round")
    assert of(table, LeftWithoutAttack, "who", "why") == [
        ("Ogre 1", "part_destroyed"),
        ("Ogre 2", None),
    ]


def test_again_needs_a_round_to_repeat(table):
    table.given("duel mara legs, ogre1 legs")
    table.refuses("round --again mara ogre1 arms", "no round to repeat")


def test_each_fight_repeats_its_own_round(table):
    table.when("round mara ogre1 legs", gm="Ann")
    table.when("round jo ogre2 legs", gm="Ben")
    table.when("round", gm="Ann")
    assert of(table, FightDieRolled, "who") == [("Mara",)]


@pytest.mark.parametrize(
    ("body", "blows", "cancelled"),
    [
        ('"body*, fangs, arms" --with fangs', ["fangs 8", "body 7 no-save"], True),
        ('"body*, fangs, arms" --with fangs', ["arms 8", "body 7 no-save"], False),
        ('"body*, left arm, right arm"', ["left 8", "right 7"], True),
        ('"body*, left arm, right arm"', ["left 8", "left 7"], False),
        ('"body*, left arm, right arm"', ["left 8", "right 2"], False),
        ('"body*, Upper Arms, armour"', ["upper 8", "body 7 no-save"], True),
    ],
)
def test_an_attack_is_cancelled_once_each_attacking_limb_is_wounded(table, body, blows, cancelled):
    table.given(f"add Beast --parts {body}")
    table.when(f"round mara beast {blows[0]}, jo beast {blows[1]}, beast ogre1 legs 2")
    assert of(table, AttackFailed, "reason") == [("limb_wounded",)] * cancelled


def test_a_destroyed_limb_gives_way_to_the_arms_and_a_copy_has_the_same_limb(table):
    table.given('add Beast --parts "body*, fangs, arms" --with fa', "hit beast fa", "hit beast fa")
    table.given("add Cub --like beast")
    assert (table["beast"].attacking_limbs, table["cub"].attacking_limbs) == (("arms",), ("fangs",))
    table.given('edit cub --with ""')
    assert table["cub"].attacking_limbs == ("arms",)
    table.refuses("edit cub --with wing", "no part called")


def test_add_says_when_a_body_has_no_attacking_limb(table):
    table.when('add Wolf --parts "body*, jaws"')
    assert of(table, NoAttackingLimb, "who", "limb") == [("Wolf", "jaws")]
    table.when("add Dog --like wolf --with jaws")
    assert of(table, NoAttackingLimb, "who") == []


def test_a_wound_waits_for_its_part_to_return_and_can_be_healed_meanwhile(table):
    wolf, human = 'edit jo --parts "head*, tail"', 'edit jo --parts "head*, torso*, arms, legs"'
    table.given("hit jo arms", "hit jo legs", "hit jo legs", wolf)
    assert table["jo"].wounds == 0
    table.refuses("hit jo arms", "no part called")
    table.given(human)
    assert (table["jo"].wounds, table["jo"].part("legs").destroyed) == (3, True)
    table.given(wolf, "heal jo arms", "heal jo --regrow", human)
    assert [each for each in table["jo"].every_part if each.wounds or each.destroyed] == []


def test_a_nights_healing_and_mending_is_two_lines(table):
    table.given(
        'wear mara "Vest: 6 in 6 for torso (3 hits)"', 'wear mara "Cap: 6 in 6 for head (1 hit)"'
    )
    table.given("add Vic --pc", "hit mara torso", "hit mara head", "hit mara arms")
    table.given("hit jo legs", "hit jo legs", "hit jo arms", "heal party", "repair party")
    assert [table[name].wounds for name in ("mara", "jo")] == [0, 2]
    assert [piece.hits for piece in table["mara"].armour] == [3, 0]
    table.refuses("heal jo", "--regrow")
    table.refuses("repair party", "No one in that group needs it")


def test_death_instinct_does_not_return_in_the_middle_of_another_fight(table):
    table.when("fight Docks mara vs ogre1", gm="Ann")
    table.when("flee mara", gm="Ann")
    table.when("duel mara legs 1, ogre2 head 8 instinct 1", gm="Ben")
    table.when("end", gm="Ann")
    assert table["mara"].instinct_spent
    table.when("end", gm="Ben")
    assert not table["mara"].instinct_spent
