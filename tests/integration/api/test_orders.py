"""Orders are declared now and rolled later, by whoever may, from any front end."""

import pytest

from scarbook.app import Campaign, Refusal
from scarbook.cli import do


def table(system, *lines):
    campaign = Campaign.create("orders.scarbook", "Orders", system=system, seed=1)
    play(campaign, "add Mara --pc", "add Jo --pc", "add Thug --count 2", *lines)
    return campaign


def play(campaign, *lines):
    return [do(campaign, line) for line in lines][-1]


def told(campaign, line="orders"):
    return {each["who"]: each["told"] for each in do(campaign, line).data["orders"]}


def refusal(campaign, line):
    with pytest.raises(Refusal) as refused:
        do(campaign, line)
    return refused.value


def ways(campaign, line):
    return [" ".join(way.words) for way in refusal(campaign, line).ways]


def rolls(answer):
    return {each["who"]: each for each in reversed(answer.data["rolls"])}


@pytest.fixture
def gm():
    with table("chopwood", "fight Docks party vs thug1-2") as campaign:
        yield campaign


@pytest.fixture
def mara(gm):
    return gm.acting_as(player="Mara")


def test_a_round_plays_the_orders_and_is_logged_as_if_typed(gm, mara):
    do(mara, "declare mara thug1 arms 3")
    made = play(gm, "declare thug1-2 jo tor plus 1", "round --orders")
    assert made.data["typed"] == (
        "round mara thug1 arms, thug1 jo torso plus 1, thug2 jo torso plus 1"
    )
    assert (rolls(made)["Mara"]["result"], rolls(made)["Mara"]["by_player"]) == (3, True)


def test_what_is_left_out_stays_until_it_is_cleared(gm):
    play(gm, "declare thug1 mara legs 2 through")
    assert do(gm, "declare thug1 jo").lines == (
        "Thug 1 will attack Jo's legs, through. Thrown: 2.",
    )
    do(gm, "declare thug1 --clear")
    assert do(gm, "declare thug1 jo").lines == ("Thug 1 will attack Jo's head.",)


def test_any_ruling_uses_a_die_that_was_given_and_an_undo_gives_it_back(gm, mara):
    do(mara, "declare mara thug1 arms 3")
    do(gm, "declare thug1 mara arms 4")
    thrown = rolls(do(gm, "duel mara legs, thug1 legs"))
    assert [(thrown[n]["result"], thrown[n]["by_player"]) for n in ("Mara", "Thug 1")] == [
        (3, True),
        (4, False),
    ]
    assert [each["roll"] for each in do(gm, "orders").data["orders"]] == [None, None]
    do(gm, "undo")
    assert [each["roll"] for each in do(gm, "orders").data["orders"]] == [3, 4]


def test_a_bare_round_is_refused_with_both_ways_on_while_the_orders_differ(gm):
    do(gm, "declare mara thug1 arms")
    assert ways(gm, "round") == ["round --orders"]
    play(gm, "round --orders", "undo", "round mara thug1 arms 1, thug1 jo arms 4", "round", "undo")
    do(gm, "declare mara thug2 arms")
    assert ways(gm, "round") == ["round --orders", "--again"]
    do(gm, "heal party")
    assert "Thug 2's" not in " ".join(do(gm, "round --again").lines)


def test_two_who_aim_at_each_other_can_duel(gm):
    assert ways(gm, "duel mara --orders") == ["declare Mara TARGET", "orders"]
    made = play(gm, "declare mara thug1 arms", "declare thug1 mara legs", "duel thug1 --orders")
    assert made.data["typed"] == "duel mara arms, thug1 legs"


def test_the_odds_of_the_orders_are_those_of_the_round(gm):
    play(gm, "declare mara thug1 arms", "declare thug2 jo head")
    typed = do(gm, "odds round mara thug1 arms, thug2 jo head")
    assert do(gm, "odds round --orders").data == typed.data


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("declare jo thug1", "forbidden"),
        ("declare party thug1", "forbidden"),
        ("declare mara thug1 head plus 3", "forbidden"),
        ("round --orders", "forbidden"),
        ("declare mara mara", "refused"),
        ("declare mara 3", "refused"),
        ("declare mara thug1 head 5", "refused"),
        ("declare mara thug1 wings", "unknown_name"),
        ("declare mara", "usage"),
        ("declare mara thug1 --clear", "usage"),
    ],
)
def test_what_a_player_may_not_declare_leaves_no_order(gm, mara, line, code):
    assert refusal(mara, line).code == code
    assert told(gm) == {}


def test_a_die_that_scarbook_rolled_for_a_player_stands(mara):
    (first,) = do(mara, "declare mara thug1 --roll").data["orders"]
    assert "it stands" in str(refusal(mara, "declare mara 4"))
    do(mara, "declare mara --clear")
    assert do(mara, "declare mara thug2").data["orders"][0]["roll"] == first["roll"]


def test_orders_are_seen_by_their_own_side_without_the_gms_numbers():
    with table("chopwood", "fight Feud mara thug1 vs jo thug2") as gm:
        play(gm, "declare mara jo", "declare thug1 jo legs 3 plus 2", "declare jo mara")
        mara, jo = (gm.acting_as(player=name) for name in ("Mara", "Jo"))
        assert told(mara) == {"Mara": "Jo's head", "Thug 1": "Jo's legs"}
        assert do(mara, "orders").data["orders"][1]["roll"] is None
        assert told(jo) == {"Jo": "Mara's head"}
        assert told(gm, "orders --players") == {}


def test_a_player_cannot_aim_at_someone_hidden_nor_learn_of_them(gm, mara):
    absent = str(refusal(mara, "declare mara sniper"))
    play(gm, "add Sniper --hidden", "join sniper --with thug1", "declare jo sniper")
    assert str(refusal(mara, "declare mara sniper")) == absent
    assert told(mara) == {}


def test_a_players_refusal_has_only_ways_that_are_theirs(gm, mara):
    assert ways(mara, "declare mara 3") == ["declare Mara TARGET"]
    do(gm, "flee mara")
    assert (ways(gm, "declare mara thug1"), ways(mara, "declare mara thug1")) == (["join Mara"], [])


def test_a_correction_takes_no_orders(gm):
    do(gm, "declare mara thug1")
    assert refusal(gm, "insert --yes 4 round --orders").code == "usage"


@pytest.mark.parametrize("keep", ["line", "method"])
def test_keeping_a_whatif_brings_its_orders_and_drops_no_players(gm, mara, keep):
    lines = "add Wolf", "join wolf --with thug1", "declare wolf jo legs 2", "declare mara wolf"
    whatif = gm.whatif()
    play(whatif.campaign, *lines)
    do(gm, "add Rat")  # So the wolf gets another id.
    do(mara, "declare mara thug2 arms 1")
    if keep == "line":
        whatif.close()
        do(gm, "keep")
    else:
        gm.commit(whatif.keep())
        whatif.discard()
    assert do(gm, "orders").lines == (
        "Mara will attack Thug 2's arms. Thrown: 1.",
        "Wolf will attack Jo's legs. Thrown: 2.",
    )


def test_in_underworld_each_order_is_one_attack():
    with table("underworld", "arm mara Knife 2", "fight Yard party vs thug1-2") as gm:
        do(gm.acting_as(player="Mara"), "declare mara thug1 with kn heads 1")
        assert told(gm) == {"Mara": "Thug 1, with Knife"}
        made = do(gm, "attack mara --orders heads _ 0")
        assert made.data["typed"].startswith("attack mara thug1 with knife")
        assert [each["result"] for each in made.data["rolls"][:2]] == [1, 0]
        assert ways(gm, "attack jo --orders") == ["declare Jo TARGET", "orders"]


@pytest.mark.parametrize(
    ("system", "fight", "line", "cause"),
    [
        ("chopwood", [], "declare thug1-2 jo torso 3", "A physical die is one fighter's"),
        ("chopwood", [], "declare thug1 jo torso 3 --roll", "is not rolled again"),
        ("underworld", ["hit jo out --non-lethal"], "declare jo thug1", "Jo can't attack Thug 1"),
        ("underworld", ["end", "fight Yard jo vs thug1 --abstract"], "declare jo thug1", "Yard is"),
    ],
)
def test_an_order_that_cannot_be_is_refused_and_leaves_none(system, fight, line, cause):
    with table(system, "fight Docks party vs thug1-2", *fight) as campaign:
        assert cause in refusal(campaign, line).cause
        assert told(campaign) == {}
