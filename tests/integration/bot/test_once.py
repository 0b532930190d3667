"""Nothing is done twice, or to something other than what was shown, and a restart loses nothing."""

from scarbook.bot.answers import Asking
from support.discord import server as server


def typed(gm):
    return [each["typed"] for each in gm.json("log")["rulings"][4:]]


def test_an_interaction_that_comes_again_rules_once(gm, server):
    server.owner("roll", dice="d20")
    id = server.last_interaction["id"]
    server.deliver(server.last_interaction)
    assert "did not get through" in server.warnings.pop()
    server.restart()
    table = server.bot._table
    again = Asking(table, table.campaign, f"discord {id}")
    assert "done already" in again.answer(again.typed("roll d20")).messages[0]
    assert typed(gm) == ["roll d20"]


def test_a_double_press_plays_one_round_and_stores_one_insertion(gm, server):
    gm("declare mara thug1 arms", "declare thug1 mara legs")
    server.press_twice(server.owner, server.owner("turn"), "Round")
    server.press_twice(server.owner, server.owner.do("insert 5 note Before."), "Store it")
    assert [each.split()[0] for each in typed(gm)] == ["note", "round"]


def test_a_round_is_not_played_with_orders_that_the_gm_has_not_seen(gm, server):
    mara = server.player("Mara")
    mara("declare", target="thug1", aim="arms")
    turn = server.owner("turn")
    mara("declare", target="thug2", aim="head")
    turn = turn.press("Round")
    assert "The orders have changed." in turn.text and "Thug 2's head" in turn.text
    assert typed(gm) == []
    turn.press("Round")
    assert typed(gm) == ["round mara thug2 head"]


def test_a_player_cant_roll_while_a_new_target_still_lacks_its_aim(server):
    mara = server.player("Mara")
    mara("declare", target="thug1", aim="arms")
    aiming = mara("turn").choose("Attack", "Thug 2")
    assert aiming.buttons == ["Refresh"]
    assert "Roll" in aiming.choose("Choose the aim", "legs").buttons


def test_undo_takes_back_only_the_ruling_that_it_names(gm, server):
    gm("note One.")
    turn = server.owner("turn")
    gm("note Two.")
    assert "Undo #6" in turn.press("Undo #5").buttons
    assert len(typed(gm)) == 2


def test_a_preview_that_is_out_of_date_is_shown_again(gm, server):
    gm("duel mara arms 4 instinct 6, thug1 legs 1")
    preview = server.owner("strike", ruling="5")
    gm("duel mara arms 4, thug1 legs 1")
    again = preview.press("Store it")
    assert "#6 was:" in again.text and len(typed(gm)) == 2
    assert again.press("Cancel").buttons == [] and len(typed(gm)) == 2


def test_a_preview_offers_to_keep_later_rulings_as_they_were_played(gm, server):
    hit = "duel mara arms 4 instinct 6, thug1 legs 1"
    gm("session start", hit, hit, "session end")
    preview = server.owner("strike", ruling="6").press("Keep the later rulings as played")
    assert "Decide the later rulings again" in preview.buttons
    preview.press("Store it")
    assert "Destroyed" in gm("log") and "Crippled" not in gm("log")


def test_undoing_another_gms_ruling_asks_first(gm, server):
    ann = server.user("ann")
    server.owner("link gm", user=ann.actor, name="Ann")
    ann("note", text="Hers.")
    question = server.owner("undo")
    assert "Ann" in question.text and len(typed(gm)) == 1
    question.press("Yes")
    assert typed(gm) == []


def test_a_restart_in_mid_round_loses_nothing_and_leaves_every_control_working(gm, server):
    mara, jo, board = server.player("Mara"), server.player("Jo"), server.fight
    gm("note A slip.")
    preview = server.owner("amend", ruling="5", command='note "*Not* a `slip`, é."')
    aiming = mara("turn").choose("Attack", "Thug 1")
    jo("declare", target="thug2", aim="legs", roll="3")
    ordering = server.owner("turn").choose("Give an order", "Thug 1", "Thug 2")
    server.restart()
    preview.press("Store it")
    aiming = aiming.choose("Choose the aim", "arms")
    ordering = ordering.choose("Attack", "Jo")
    server.restart()
    aiming.throw(4)
    assert "Jo → Thug 2's legs (3)" in jo.press(board, "Your turn").text
    ordering.choose("Choose the aim", "arms").press("Round")
    note, round = gm.json("log")["rulings"][4:]
    assert note["lines"] == ["Note: *Not* a `slip`, é."]
    rolls = {e["who"]: e["result"] for e in round["rolls"] if e["by_player"]}
    assert rolls == {"Mara": 4, "Jo": 3}
    assert server.fight.id == board.id


def test_a_restart_does_not_turn_a_what_if_into_the_real_thing(gm, server):
    server.owner.do("whatif", "note Imagined.")
    server.restart()
    assert "no longer in a what-if" in server.owner.do("kill mara").text
    assert gm.who("mara")["alive"]
    assert "left open" in server.owner.do("whatif").text
    assert "Imagined." in server.owner.do("log").text
