"""One section for each rule of docs/guide/chopwood.md."""

import random
from fractions import Fraction
from itertools import permutations, product

import pytest

from scarbook.domain.decider.commands import decide
from scarbook.domain.decider.dice import RulingDice
from scarbook.domain.shared.combatants import Died, Revived
from scarbook.domain.shared.fight_facts import FightEnded, FightJoined, FightStarted
from scarbook.domain.shared.healing import HealingDue
from scarbook.domain.shared.rest import DaysPassed
from scarbook.games.chopwood.rules.armour import (
    ArmourDestroyed,
    ArmourGiven,
    ArmourHit,
    ArmourRepaired,
    ArmourStacked,
)
from scarbook.games.chopwood.rules.attacks import FightDieRolled, LimbSubstituted
from scarbook.games.chopwood.rules.big_fight import AttackFailed, RoundDeclared
from scarbook.games.chopwood.rules.combatants import DieImproved
from scarbook.games.chopwood.rules.healing import DrawbackChanged, PartRestored, WoundHealed
from scarbook.games.chopwood.rules.hits import HitLanded
from scarbook.games.chopwood.rules.instinct import InstinctRestored, InstinctRolled, InstinctSpent
from scarbook.games.chopwood.rules.notation import armour_notation
from scarbook.games.chopwood.rules.saves import SaveRolled
from scarbook.games.chopwood.rules.wounds import PartDestroyed, WoundTaken
from support import chopwood_play
from support.table import Like, Table

UP_TO_THE_HIT = (FightStarted, FightJoined, FightDieRolled, RoundDeclared, HitLanded)
VEST = 'wear mara "Vest: 2 in 6 for torso (2 hits remain)"'
CLOAK = 'wear mara "Cloak: 1 in 6 for torso, arms (2 hits remain)"'


@pytest.fixture
def table():
    table = Table()
    table.given("rule death-instinct off", "add Mara --pc --die d8", "add Jo --pc --die d8")
    table.given("add Axe --die d8", "add Boot --die d8")
    return table


def outcome(table, *expected):
    table.then(*expected, ignoring=UP_TO_THE_HIT)


def wound(who, part, **values):
    return Like(WoundTaken, who=who, part=part, **values)


def failed(who, reason):
    return Like(AttackFailed, who=who, reason=reason)


def facts_of(table, line):
    return decide(table.world, table.command(line), 99, RulingDice(table.seed, 99)).facts


def test_c1_the_default_body_is_human(table):
    parts = [(part.name, part.lethal) for part in table["mara"].parts]
    assert parts == [("head", True), ("torso", True), ("arms", False), ("legs", False)]


def test_c1_a_body_has_one_to_six_distinct_parts_and_one_is_lethal(table):
    table.given('add Hydra --parts "maw*, heart (L), wings, claws, tail, hide"')
    assert [part.name for part in table["hydra"].parts if part.lethal] == ["maw", "heart"]
    table.refuses('add Blob --parts "goo, slime"', "must be lethal")
    table.refuses('add Blob --parts "a*, b, c, d, e, f, g"', "1 to 6 parts")
    table.refuses('add Blob --parts ""', "1 to 6 parts")
    table.refuses('add Blob --parts "eye*, Eye"', "one name")


def test_c2_one_wound_cripples_and_brings_a_drawback(table):
    table.when("hit mara legs")
    outcome(table, wound("Mara", "legs", wounds=1, drawback="Limps, and can't run"))
    table.when("drawback mara legs Can't climb")
    assert [each.drawback for each in table["mara"].cares] == ["Can't climb"]


def test_c2_two_wounds_destroy_a_part_which_is_then_no_target(table):
    table.given("hit mara legs")
    table.when("hit mara legs")
    outcome(table, wound("Mara", "legs", wounds=2), Like(PartDestroyed, part="legs"))
    table.refuses("duel axe legs 8, mara head 1", "lost their legs")


def test_c3_a_destroyed_lethal_part_kills_even_a_one_part_rat(table):
    table.given('add Rat --parts "body*"', "hit rat body")
    assert table["rat"].alive
    table.when("hit rat body")
    outcome(table, wound("Rat", "body", fatal=True), Like(PartDestroyed), Like(Died, who="Rat"))


def test_c3_the_fourth_wound_kills(table):
    table.given("hit mara arms", "hit mara arms", "hit mara legs")
    assert table["mara"].alive
    table.when("hit mara head")
    outcome(table, wound("Mara", "head", total=4), Like(Died, cause="of 4 wounds"))


def test_c3_a_creatures_own_limit_beats_the_house_rule(table):
    table.given("rule wound-limit 1", "add Ogre --wound-limit 2", "hit axe arms", "hit axe legs")
    table.given("hit ogre arms", "hit ogre legs")
    assert (table["axe"].alive, table["ogre"].alive) == (False, True)


def test_c3_a_lowered_limit_kills_no_one_until_their_next_wound(table):
    table.given("hit mara arms", "hit mara legs", "rule wound-limit 1")
    assert table["mara"].alive
    table.when("hit mara head")
    assert not table["mara"].alive


def test_c4_the_fight_die_climbs_from_d4_to_d20(table):
    table.given("add Tom")
    assert table["tom"].die == 4
    for sides in (6, 8, 10, 12, 20):
        table.when("improve tom")
        table.then(Like(DieImproved, who="Tom", die=sides))
    table.refuses("improve tom", "d20")
    table.refuses("add Odd --die d7", "not a Fight Die")


def test_c5_the_higher_roll_hits_the_part_that_it_chose(table):
    table.when("duel mara arms 3, axe legs 5")
    table.then(
        Like(FightDieRolled, who="Axe", face=5, source="typed"),
        Like(FightDieRolled, who="Mara", face=3),
        Like(HitLanded, who="Mara", attacker="Axe"),
        wound("Mara", "legs", dealer="Axe"),
    )


def test_c5_on_a_tie_the_second_hit_lands_even_if_its_dealer_has_died(table):
    table.given("hit axe head")
    table.when("duel axe legs 4, mara head 4")
    outcome(table, wound("Axe", "head"), Like(PartDestroyed), Like(Died), wound("Mara", "legs"))


def test_c5_a_modifier_counts_for_order_and_ties(table):
    table.when("duel mara arms 3 plus 1, axe legs 6 minus 2")
    outcome(table, wound("Axe", "arms"), wound("Mara", "legs"))


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("duel mara head 9, axe head 1", "a d8 has no 9"),
        ("duel mara head 0, axe head 1", "a d8 has no 0"),
        ("duel mara head, mara head", "themselves"),
        ("duel mara head 1 save 7, axe head 5", "a d6 has no 7"),
        ("duel mara tail, axe head", "Axe has no part"),
        ("round mara axe head, mara boot head", "attacks twice"),
    ],
)
def test_c5_an_impossible_attack_is_refused(table, line, because):
    table.refuses(line, because)


def test_c6_a_d4_beats_a_d20_in_3_of_40_and_hits_in_1_of_8(table):
    table.given("add Weak", "add Strong --die d20")
    hurt = [
        {fact.who for fact in facts if isinstance(fact, WoundTaken)}
        for weak, strong in product(range(1, 5), range(1, 21))
        for facts in [facts_of(table, f"duel weak arms {weak}, strong arms {strong}")]
    ]
    strong = table["strong"].id
    assert Fraction(hurt.count({strong}), 80) == Fraction(3, 40)
    assert Fraction(sum(strong in each for each in hurt), 80) == Fraction(1, 8)


@pytest.mark.parametrize(("word", "dealer"), [("by jo", "Jo"), ("mishap", None), ("ploy", "Mara")])
def test_c7_a_winner_out_of_reach_still_gets_the_loser_hurt(table, word, dealer):
    table.when(f"duel mara arms 6 {word}, axe head 2")
    outcome(table, wound("Axe", "arms", roller="Mara", dealer=dealer))


def test_c7_armour_applies_as_usual(table):
    table.given(VEST)
    table.when("duel axe torso 6 mishap save 1, mara head 2")
    outcome(table, Like(SaveRolled, stopped=True), Like(ArmourHit, name="Vest"))


def test_c8_every_attack_hits_from_the_highest_roll_down(table):
    table.when("round axe mara legs 1, mara axe legs 7, jo boot head 3")
    outcome(table, wound("Axe", "legs"), wound("Boot", "head"), wound("Mara", "legs"))


def test_c8_opposed_needs_the_targets_roll_even_if_that_attack_is_cancelled(table):
    table.given("rule big-fight opposed")
    table.when("round mara axe arms 7, axe boot legs 5, jo axe legs 4")
    outcome(table, wound("Axe", "arms"), failed("Axe", "limb_wounded"), failed("Jo", "outrolled"))


def test_c8_opposed_lands_on_an_equal_roll_or_an_idle_target(table):
    table.given("rule big-fight opposed")
    table.when("round mara axe legs 4, axe mara legs 4, jo boot legs 1")
    outcome(table, wound("Axe", "legs"), wound("Mara", "legs"), wound("Boot", "legs"))


def test_c8_a_bare_round_repeats_what_is_still_possible_with_new_dice(table):
    table.refuses("round", "No fight is open")
    table.given("round mara axe legs 7 through, jo boot legs 6, boot jo head 1", "kill boot")
    table.when("round")
    rolls = [fact for fact in table.facts if isinstance(fact, FightDieRolled)]
    assert [(roll.who, roll.part, roll.source) for roll in rolls] == [
        (table["mara"].id, "legs", "rolled")
    ]
    table.refuses("round", "still possible")


def test_c9_a_higher_rolls_kill_cancels_an_attack(table):
    table.given("hit axe head")
    table.when("round mara axe head 7, axe mara legs 6")
    outcome(
        table, wound("Axe", "head"), Like(PartDestroyed), Like(Died), failed("Axe", "attacker_died")
    )


def test_c9_only_a_new_wound_to_the_attacking_limb_cancels(table):
    table.given("hit jo arms")
    table.when("round mara axe arms 7, axe mara legs 6 with legs, jo boot head 1")
    outcome(table, wound("Axe", "arms"), wound("Mara", "legs"), wound("Boot", "head"))
    table.when("round mara axe legs 7, axe mara head 6 with legs")
    outcome(table, wound("Axe", "legs"), failed("Axe", "limb_wounded"))


def test_c9_a_stopped_hit_cancels_nothing(table):
    table.given(CLOAK)
    table.when("round axe mara arms 7 save 1, mara axe legs 2")
    outcome(table, Like(SaveRolled), Like(ArmourHit), wound("Axe", "legs"))


def test_c9_a_destroyed_limb_cannot_be_named_and_another_part_takes_its_place(table):
    table.given("hit axe arms", "hit axe arms")
    table.refuses("round axe mara legs with arms", "lost their arms")
    table.when("round mara axe legs 7, axe mara legs 2")
    instead = Like(LimbSubstituted, who="Axe", lost=("arms",), limbs=("legs",))
    outcome(table, instead, wound("Axe", "legs"), failed("Axe", "limb_wounded"))


def test_c9_with_still_names_the_limb_of_someone_who_has_lost_their_arms(table):
    table.given("hit axe arms", "hit axe arms")
    table.when("round mara axe legs 7, axe mara legs 2 with head")
    outcome(table, wound("Axe", "legs"), wound("Mara", "legs"))


@pytest.mark.parametrize(
    ("body", "destroyed", "lost", "limb"),
    [
        ('"body*, jaws, tail"', [], None, "jaws"),
        ('"body*, jaws, tail"', ["jaws"], "jaws", "tail"),
        ('"body*, head*, tail"', ["tail"], "tail", "body"),
        ('"body*, head*, heart*"', [], None, "body"),
        ('"body*, tail, fangs" --with fangs', ["fangs"], "fangs", "tail"),
        ('"body*, tail, fangs, arms" --with fangs', ["fangs"], "fangs", "arms"),
        ('"body*, tail, left arm, right arm"', ["left"], None, "right"),
    ],
)
def test_c9_every_body_has_a_part_whose_wound_cancels(table, body, destroyed, lost, limb):
    table.given(f"add Beast --parts {body}", *(f"hit beast {part}" for part in destroyed * 2))
    table.when(f"round mara beast {limb} 7, beast mara legs 2")
    said = [Like(LimbSubstituted, lost=(lost,), limbs=(limb,))] if lost else []
    outcome(table, *said, Like(WoundTaken, who="Beast"), failed("Beast", "limb_wounded"))


def test_c10_equal_rolls_never_cancel_and_apply_in_the_order_added(table):
    table.when("round axe mara arms 4, mara axe arms 4")
    outcome(table, wound("Axe", "arms"), wound("Mara", "arms"))


@pytest.mark.parametrize("seed", range(25))
def test_c10_the_order_of_typing_never_matters(seed):
    rng, table = random.Random(seed), Table(seed=seed)
    table.given(*chopwood_play.SETUP, f"rule big-fight {rng.choice(['ordered', 'opposed'])}")
    table.given("hit thug1 head no-save", "hit jo arms", "hit thug2 legs")
    living = [
        {"name": each.name, "die": each.die, "parts": {p.name: len(p.wounds) for p in each.parts}}
        for each in table.combatants()
    ]
    attacks = chopwood_play.random_round(rng, living)[:4]
    outcomes = {facts_of(table, f"round {', '.join(order)}") for order in permutations(attacks)}
    assert len(outcomes) == 1


def test_c11_a_hit_on_the_dead_or_on_a_lost_part_is_wasted_and_harms_no_armour(table):
    table.given(CLOAK, "hit mara arms save 6", "hit jo head")
    table.when("round axe mara arms 8 save 6, boot mara arms 3 save 1")
    outcome(
        table,
        Like(SaveRolled),
        wound("Mara", "arms"),
        Like(PartDestroyed),
        failed("Boot", "part_destroyed"),
    )
    table.when("round axe jo head 5, boot jo legs 5")
    outcome(
        table, wound("Jo", "head"), Like(PartDestroyed), Like(Died), failed("Boot", "target_died")
    )


def test_c12_hits_belong_to_the_piece_whichever_part_is_struck(table):
    table.given(CLOAK, "hit mara torso save 1")
    table.when("hit mara arms save 1")
    outcome(table, Like(SaveRolled), Like(ArmourHit, hits_left=0), Like(ArmourDestroyed))
    table.when("hit mara arms save 1")
    outcome(table, wound("Mara", "arms"))


def test_c12_a_piece_keeps_to_the_limits(table):
    table.refuses('wear mara "Tank: 7 in 6 for torso (1 hit remains)"', "1 to 6")
    table.refuses('wear mara "Tank: 0 in 6 for torso (1 hit remains)"', "1 to 6")
    table.refuses('wear mara "Tank: 5 in 6 for torso (0 hits remain)"', "at least 1")
    table.refuses('wear mara "Tank: 5 in 6 for torso (3 of 2 hits remain)"', "its maximum")
    table.refuses('wear mara "Tank: 5 in 6 for torso (5 hits remain)"', "at most 4")
    table.given("rule max-armor-hits 5", 'wear mara "Tank: 5 in 6 for torso (5 hits remain)"')
    assert table["mara"].armour[0].hits == 5


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Cursed Cloak: 1 in 6 for torso, arms, legs (2 hits remain)", None),
        ("Mask: 6 in 6 for head (1 hit remains)", None),
        ("Lid: 3 in 6 for head (1 of 3 hits remain)", None),
        (
            "Donny: 4 in 6 for any body part (2 hits remains)",
            "Donny: 4 in 6 for any body part (2 hits remain)",
        ),
    ],
)
def test_c13_the_authors_notation_is_read_and_printed(table, typed, printed):
    table.when(f'wear mara "{typed}"')
    assert armour_notation(table["mara"].armour[0]) == (printed or typed)


def test_c14_layers_add_up_and_one_die_is_rolled(table):
    table.given(CLOAK, VEST)
    table.when("hit mara torso save 4")
    outcome(table, Like(SaveRolled, face=4, needed=3, stopped=False), wound("Mara", "torso"))


def test_c14_the_sum_stops_at_six_and_a_bare_part_rolls_nothing(table):
    table.given(VEST, 'wear mara "Plate: 6 in 6 for torso (2 hits remain)"')
    table.when("hit mara torso save 6")
    outcome(table, Like(SaveRolled, needed=6, stopped=True), Like(ArmourHit, name="Plate"))
    table.when("hit mara legs save 1")
    outcome(table, wound("Mara", "legs"))


@pytest.mark.parametrize(
    ("words", "piece"),
    [("save 1", "Cloak"), ("save 2", "Vest"), ("save 3", "Vest"), ("save 3 on cloak", "Cloak")],
)
def test_c15_faces_are_dealt_in_the_order_worn_unless_a_piece_is_named(table, words, piece):
    table.given(CLOAK, VEST)
    table.when(f"hit mara torso {words}")
    outcome(table, Like(SaveRolled), Like(ArmourHit, name=piece, hits_left=1, cause="stopped"))


def test_c15_a_named_piece_must_cover_the_part(table):
    table.given(CLOAK, VEST)
    table.refuses("hit mara arms on vest", "doesn't protect")


def test_c16_through_dents_every_tangible_layer_even_if_instinct_then_saves(table):
    table.given("rule death-instinct all", CLOAK, VEST)
    table.given('wear mara "Donny: 1 in 6 for any body part (2 hits remain)" --intangible')
    table.when("hit mara torso through save 6 instinct 1")
    outcome(
        table,
        Like(SaveRolled, needed=4),
        Like(ArmourHit, name="Cloak", cause="through"),
        Like(ArmourHit, name="Vest", cause="through"),
        Like(InstinctRolled, stopped=True),
        Like(InstinctSpent),
    )


def test_c16_when_the_save_holds_only_one_piece_pays(table):
    table.given(CLOAK, VEST)
    table.when("hit mara torso through save 2")
    outcome(table, Like(SaveRolled), Like(ArmourHit, name="Vest", cause="stopped"))


def test_c17_a_second_intact_piece_of_one_name_is_refused(table):
    table.given(VEST)
    table.refuses('wear mara "vest: 1 in 6 for legs (1 hit remains)"', "stack")
    table.given("hit mara torso save 1", "hit mara torso save 1", VEST, "hit mara torso save 1")
    table.when("repair mara vest")
    assert [piece.hits for piece in table["mara"].armour] == [0, 2]


@pytest.mark.parametrize(
    ("hits", "gain", "after"),
    [("1", "chance", (2, 1, 1)), ("1", "hits", (1, 3, 3)), ("1 of 3", "hits", (1, 3, 4))],
)
def test_c17_stacking_upgrades_a_piece_once(table, hits, gain, after):
    table.given(f'wear mara "Shirt: 1 in 6 for torso ({hits} hits remain)"')
    table.when(f"stack mara shirt {gain}")
    table.then(Like(ArmourStacked, chance=after[0], hits_left=after[1], max_hits=after[2]))
    table.refuses("stack mara shirt chance", "once")


def test_c18_damaged_armour_is_repaired_up_to_its_maximum(table):
    table.given('wear mara "Plate: 3 in 6 for torso (1 of 4 hits remain)"')
    table.when("repair mara plate --hits 1")
    table.then(Like(ArmourRepaired, hits_left=2))
    table.when("repair mara plate --hits 9")
    table.then(Like(ArmourRepaired, hits_left=4))
    table.refuses("repair mara plate", "whole")


def test_c18_destroyed_armour_is_beyond_repair(table):
    table.given(VEST, "hit mara torso save 1", "hit mara torso save 1")
    table.refuses("repair mara vest", "destroyed")


def test_c19_instinct_follows_the_armour_and_only_success_spends_it(table):
    table.given("rule death-instinct all", VEST)
    table.when("hit mara torso save 6 instinct 3")
    outcome(table, Like(SaveRolled), Like(InstinctRolled, stopped=False), wound("Mara", "torso"))
    table.when("hit mara head instinct 2")
    outcome(table, Like(InstinctRolled, stopped=True), Like(InstinctSpent, who="Mara"))
    table.when("hit mara head instinct 1")
    outcome(table, wound("Mara", "head"))


def test_c19_instinct_cannot_stop_a_fatal_fourth_wound_to_a_limb(table):
    table.given("hit mara arms", "hit mara arms", "hit mara head", "rule death-instinct all")
    table.when("hit mara legs instinct 1")
    outcome(table, wound("Mara", "legs"), Like(Died))


def test_c19_the_house_rule_says_who_has_it_and_no_save_skips_it(table):
    table.given("rule death-instinct pcs", VEST)
    table.when("hit axe head instinct 1")
    outcome(table, wound("Axe", "head"))
    table.when("hit mara torso no-save save 1 instinct 1")
    outcome(table, wound("Mara", "torso"))
    table.when("hit jo head instinct 1")
    outcome(table, Like(InstinctRolled), Like(InstinctSpent))


def test_c20_a_fights_end_restores_each_survivor_who_took_part(table):
    table.given("rule death-instinct all", "hit boot head instinct 1", "fight F mara jo vs axe")
    table.given(*(f"hit {who} head instinct 1" for who in ("mara", "jo", "axe")))
    table.given("flee jo", "kill axe")
    table.when("end")
    table.then(
        Like(FightEnded), Like(InstinctRestored, who="Mara"), Like(InstinctRestored, who="Jo")
    )
    table.given("fight G mara vs boot")
    table.when("end")
    table.then(Like(FightEnded), Like(InstinctRestored, who="Boot"))


def test_c21_healing_removes_the_wound_of_a_crippled_part(table):
    table.given("hit mara legs", "rest 1000")
    table.when("heal mara legs")
    table.then(Like(WoundHealed, part="legs", cure="healed"))
    table.refuses("heal mara legs", "no wound")
    table.given("hit mara legs", "kill mara")
    table.refuses("heal mara legs", "dead")


def test_c21_a_destroyed_part_takes_a_prosthetic_or_is_regrown(table):
    table.given("hit mara legs", "hit mara legs")
    table.refuses("heal mara legs", "--regrow")
    table.when("prosthetic mara legs Oak pegs")
    table.then(Like(DrawbackChanged, drawback="Oak pegs", prosthetic=True))
    assert table["mara"].wounds == 2
    table.when("heal mara legs --regrow")
    table.then(Like(WoundHealed), Like(WoundHealed), Like(PartRestored))
    assert table["mara"].wounds == 0


def test_c21_rest_heals_crippled_parts_that_are_old_enough(table):
    table.given("rule heal-after-days 7", "hit mara legs", "hit jo arms", "hit jo arms")
    table.given("rest 6", "hit mara arms")
    table.when("rest 1")
    table.then(
        Like(DaysPassed),
        Like(HealingDue, day=7),
        Like(WoundHealed, who="Mara", part="legs", cure="rested"),
    )


def test_c22_armour_changes_hands_with_its_damage(table):
    table.given(VEST, "hit mara torso save 1", "kill mara")
    table.when("give mara vest jo")
    table.then(Like(ArmourGiven, who="Mara", to="Jo"))
    assert table["mara"].armour == ()
    assert armour_notation(table["jo"].armour[0]) == "Vest: 2 in 6 for torso (1 of 2 hits remain)"


def test_c22_reviving_removes_the_fatal_wound_and_no_other(table):
    table.given("hit mara arms", "hit mara head", "hit mara head")
    table.when("revive mara")
    table.then(Like(Revived), Like(WoundHealed, part="head", cure="revived"), Like(PartRestored))
    assert (table["mara"].alive, table["mara"].wounds) == (True, 2)


def test_c22_editing_a_body_keeps_its_wounds(table):
    table.given("hit mara arms")
    table.when('edit mara --die d12 --parts "head*, Arms, tail"')
    assert table["mara"].die == 12
    assert {p.name: len(p.wounds) for p in table["mara"].parts} == {"head": 0, "Arms": 1, "tail": 0}
    table.given('edit mara --parts "head*"', 'edit mara --parts "head*, arms"')
    assert {p.name: len(p.wounds) for p in table["mara"].parts} == {"head": 0, "arms": 1}
