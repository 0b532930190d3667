"""The bot plays every game, with no code of the game's own."""

import re
from random import Random

import pytest

from support.discord import Discord
from support.gm import Gm


def test_a_wound_is_told_drawn_and_corrected(play, game):
    with Discord(Gm(play.campaign.location)) as server:
        mara, unhurt = server.player("Mara"), server.picture
        server.owner.do(game.wound.format("mara", "thug"))
        (told,) = server.told
        assert told.startswith("#4 ") and "Thug" in told
        assert "Alley" in mara.press(server.fight, "Your turn").text
        assert "Undo #4" in server.owner("turn").buttons

        server.owner.do(f"fix 4 {game.fix}").press("Store it")
        assert server.told[1].startswith("**#4 was amended.**")
        assert not play.wounds("thug")
        server.owner.do(game.wound.format("thug", "mara"))
        assert server.picture != unhurt


@pytest.mark.slow
def test_any_control_old_or_new_can_be_pressed_and_the_channel_keeps_up(play, game):
    play("add Jo --pc", "add Rat --count 2", "end", "fight Yard party vs thug rat1-2")
    chance = Random(1)
    with Discord(Gm(play.campaign.location)) as server:
        with play.campaign.read() as reader:
            start = reader.cursor
        people = [server.owner, server.owner, server.player("Mara"), server.player("Jo")]
        shown = [each("turn") for each in people]
        for _ in range(80):
            n = chance.randrange(len(shown))
            shown[n] = shown[n].at_random(chance) if shown[n].controls else people[n]("turn")
            if chance.random() < 0.1:
                server.owner.do(game.wound.format("thug", chance.choice(["mara", "jo"])))
            if chance.random() < 0.05:
                server.restart()
        numbers = [re.search(r"#(\d+)", each)[1] for each in server.told]
    made = play.campaign.changes(after=start)
    stand = {str(each["ruling"]) for each in play.json("log --players")["rulings"]}
    assert len(made) > 3
    assert [e for e in numbers if e in stand] == [
        str(each.number) for each in made if str(each.number) in stand
    ]
