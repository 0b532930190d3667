"""What is entered stays until it is used or cleared, and every screen has the same numbers."""

import html
import json
import re

import pytest

from support.console import Opened
from support.gm import Gm
from support.web import cards, words

ROUND = "round mara thug1 legs, thug1 mara legs, thug2 mara arms"


@pytest.fixture
def opened(gm):
    gm("add Mara --pc --die d20", "add Thug --count 2", "fight Docks mara vs thug1-2")
    with Opened(gm) as opened:
        yield opened


def asked(reply):
    """The label of the first die that is missing, and the key to answer it under."""
    found = re.search('name="([^"]*)" aria-label="([^"]*)" value=""', reply["question"])
    return html.unescape(found[2]), html.unescape(found[1])


def enter(opened, line, *faces, **tap):
    """Answer the first few questions of a line. Gives the last reply."""
    reply, dice = opened.tap(line=line, dice={}, **tap), {}
    for face in faces:
        dice[asked(reply)[1]] = face
        reply = opened.tap(line=line, dice=dice, **tap)
    return reply


def kept(opened, **whose):
    """What a GM has entered. Dice that are only asked of a phone are left out."""
    bar = re.search("needs them:(.*?)Clear dice", opened.page(**whose).text, re.DOTALL)[1]
    dice = re.findall("<span>([^<]*)<b>([^<]*)", bar)
    return html.unescape(" · ".join("".join(each) for each in dice if each[1] != "asked for"))


def rolls(gm):
    return [(e["result"], e["source"]) for e in gm.json("log --last 1")["rulings"][0]["rolls"]]


def test_entered_dice_wait_through_other_rulings_and_serve_once(gm, opened):
    enter(opened, ROUND, 17, 2)
    enter(opened, "roll d6", 5)
    assert kept(opened) == "Mara's Fight Die: 17 · Thug 1's Fight Die: 2"
    assert kept(opened, gm="Ann") == ""

    enter(opened, ROUND, 1)
    assert rolls(gm) == [(17, "typed"), (2, "typed"), (1, "typed")]
    gm("undo")
    assert kept(opened) == ""
    assert asked(enter(opened, ROUND))[0] == "Mara's Fight Die"


def test_a_tap_that_is_sent_again_brings_back_none_of_its_dice(gm, opened):
    tap = {"line": "roll d6", "key": "the same key"}
    dice = {asked(opened.tap(**tap, dice={}))[1]: 4}
    first, again = (opened.tap(**tap, dice=dice)["lines"] for _ in range(2))
    assert (first, again) == (
        ["#4  The GM rolls d6: 4."],
        ["That has been done already.", *again[1:]],
    )
    assert gm.json("status")["ruling"] == 4
    assert kept(opened) == ""


def test_the_die_whose_tap_was_stale_is_kept_and_an_impossible_one_is_not(opened):
    key = asked(enter(opened, ROUND))[1]
    assert "has no 21" in opened.tap(line=ROUND, dice={key: 21})["error"]
    assert kept(opened) == ""
    assert opened.tap(line=ROUND, dice={key: 20}, seen={"who:c1.1": "old"})["code"] == "stale"
    assert kept(opened) == "Mara's Fight Die: 20"


def test_an_entered_die_goes_once_that_roll_has_been_made_in_another_way(gm, opened):
    enter(opened, ROUND, 17, 2)
    gm("duel mara legs 3, thug2 legs 1")
    assert kept(opened) == "Thug 1's Fight Die: 2"


def test_without_physical_dice_those_entered_are_used_and_the_rest_are_rolled(gm, opened):
    enter(opened, ROUND, 17)
    opened.tap(line=ROUND)
    assert rolls(gm)[0] == (17, "typed")
    assert {source for _, source in rolls(gm)[1:]} == {"rolled"}


def test_dice_entered_in_a_whatif_stay_there(opened):
    opened.verb("whatif")
    enter(opened, ROUND, 17, whatif=True)
    assert kept(opened) == "Mara's Fight Die: 17"
    opened.verb("discard", whatif=True)
    assert kept(opened) == ""


def test_aiming_again_keeps_the_modifier_until_the_gm_clears_it(opened):
    opened.order("Mara", "Thug 1", "legs", modifier=-2)
    opened.order("Mara", "Thug 2", "arms")
    opened.order("Mara", "Thug 1", "head", player="Mara")
    assert opened.order("Mara", "Thug 1", "head", player="Mara", plain=True)["code"] == "forbidden"
    assert "→ Thug 1's head, -2" in cards(opened.page())["Mara"]
    opened.order("Mara", "Thug 1", "head", plain=True)
    assert "Thug 1's head, -2" not in words(opened.page())


def test_a_paused_fight_keeps_its_orders_and_dice_whatever_is_declared_meanwhile(gm, opened):
    opened.order("Mara", "Thug 1", "legs", player="Mara")
    opened.throw("Mara", 17)
    opened.order("Thug2", "Mara", "arms")
    gm("add Rat", "fight Cellar mara vs rat")
    opened.order("Mara", "Rat", "head", player="Mara")
    assert "threw 17" not in words(opened.page())
    gm("end", "resume docks")
    page = cards(opened.page())
    assert "→ Thug 1's legs threw 17" in page["Mara"]
    assert "→ Mara's arms" in page["Thug 2"]


def test_a_players_die_is_used_by_a_ruling_typed_in_the_terminal(gm, opened):
    opened.order("Mara", "Thug 1", "arms", player="Mara")
    opened.throw("Mara", 17)
    assert "from players: Mara's Fight Die" in gm("duel mara arms, thug1 legs", "log --last 1")
    assert rolls(gm)[0] == (17, "typed")


def test_a_die_that_a_player_gave_during_a_whatif_outlasts_keeping_it(gm, opened):
    opened.verb("whatif")
    opened.tap(line="duel mara legs 3, thug1 legs 1", whatif=True)
    opened.order("Mara", "Thug 2", "arms", player="Mara")
    opened.throw("Mara", 17)
    gm("note So the duel is kept under a later number.")
    opened.verb("keep", whatif=True)
    assert gm.who("thug1")["wounds"] == 1
    assert "Ready: threw 17" in words(opened.page("Mara"))
    gm("duel mara arms, thug2 legs 1")
    assert "Ready" not in words(opened.page("Mara"))


def test_an_order_that_release_1_1_stored_still_stands(opened):
    order = {"who": "c1.1", "target": "c2.1", "aim": "legs"}
    with opened.campaign.sitting.storage.writing() as work:
        work.desk.put_order("c1.1", "f3.1", json.dumps({"fight": "f3.1", "order": order}), ["f3.1"])
    assert "→ Thug 1's legs" in cards(opened.page())["Mara"]
    opened.verb("declare", {"who": "mara", "clear": True})
    assert "No order" in cards(opened.page())["Mara"]


@pytest.fixture
def pit():
    gm = Gm.new("pit.scarbook", "underworld")
    gm("add Ash --pc --attack 8", "add Ghoul --count 2", "arm ash Knife 1", "arm ash Axe 3")
    gm("fight Pit ash vs ghoul1-2")
    with Opened(gm) as opened:
        yield gm, opened


def test_aiming_again_keeps_the_weapon(pit):
    _, opened = pit
    opened.order("Ash", "Ghoul 1", "Knife")
    opened.order("Ash", "Ghoul 2", player="Ash")
    assert "→ Ghoul 2, with Knife" in cards(opened.page())["Ash"]


def test_a_phone_offers_the_coins_of_the_gms_order(pit):
    _, opened = pit
    opened.order("Ash", "Ghoul 1", attack_coins=2, defence_coins=7)
    throw = opened.panel("throw", "Ash")["html"]
    assert re.findall(r'name="fields.roll" value="(\d+)"', throw) == ["0", "1", "2"]
    assert "Ghoul 1, with Axe (2 coins)" in words(opened.page("Ash"))
    assert "2 coins can't show 3 heads" in opened.throw("Ash", 3)["error"]


@pytest.mark.parametrize("coins", [2, 40])
def test_rolled_coins_show_as_the_ruling_will_count_them_after_the_pool_changes(pit, coins):
    gm, opened = pit
    opened.order("Ash", "Ghoul 1", player="Ash")
    opened.throw("Ash")
    gm("note So the attack has another number than when it was thrown.")
    opened.order("Ash", "Ghoul 1", attack_coins=coins)
    shown = int(re.search(r"Ready: rolled (\d+)", opened.page("Ash").text)[1])
    opened.tap(
        **json.loads(re.search("data-tap='([^']*)'[^>]*>Ash attacks", opened.page().text)[1])
    )
    roll = gm.json("log --last 1")["rulings"][0]["rolls"][0]
    assert (roll["thrown"], roll["result"], roll["by_player"]) == (f"{coins} coins", shown, True)


def test_physical_coins_are_asked_for_again_after_the_pool_changes(pit):
    _, opened = pit
    opened.order("Ash", "Ghoul 1", player="Ash")
    opened.throw("Ash", 6)
    opened.order("Ash", "Ghoul 1", attack_coins=2)
    assert "My own dice" in words(opened.page("Ash"))


def test_a_phone_has_the_consoles_round_while_someone_hidden_leads_it(pit):
    gm, opened = pit
    gm("add Lurker --hidden --initiative 3", "join lurker --with ghoul1")
    gm("initiative lurker 3, ash 1, ghoul1 0, ghoul2 0")
    for round in (1, 1, 1, 2, 2, 2, 3):
        pages = opened.page(), opened.page("Ash"), opened.client.get("/")
        assert [re.search(r"<h2>Round (\d)", each.text)[1] for each in pages] == [str(round)] * 3
        gm("next")
