"""UnderWorld's Head Count and detailed combat (U1 to U7), and its gear."""

import pytest

from scarbook.domain.shared.combatants import Died, Revived
from scarbook.games.underworld.rules.coins import CheckThrown
from scarbook.games.underworld.rules.detailed.attacks import (
    ArmourThrown,
    AttackFailed,
    AttackThrown,
    DamageThrown,
    DefenceThrown,
    HitLanded,
    HitStopped,
)
from scarbook.games.underworld.rules.detailed.initiative import (
    ActedOutOfTurn,
    InitiativeOrdered,
    InitiativeThrown,
    TurnBegan,
)
from scarbook.games.underworld.rules.healing import Woke, WoundHealed
from scarbook.games.underworld.rules.wounds import KnockedOut, WoundsConverted, WoundTaken
from support.table import Like, Table


@pytest.fixture
def table():
    table = Table("underworld")
    table.given(
        "add Ash --pc --attack 4 --defence 2 --initiative 2",
        "add King --attack 3 --defence 3 --initiative 3",
        "add Rook",
        "arm ash Cosh 2 --non-lethal",
        "arm ash Knife 2",
    )
    return table


def held(table, who, scale="lethal"):
    """Light wounds, then Serious ones."""
    tally = table[who].tally(scale, table.world)
    return tally.light, tally.serious


def fact(table, cls):
    (only,) = (each for each in table.facts if isinstance(each, cls))
    return only


def places(table):
    return [(table[f"@{each.who}"].name, each.place) for each in table.fight.initiative]


def turn(table):
    fight = table.fight
    return fight.round, [table[f"@{who}"].name for who in fight.acting]


@pytest.mark.parametrize(
    ("options", "coins"),
    [
        ("", 1),
        ("--trait", 2),
        ("--ability", 2),
        ("--secondary", 2),
        ("--guild", 3),
        ("--trait --ability --guild", 5),
        ("--coins 7", 7),
    ],
)
def test_u1_a_pool_is_one_coin_and_whatever_fits(table, options, coins):
    table.when(f"check ash 1 {options}")
    table.then(Like(CheckThrown, who="Ash", coins=coins, source="rolled"))


@pytest.mark.parametrize(("heads", "passed"), [(1, False), (2, True), (3, True)])
def test_u1_a_check_passes_with_at_least_the_heads_needed(table, heads, passed):
    table.when(f"check ash 2 --guild --heads {heads}")
    table.then(Like(CheckThrown, heads=heads, passed=passed, source="typed"))


def test_u2_most_heads_acts_first_and_ties_share_a_place(table):
    table.given("fight Tunnel ash vs king rook")
    table.when("initiative ash 3 plus 1, king 1 minus 1, rook 1")
    table.then(
        Like(InitiativeThrown, who="Ash", coins=3, heads=3),
        Like(InitiativeThrown, who="King", coins=2, heads=1),
        Like(InitiativeThrown, who="Rook", coins=1, heads=1),
        Like(InitiativeOrdered),
        Like(TurnBegan, round=1),
    )
    assert places(table) == [("Ash", 1), ("King", 2), ("Rook", 2)]
    assert turn(table) == (1, ["Ash"])


def test_u2_the_order_lasts_round_after_round_and_skips_those_who_cannot_act(table):
    table.given("fight Tunnel ash vs king rook", "initiative ash 2, king 1, rook 0")
    turns = []
    for lines in (["next"], ["next"], ["next"], ["hit king out --non-lethal", "next"]):
        table.given(*lines)
        turns.append(turn(table))
    assert turns == [(1, ["King"]), (1, ["Rook"]), (2, ["Ash"]), (2, ["Rook"])]


def test_u2_the_turn_passes_on_from_someone_who_died_in_it(table):
    table.given("fight Tunnel ash vs king rook", "initiative ash 2, king 1, rook 0", "next")
    table.given("kill king", "next")
    assert turn(table) == (1, ["Rook"])


def test_u2_a_latecomer_takes_a_place_and_the_turn_stays(table):
    table.given("fight Tunnel ash vs king", "initiative ash 2, king 0", "next")
    table.when("initiative rook 1")
    table.then(Like(InitiativeThrown, who="Rook"), Like(InitiativeOrdered))
    assert places(table) == [("Ash", 1), ("Rook", 2), ("King", 3)]
    assert turn(table) == (1, ["King"])


def test_u2_those_left_out_are_thrown_for_once_and_again_on_request(table):
    def thrown():
        return [each.source for each in table.facts if isinstance(each, InitiativeThrown)]

    table.given("fight Tunnel ash vs king rook", "initiative ash 0")
    assert thrown() == ["typed", "rolled", "rolled"]
    table.when("initiative king 3")
    assert (thrown(), turn(table)) == (["typed"], (1, ["King"]))
    table.when("initiative")
    assert thrown() == ["rolled"] * 3


@pytest.mark.parametrize(
    ("since", "round"),
    [
        ([], 1),
        (["next"], 1),
        (["next", "next"], 2),
        (["next", "kill rook"], 2),
        (["next", "next", "next"], 2),
    ],
)
def test_u2_a_throw_at_the_last_turn_begins_the_next_round(table, since, round):
    table.given("fight Tunnel ash vs king rook", "initiative ash 2, king 1, rook 0", *since)
    table.when("initiative ash 1, king 2")
    assert turn(table) == (round, ["King"])


def test_u2_a_table_that_throws_each_round_wears_out_its_tags(table):
    table.given("fight Tunnel ash vs king", "initiative ash 2, king 1", "tag king blind --rounds 1")
    table.given("next", "initiative ash 1, king 1")
    assert (table.fight.round, len(table["king"].tags)) == (2, 1)
    table.when("initiative")
    assert (table.fight.round, len(table["king"].tags)) == (3, 0)


def test_u2_acting_out_of_turn_is_allowed_with_a_notice(table):
    table.given("fight Tunnel ash vs king", "initiative ash 2, king 1")
    miss = Like(AttackThrown), Like(DefenceThrown), Like(AttackFailed)
    table.when("attack king ash heads 0 0")
    table.then(Like(ActedOutOfTurn, who="King"), *miss)
    table.when("attack ash king heads 0 0")
    table.then(*miss)


@pytest.mark.parametrize("heads", ["2 2", "1 2", "0 0"])
def test_u3_the_attacker_needs_more_heads_and_a_tie_fails(table, heads):
    table.when(f"attack ash king heads {heads} damage 9 9")
    table.then(
        Like(AttackThrown, who="Ash", coins=4),
        Like(DefenceThrown, who="King", coins=3),
        Like(AttackFailed, who="Ash", target="King"),
    )


def test_u3_coins_override_the_pools_for_one_attack_and_may_be_mixed_with_typed_heads(table):
    table.when("attack ash king coins 9 _ heads _ 1")
    attack, defence = fact(table, AttackThrown), fact(table, DefenceThrown)
    assert (attack.coins, attack.source) == (9, "rolled")
    assert (defence.coins, defence.source) == (3, "typed")
    assert table["ash"].attack == 4


def test_u4_damage_is_the_weapon_and_the_extra_successes_against_all_armour(table):
    table.given('wear king "Coat: 1 coin"', 'wear king "Stone skin: 2 coins"')
    table.when("attack ash king heads 4 1 damage 4 2")
    table.then(
        Like(AttackThrown, weapon="Knife"),
        Like(DefenceThrown),
        Like(HitLanded, who="King", attacker="Ash"),
        Like(DamageThrown, coins=5, weapon_coins=2, extra=3),
        Like(ArmourThrown, coins=3, effect="softened"),
        Like(WoundTaken, who="King", severity="serious", dealer="Ash"),
    )


@pytest.mark.parametrize(
    ("heads", "severity", "alive"),
    [(1, "light", True), (2, "serious", True), (3, "out", False), (6, "out", False)],
)
def test_u4_each_head_left_over_is_one_level(table, heads, severity, alive):
    table.when(f"attack ash king heads 4 0 damage {heads} 0")
    assert (fact(table, WoundTaken).severity, table["king"].alive) == (severity, alive)


@pytest.mark.parametrize(("damage", "by_armour"), [("1 1", True), ("1 2", True), ("0 1", False)])
def test_u4_no_head_left_over_is_no_wound(table, damage, by_armour):
    table.given('wear king "Coat: 2 coins"', f"attack ash king heads 1 0 damage {damage}")
    assert fact(table, HitStopped).by_armour is by_armour
    assert table["king"].wounds == ()


def test_u5_the_weapon_picks_the_scale_and_the_scales_never_mix(table):
    table.given("attack ash king heads 1 0 damage 2 0", "hit king light", "hit king light")
    table.given(*(f"attack ash king with cosh heads 1 0 damage {n} 0" for n in (2, 1)))
    assert (held(table, "king"), held(table, "king", "non-lethal")) == ((2, 1), (1, 1))
    assert table["king"].alive and table["king"].conscious


def test_u5_the_non_lethal_scale_ends_in_unconscious(table):
    table.when("attack ash king with cosh heads 1 0 damage 3 0")
    assert fact(table, KnockedOut).dealer == table["ash"].id
    assert table["king"].alive and not table["king"].conscious


@pytest.mark.parametrize("attack", ["king ash", "ash king unarmed", "ash king with unarmed"])
def test_u5_unarmed_is_one_coin_and_non_lethal(table, attack):
    table.when(f"attack {attack} heads 1 0 damage 1 0")
    assert (fact(table, DamageThrown).coins, fact(table, WoundTaken).scale) == (2, "non-lethal")


def test_u6_three_light_wounds_are_replaced_by_a_serious_one(table):
    table.given("hit king light", "hit king light")
    table.when("hit king light")
    table.then(Like(WoundTaken, severity="light"), Like(WoundsConverted, final=False))
    assert held(table, "king") == (0, 1)


@pytest.mark.parametrize(("flag", "end"), [("", Died), ("--non-lethal", KnockedOut)])
def test_u6_one_blow_can_set_off_both_steps(table, flag, end):
    table.given(*(f"hit king {each} {flag}" for each in ("serious", "light", "light", "light")))
    table.then(Like(WoundTaken, final=False), Like(WoundsConverted, final=True), Like(end))


def test_u6_both_numbers_are_house_rules(table):
    table.given("rule lights-per-serious 2", "rule serious-to-drop 3", *["hit king light"] * 5)
    assert (held(table, "king"), table["king"].alive) == ((1, 2), True)
    table.when("hit king light")
    assert not table["king"].alive


@pytest.mark.parametrize("lights", range(4))
@pytest.mark.parametrize("serious", range(3))
@pytest.mark.parametrize(("per", "drop"), [(1, 1), (1, 4), (2, 2), (3, 2), (4, 3)])
def test_u6_the_warning_is_true_even_after_the_rules_are_lowered(table, lights, serious, per, drop):
    table.given("rule lights-per-serious 9", "rule serious-to-drop 9")
    table.given(*["hit king light"] * lights, *["hit king serious"] * serious)
    table.given(f"rule lights-per-serious {per}", f"rule serious-to-drop {drop}")
    assert table["king"].alive
    warned = table["king"].tally("lethal", table.world).on_the_brink
    table.when("hit king light")
    assert table["king"].alive is not warned


def test_u7_the_unconscious_cannot_attack_and_defend_with_no_coins(table):
    table.given("hit king out --non-lethal")
    table.refuses("attack king ash", "King is unconscious")
    table.refuses("attack ash king heads 2 1", "0 coins can't show 1 head")
    table.when("attack ash king with cosh heads 1 _ damage 3 0")
    table.then(
        Like(AttackThrown),
        Like(HitLanded, helpless=True),
        Like(DamageThrown, extra=1),
        Like(WoundTaken, already_out=True),
    )


def test_u7_waking_clears_the_non_lethal_scale_and_no_other(table):
    table.given("hit king light", "hit king light --non-lethal", "hit king out --non-lethal")
    table.when("wake king")
    table.then(Like(Woke), Like(WoundHealed, severity="light"), Like(WoundHealed, severity="out"))
    assert [wound.scale for wound in table["king"].wounds] == ["lethal"]
    assert table["king"].conscious


def test_u7_a_wound_lasts_until_it_is_healed(table):
    table.given("fight Tunnel ash vs king", "hit king serious", "hit king light", "end", "rest 99")
    assert held(table, "king") == (1, 1)
    table.refuses("heal king serious --non-lethal", "`heal King serious`")
    table.when("heal king serious")
    assert held(table, "king") == (1, 0)


@pytest.mark.parametrize(
    ("blows", "left"),
    [
        ("light out", (1, 0)),
        ("serious light serious", (1, 1)),
        ("serious light light light", (0, 1)),
    ],
)
def test_reviving_removes_only_the_fatal_wound(table, blows, left):
    table.given(*(f"hit king {each}" for each in blows.split()))
    table.when("revive king")
    table.then(Like(Revived), Like(WoundHealed, cure="revived"))
    assert held(table, "king") == left


def test_reviving_someone_killed_by_decree_removes_no_wound(table):
    table.given("hit king serious", "kill king", "revive king")
    table.then(Like(Revived))


def test_the_default_weapon_is_the_one_last_given_by_arm(table):
    def default():
        table.when("attack ash king heads 0 0")
        return fact(table, AttackThrown).weapon

    table.given("arm rook Pipe 3", "give rook pipe ash")
    assert (default(), table["rook"].weapons) == ("Knife", ())
    table.given("arm ash cosh 4 --non-lethal")
    assert (default(), [each.coins for each in table["ash"].weapons]) == ("Cosh", [3, 2, 4])
    table.given("drop ash cosh", "drop ash knife")
    assert default() == "Pipe"


def test_a_copy_has_the_pools_and_the_gear_and_no_wounds(table):
    table.given('wear ash "Coat: 1 coin"', "hit ash out", "add Twin --like ash --defense 5")
    twin = table["twin"]
    assert (twin.attack, twin.defence, twin.initiative, twin.wounds) == (4, 5, 2, ())
    assert [each.name for each in twin.gear] == ["Cosh", "Knife", "Coat"]
    assert not {each.id for each in twin.gear} & {each.id for each in table["ash"].gear}


def test_editing_changes_only_what_is_given(table):
    table.given("hit king light", "edit king --attack 6")
    king = table["king"]
    assert (king.attack, king.defence, held(table, "king")) == (6, 3, (1, 0))


@pytest.mark.parametrize(
    ("lines", "because"),
    [
        ("attack ash king heads 5 0", "4 coins can't show 5 heads"),
        ("attack ash king heads 3 1 damage 5 0", "4 coins can't show 5 heads"),
        ("attack ash king heads 3 1 damage 1 1", "King's armour: 0 coins can't show 1 head"),
        ("attack ash ash", "can't attack themselves"),
        ("attack ash king with gun", "Ash has no weapon"),
        ("kill king; attack ash king", "King is dead"),
        ("attack ash king coins 101 1", "can't be 101 coins"),
        ("attack ash king coins 100 0 heads 100 0", "damage can't be 102 coins"),
        ("check ash 1 --coins 101", "can't be 101 coins"),
        ("check ash 1 --coins 2 --trait", "the whole pool"),
        ("check ash 0", "1 to 100 heads"),
        ("add Giant --attack 101", "can't be 101 coins"),
        ("edit ash --defence -1", "can't be -1 coins"),
        ("arm ash Cannon 101", "can't be 101 coins"),
        ("arm ash unarmed 3", "means no weapon"),
        ('wear ash "Wall: 60 coins"; wear ash "Moat: 41 coins"', "can't be 101 coins"),
        ('wear ash "Coat: 1 coin"; wear ash "coat: 1 coin"', "already has Coat"),
        ('wear ash "Knife: 1 coin"', "already has Knife"),
        ("arm king Knife 1; give ash knife king", "already has Knife"),
        ("initiative", "No fight is open"),
        ("fight T ash vs king; initiative ash plus 99", "can't be 101 coins"),
        ("fight T ash vs king; initiative ash 1, ash 2", "named twice"),
        ("fight T ash vs king; next", "no order yet"),
        ("fight T ash vs king; initiative; flee ash king; next", "No one in T's order can act"),
        ("heal ash light", "no Light lethal wound"),
        ("wake ash", "Ash is awake"),
    ],
)
def test_what_cannot_be_is_refused(table, lines, because):
    *before, last = lines.split("; ")
    table.given(*before)
    table.refuses(last, because)
