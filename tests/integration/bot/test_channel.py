"""The channel has each change once and in order, and one pinned message shows the fight."""

import pytest
import resvg_py

from scarbook.bot import board
from scarbook.bot.table import Table
from support.discord import Discord
from support.discord import server as server


def edits(server):
    path = f"/channels/{server.channel.id}/messages/"
    return sum(e.method == "PATCH" and e.path.startswith(path) for e in server.env.http_requests)


def test_it_begins_where_it_is_linked_and_leaves_secrets_out(gm, server):
    gm("note Open.", "note --secret Shut.", "note --to mara Hers.", "roll d6 --secret", "note End.")
    assert server.told[1:] == ["#5 Note: Open.", "#9 Note: End."]
    assert server.told[0].startswith("#4 The fight begins: Docks.")


def test_it_says_what_is_undone_redone_amended_and_struck(gm, server):
    for line in ("note One.", "undo", "redo", "amend --yes --reason Typo 5 note Two.", "undo"):
        gm(line)
        server.wait()
    gm("strike --yes 5")
    assert server.told[1:] == [
        "#5 Note: One.",
        "**#5 was undone.**",
        "**#5 was redone.**\n#5 Note: One.",
        "**#5 was amended.**\n#5 Note: Two.\nWhy: Typo",
        "**The correction of #5 was undone.**\n#5 Note: One.",
        "**#5 was struck.**",
    ]


def test_a_correction_names_the_later_rulings_that_it_changes(gm, server):
    hit = "duel mara arms 4 instinct 6, thug1 legs 1"
    gm(hit, hit, "strike --yes 5")
    assert server.told[-1] == "**#5 was struck.**\nThat also changes #6."


def test_what_was_ruled_while_it_was_down_is_told_when_it_is_back(gm, server):
    before = server.told
    server.stop()
    gm("note One.", "note A slip.", "undo", "note Two.")
    server.start()
    assert server.told == [*before, "#5 Note: One.", "**#6 was undone.**", "#7 Note: Two."]
    server.restart()
    assert len(server.told) == 4


def test_an_outage_of_discord_is_said_once_and_loses_nothing(gm, server):
    server.wait()
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=3)
    gm("note One.", "note Two.")
    assert server.told[1:] == ["#5 Note: One.", "#6 Note: Two."]
    assert "503" in server.warnings.pop()


@pytest.mark.parametrize("restarts", [False, True])
def test_a_stop_between_a_message_and_the_note_of_it_repeats_nothing(
    gm, server, monkeypatch, restarts
):
    server.wait()
    gm(f"note {'Long. ' * 600}", "note Short.")

    def fail(*_, **__):
        raise OSError("No space left")

    with monkeypatch.context() as patch:
        patch.setattr(Table, "note", fail)
        assert len(server.told) == 3
        if restarts:
            server.stop()
    if restarts:
        server.start()
    told = server.told[1:]
    assert ("".join(told).count("Long."), len(told), told[-1]) == (600, 3, "#6 Note: Short.")
    assert "No space" in server.warnings.pop()


def test_a_what_if_is_told_only_once_it_is_kept(server):
    server.owner.do("whatif", "note Imagined.")
    assert "WHAT-IF" in server.owner("turn").text
    assert "Post it in the channel" not in server.owner("recap").buttons
    assert len(server.told) == 1
    server.owner.do("keep")
    assert "Imagined." in server.told[1]


def test_another_channel_takes_over_from_the_moment_that_it_is_linked(gm, server):
    old, server.channel = server.channel, server.guild.create_text_channel("new")
    server.wait()
    server.owner("link channel")
    gm("note Moved.")
    assert server.told == ["#5 Note: Moved."]
    assert server.fight.pinned
    assert not any("Moved" in each.content for each in old.history())


def test_the_fight_is_one_pinned_message_whose_edits_are_gathered(gm, server):
    first, picture = server.fight, server.picture
    gm("declare mara thug1 arms 4", "hit thug1 legs instinct 6", "hit jo head instinct 6")
    assert (server.fight.id, server.fight.pinned, edits(server)) == (first.id, True, 1)
    assert "Mara → Thug 1's arms, thrown" in server.fight.content
    assert "Thug 1: legs crippled" in server.fight.content
    assert server.picture.startswith(b"\x89PNG") and server.picture != picture
    gm("note Nothing to draw.", "declare thug1 mara head")
    server.wait()
    assert edits(server) == 1
    gm("end")
    assert server.fight.content.startswith("**Test: between fights**")


def test_a_deleted_fight_is_posted_again(gm, server):
    server.env.backend.delete_message(server.channel.id, server.fight.id)
    gm("hit jo head instinct 6")
    assert server.fight.pinned and "Jo: head" in server.fight.content


def test_play_goes_on_without_the_right_to_pin(gm):
    gm("add Mara --pc")
    with Discord(gm, linked=False) as server:
        server.env.inject_error("PUT", "*pins*", status=403, code=50013, times=None)
        server.owner("link channel")
        gm("hit mara head instinct 6")
        assert not server.fight.pinned
        assert (len(server.told), "Mara: head" in server.fight.content) == (1, True)


def test_names_are_drawn_on_a_machine_with_no_fonts(gm, monkeypatch):
    draw = resvg_py.svg_to_bytes
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", lambda *a, **k: draw(*a, **k, skip_system_fonts=True)
    )
    gm("add Mara --pc")
    with gm.open() as campaign:
        svg = campaign.as_onlooker().query(board.sight).svg
    assert board.png(svg) != board.png(svg.replace(">Mara<", ">Мара<"))


def test_a_recap_is_posted_once_and_only_as_it_was_shown(gm, server):
    recap = server.owner("recap")
    gm("note Since.")
    changed = recap.press("Post it in the channel")
    assert changed.text.startswith("The story has changed.") and "Since." in changed.text
    assert len(server.told) == 2
    server.press_twice(server.owner, changed, "Post it in the channel")
    assert server.told[2:] == changed.texts[1:]
    assert "Post it in the channel" not in server.owner.do("recap --secrets").buttons
