"""Orders, players' dice, stale screens and secrets, at the level of a tap."""

import json
import re
import shutil

import pytest

from support.console import Opened
from support.gm import Gm
from support.web import cards, text_of, words


@pytest.fixture
def opened(gm):
    gm("add Mara --pc --die d20", "add Jo --pc", "add Thug --count 3")
    gm("fight Docks mara vs thug1-2", "fight Roof jo vs thug3 --alongside")
    with Opened(gm) as opened:
        yield opened


def docks(opened):
    return opened.client.get("/console/", params={"token": opened.token(), "fight": "f4.1"})


def button(page, label):
    """The tap that a button would send, with the marks of what it acts on."""
    found = re.search(rf"data-tap='([^']*)' data-about=\"([^\"]*)\"[^>]*>{label}", page.text)
    marks = json.loads(re.search("data-seen='([^']*)'", page.text)[1])
    since = int(re.search(r'data-since="(\d+)"', page.text)[1])
    seen = {subject: marks[subject] for subject in found[2].split()}
    fight = re.search('data-fight="([^"]*)"', page.text)[1]
    return json.loads(found[1]) | {"seen": seen, "since": since, "fight": fight}


def last_typed(gm):
    return gm.json("log --last 1")["rulings"][0]["typed"]


def rolled(opened):
    found = re.search(r"Ready: rolled (\d+)", opened.page("Mara").text)
    return found and int(found[1])


def test_a_rolled_die_stands_until_a_round_uses_it_and_an_undo_brings_it_back(gm, opened):
    opened.order("Mara", "Thug 1", "legs", player="Mara")
    opened.throw("Mara")
    face = rolled(opened)
    gm("note Time passes.", "roll d20 --who mara")
    opened.verb("declare", {"who": "mara", "clear": True}, player="Mara")
    opened.order("Mara", "Thug 2", "arms", player="Mara")
    for result in (None, 20):
        assert "stands" in opened.throw("Mara", result)["error"]
    opened.order("Mara", "Thug 1", "arms")
    assert opened.do("duel jo legs, thug3 legs").json()["rolls"][0]["by_player"] is False
    assert rolled(opened) == face

    opened.tap(**button(docks(opened), "Round"))
    roll = {"who": "Mara", "result": face, "source": "rolled", "by_player": True}
    assert gm.json("log --last 1")["rulings"][0]["rolls"][0].items() >= roll.items()
    assert "from players: Mara's Fight Die" in gm("log --last 1")
    assert rolled(opened) is None
    gm("undo")
    assert rolled(opened) == face


def test_a_players_die_and_coins_stay_theirs_through_an_amendment_and_a_merge():
    gm = Gm.new("a.scarbook", "underworld")
    gm("add Ash --pc --attack 40", "add Ghoul", "fight Pit ash vs ghoul")
    other = Gm(shutil.copy("a.scarbook", "b"))
    other("rest 1")
    with Opened(gm) as opened:
        opened.order("Ash", "Ghoul", player="Ash")
        opened.throw("Ash")
        gm("note So the attack has another number than when it was thrown.")
        first = opened.do("attack ash ghoul").json()["rolls"][0]
    gm("insert --yes 4 edit ghoul --defence 2")
    other("merge --yes a.scarbook")
    assert first["by_player"]
    assert [each.json("log --last 1")["rulings"][0]["rolls"][0] for each in (gm, other)] == [
        first
    ] * 2


def test_orders_are_no_rulings_and_outlive_a_restart(gm):
    gm("add Mara --pc", "add Thug --count 2", "fight Docks mara vs thug1-2")
    log = gm("export log")
    with Opened(gm) as opened:
        opened.order("thug1 thug2", "Mara", "legs")
        opened.order("thug2", "Mara", "head", modifier=-1, through=True)
    assert gm("export log") == log
    with Opened(gm) as opened:
        page = opened.page()
        assert "→ Mara's head, -1, through" in cards(page)["Thug 2"]
        order = opened.panel(f"order?who={opened.id('Thug 2')}")["html"]
        assert "A hit wounds 66.7%, kills 0%" in text_of(order)
        opened.tap(**button(page, "Round"))
        assert last_typed(gm) == "round thug1 mara legs, thug2 mara head minus 1 through"
        gm("undo", "kill thug2")
        opened.tap(**button(opened.page(), "Round"))
        assert last_typed(gm) == "round thug1 mara legs"


def test_a_gm_who_has_yet_to_rule_acts_in_the_fight_on_their_page(gm, opened):
    opened.order("Thug1", "Mara", "legs")
    opened.tap(gm="Ann", **button(docks(opened), "Round"))
    assert last_typed(gm) == "round thug1 mara legs"


def test_a_replaced_file_is_told_of_in_the_console(gm, opened):
    gm("backup earlier")
    opened.tap(line="rest 1")
    gm("restore --yes earlier")
    opened.page()
    assert "lacks the latest rulings" in words(opened.page())


def test_a_tap_is_stale_only_if_what_it_acts_on_has_changed(gm, opened):
    opened.order("Thug1", "Mara", "legs")
    round, undo = (button(docks(opened), label) for label in ("Round", "Undo"))
    gm("hit thug3 legs", "roll d6 --who mara", "hit thug2 arms --fight docks", "undo")
    opened.order("Jo", "Thug 3", "legs", player="Jo")
    assert "lines" in opened.tap(**round)
    for stale in (round, undo):
        answer = opened.tap(gm="Ann", **stale)
        assert answer["code"] == "stale"
        assert "Thug 1 hits Mara's legs" in answer["news"][-1]
    round = button(docks(opened), "Round")
    opened.order("Mara", "Thug 1", "head", player="Mara")
    assert opened.tap(**round)["news"] == ["The orders have changed."]


@pytest.mark.parametrize("drawn_again", [False, True])
@pytest.mark.parametrize("change", ["a wound", "an order"])
def test_a_tap_is_stale_whether_or_not_the_console_has_caught_up(gm, opened, change, drawn_again):
    opened.order("Thug1", "Mara", "legs")
    round = button(docks(opened), "Round")
    gm("hit mara arms") if change == "a wound" else opened.order("Thug1", "Mara", "head")
    if drawn_again:
        docks(opened)
    log = gm("export log")
    assert opened.tap(**round)["code"] == "stale"
    assert gm("export log") == log


@pytest.mark.parametrize(
    "tap",
    [
        {"die": {"ruling": 1, "nth": 0, "result": 1}},
        {"roster": {"source": "cast.csv", "data": "bmFtZQpFdmUK"}},
        {"link": {"gm": "Eve"}},
        {"verb": "kill", "fields": {"who": "jo"}},
        {"line": "undo"},
        *({"verb": verb} for verb in ("whatif", "keep", "discard", "rebuild")),
    ],
)
def test_a_player_can_do_nothing_of_the_gms(opened, tap):
    assert opened.tap("Mara", **tap)["code"] == "forbidden"


def test_a_player_acts_for_no_one_else_and_a_replaced_link_is_dead(opened):
    assert opened.order("Thug1", "Thug 2", "legs", player="Mara")["code"] == "forbidden"
    assert opened.order("Mara", "Thug 1", "legs", player="Mara", modifier=9)["code"] == "forbidden"
    assert (
        opened.verb("declare", {"who": "jo", "clear": True}, player="Mara")["code"] == "forbidden"
    )
    for panel in ("links", "log", "card", "share", "everyone", "ruling"):
        assert opened.panel(panel, "Mara")["code"] == "forbidden"
    old = opened.token("Mara")
    for path in ("/console/", "/console/backup", "/console/sheets"):
        assert opened.client.get(path, params={"token": old}).status_code == 403
    assert opened.client.get("/console/complete", headers=opened.bearer("Mara")).status_code == 403
    opened.tap(link={"seat": opened.id("Mara"), "replace": True})
    assert opened.client.get("/seat/", params={"token": old}).status_code == 403
    assert opened.page("Mara").status_code == 200


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_campaigns_that_differ_only_in_their_secrets_look_the_same_from_a_seat(system):
    def seen(name, number, aim):
        gm = Gm.new(f"{name}.scarbook", system)
        strength = f"--die d{number}" if system == "chopwood" else f"--attack {number}"
        gm("add Mara --pc", f"add {name} --alias Stranger {strength}", f"add {name}kin --hidden")
        gm(f"fight Docks mara vs {name} {name}kin", f"tag stranger {name}-curse --secret")
        gm(f"detail mara doom {name}", f"note --secret {name} lies.")
        with Opened(gm) as opened:
            opened.order(name, "Mara", aim if system == "chopwood" else None)
            opened.order("Mara", f"{name}kin")
            probes = dict.fromkeys(["who:c3.1", "order:c2.1", "undo"], "")

            def aim_at(id):
                return opened.verb("declare", {"who": "mara", "target": f"@{id}"}, player="Mara")

            return [
                opened.page("Mara").text.replace(opened.token("Mara"), ""),
                *(json.dumps(aim_at(id)).replace(id, "") for id in ("c3.1", "c9.1")),
                opened.throw("Mara", seen=probes),
                aim_at("c2.1"),
                opened.page("Mara").text.replace(opened.token("Mara"), ""),
                *(opened.panel(each, "Mara") for each in ("order?who=c2.1", "throw", "roll")),
            ]

    one, other = seen("Vex", 6, "legs"), seen("Orlo", 12, "head")
    assert one == other
    assert one[1] == one[2]
    assert "Stranger" in one[0]


def test_a_whatif_is_one_gms_until_it_is_kept(gm, opened):
    opened.verb("whatif")
    assert opened.tap(line="kill jo")["news"] == ["You are now in a what-if."]
    opened.tap(line="kill thug2", whatif=True)
    assert ["WHAT-IF" in opened.page(gm=name).text for name in (None, "Ann")] == [True, False]
    assert gm.who("thug2")["alive"]
    keep = {"verb": "keep", "whatif": True, "key": "the same key"}
    assert "Thug 2: alive -> dead" in " ".join(opened.tap(**keep)["lines"])
    assert opened.tap(**keep)["lines"][0] == "That has been done already."
    assert (gm.who("thug2")["alive"], gm.json("status")["ruling"]) == (False, 6)


def test_keeping_a_whatif_shows_a_value_that_was_changed_in_both(gm, opened):
    opened.verb("whatif")
    opened.tap(line="edit jo --die d8", whatif=True)
    gm("edit jo --die d12")
    preview = opened.verb("keep", whatif=True)["question"]
    assert "is in conflict." in preview
    assert "Keep the later change" in preview


@pytest.mark.parametrize(
    ("system", "line", "roll", "becomes"),
    [
        ("chopwood", "duel a head 4, b legs 1", 2, "duel a head 4 save 1, b legs 1"),
        ("chopwood", "round a b head 4 save 6", 2, "round a b head 4 save 6 instinct 1"),
        ("chopwood", "hit b head save 6", 0, "hit b head save 1"),
        ("chopwood", "roll 2d6+1 --who a", 1, "roll 2d6+1 _ 1 --who a"),
        ("underworld", "attack a b heads 1 0", 1, "attack a b heads 1 1"),
        ("underworld", "check a 1 --trait", 0, "check a 1 --trait --heads 1"),
        ("underworld", "initiative", 1, "initiative a, b 1"),
    ],
)
def test_any_die_can_be_changed_alone(system, line, roll, becomes):
    gm = Gm.new("c.scarbook", system)
    armour = "Helm: 1 in 6 for head (2 hits)" if system == "chopwood" else "Helm: 1 coin"
    gm("add A", "add B", f'wear b "{armour}"', "fight Pit a vs b", line)
    with Opened(gm) as opened:
        tap = {"die": {"ruling": 5, "nth": roll, "result": 1}}
        preview = opened.tap(**tap)["question"]
        assert "question" in opened.tap(**tap, confirmed="another")
        opened.tap(**tap, confirmed=re.search(r'"confirmed": "(\w+)"', preview)[1])
    ruling = gm.json("log --last 1")["rulings"][0]
    assert (ruling["typed"], ruling["rolls"][roll]["result"]) == (becomes, 1)


def test_a_way_on_is_a_button_that_works_and_a_player_gets_only_their_own(gm, opened):
    gm("kill thug2")
    refusal = opened.tap(line="hit thug2 legs")["html"]
    assert "`" not in refusal
    opened.tap(**json.loads(re.search("data-tap='([^']*)'[^>]*>Revive", refusal)[1]))
    assert gm.who("thug2")["alive"]
    gm("flee mara")
    assert "Join" in opened.order("Mara", "Thug 1", "legs")["html"]
    assert "<button" not in opened.order("Mara", "Thug 1", "legs", player="Mara")["html"]


def test_a_seat_follows_who_is_secret_in_its_own_details(gm):
    gm("add Mara --pc", "add Vex --alias Monk", "detail mara foe Vex --shown")
    with Opened(gm) as opened:
        read = []
        for line in ("reveal vex", "reveal vex"):
            gm(line)
            read += re.findall(r"foe:</b> (\w+)", opened.page("Mara").text)
    assert read == ["Monk", "Vex"]
