"""An evening on Discord, with its menus and buttons, leaves the log that typing it does."""

import pytest

from scarbook.cli import do
from support.console import Opened
from support.discord import Discord
from support.games import KINDS, terminal_catalogue
from support.gm import Gm

OPENING = "session start --date 2026-01-01", "add Mara --pc", "add Jo --pc", "add Thug --count 2"


def chopwood(server, gm, mara, jo):
    aimed = mara.press(server.fight, "Your turn").choose("Attack", "Thug 1")
    aimed.choose("Choose the aim", "arms").press("Roll")
    jo("declare", target="thug2", aim="legs")
    jo("turn").throw(1).throw(3, "Correct my throw")
    turn = gm("turn").choose("Give an order", "Thug 1", "Thug 2").choose("Attack", "Jo")
    assert "Jo → Thug 2's legs (3), changed from 1" in turn.text
    turn.choose("Choose the aim", "torso").press("Round")
    gm("turn").press("Duel: Jo → Thug 2").press("Undo #7")
    again = "round mara thug1 legs 4, jo thug2 legs 3"
    gm("amend", ruling="6", command=again, reason="Misheard").press("Store it")
    return [
        ("Mara", "declare mara thug1 arms --roll"),
        ("Jo", "declare jo thug2 legs 3"),
        *("declare thug1-2 jo torso", "round --orders", "duel jo --orders", "undo"),
        f"amend --yes --reason Misheard 6 {again}",
    ]


def underworld(server, gm, mara, jo):
    gm("turn").press("Initiative").press("Next turn")
    mara("turn").choose("Attack", "Thug 2").throw(1)
    gm("turn").press("Attack: Mara → Thug 2")
    gm.do("end", "fight Duel jo vs thug1 --abstract", "goal thug1 capture")
    jo.do("goal jo kill")
    gm("turn").press("Allow: Jo asks for the goal “kill”.").press("Throw")
    return [
        *("initiative", "next", ("Mara", "declare mara thug2 heads 1"), "attack mara --orders"),
        *("end", "fight Duel jo vs thug1 --abstract", "goal thug1 capture"),
        *(("Jo", "goal jo kill"), "allow", "throw"),
    ]


def fifth(server, gm, mara, jo):
    gm("turn").press("Initiative").press("Next turn")
    gm.do("damage mara 12 by thug1")
    mara("turn").press("Death save")
    gm("strike", ruling="7").press("Store it")
    return [
        *("initiative", "next", "damage mara 12 by thug1", ("Mara", "death-save mara")),
        "strike --yes 7",
    ]


def record(gm):
    def timeless(value):
        if isinstance(value, dict):
            return {k: timeless(v) for k, v in value.items() if k not in ("made_at", "at", "hash")}
        return list(map(timeless, value)) if isinstance(value, list) else value

    return [timeless(gm.json(line)) for line in ("log", "audit", "status --all")]


@pytest.mark.parametrize(
    ("system", "fight"), [("chopwood", chopwood), ("underworld", underworld), ("5e", fifth)]
)
def test_it_leaves_the_same_log_as_the_typed_one(system, fight):
    online, typed = (Gm.new(f"{name}.scarbook", system) for name in ("online", "typed"))
    with Discord(online) as server:
        gm = server.owner
        gm.do(*OPENING)
        mara, jo = server.player("Mara"), server.player("Jo")
        gm("fight", name="Docks", who="party vs thug1-2")
        lines = fight(server, gm, mara, jo)
        jo("roll", dice="2d6")
        gm("note", text="The ferry sinks.")
        gm("end")
        recap = gm("recap")
        recap.press("Post it in the channel")
        assert server.told[-len(recap.messages) :] == recap.texts

    closing = ("Jo", "roll 2d6"), 'note "The ferry sinks."', "end"
    with typed.open() as campaign:
        for each in (*OPENING, "fight Docks party vs thug1-2", *lines, *closing):
            player, line = each if isinstance(each, tuple) else (None, each)
            do(campaign.acting_as(player=player) if player else campaign, line)
    assert record(online) == record(typed)


def test_it_runs_beside_the_console(location):
    gm = Gm.new(location)
    gm("add Mara --pc", "add Thug", "fight Docks mara vs thug")
    with Opened(gm) as opened, Discord(gm) as server:
        mara = server.player("Mara")
        mara("declare", target="thug", aim="arms")
        opened.order("thug", "mara", "legs")
        asked = opened.tap(line="duel mara --orders", by_hand="players")
        assert "asked of their phone" in asked["question"]
        turn = mara("turn")
        assert "Mara's Fight Die: yours to throw." in turn.text
        turn.throw(4)
        opened.tap(line="duel mara --orders", by_hand="players")
        server.owner("note", text="From Discord.")
        assert "From Discord." in opened.page().text
        assert server.told[0].startswith("#4 Mara rolls 4")
        server.restart()
        assert "Mara (PC)" in mara("status").text
        assert server.told[1:] == ["#5 Note: From Discord."]


def test_the_guides_first_duel(gm):
    with Discord(gm) as server:
        server.owner.do("add Mara --pc", "add Thug")
        sam = server.player("Mara")
        server.owner("fight", name="Docks", who="mara vs thug")
        aiming = sam.press(server.fight, "Your turn").choose("Attack", "Thug")
        aiming.choose("Choose the aim", "arms").press("Roll")
        turn = server.owner.press(server.fight, "Your turn").choose("Give an order", "Thug")
        turn = turn.choose("Attack", "Mara").choose("Choose the aim", "legs")
        turn.press("Duel: Mara → Thug")
        assert server.told[-1].startswith("#4 Mara rolls 3, Thug rolls ?.")
        server.owner.do("fix 4 mara 1").press("Store it")
        assert server.told[-1].startswith("**#4 was amended.**\n#4 Thug rolls ?, Mara rolls 1.")


@pytest.mark.slow
@pytest.mark.parametrize("system", KINDS)
def test_every_commands_example_gets_an_answer(system):
    gm = Gm.new("c.scarbook", system)
    gm("add Mara --pc", "add Ash --pc", "add Thug --count 3", "fight Docks party vs thug1-3")
    with Discord(gm) as server:
        for user in (server.user("visitor"), server.player("Mara"), server.owner):
            for verb in terminal_catalogue(system).verbs.values():
                assert user.do(verb.example.partition(" --out")[0]).text, verb.name
        assert server.told
