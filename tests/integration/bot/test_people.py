"""Who may do what."""

from pathlib import Path

import discord
import pytest

from scarbook.app import Refusal
from scarbook.cli import do
from support.discord import Discord
from support.discord import server as server
from support.games import terminal_catalogue


def test_no_one_but_the_bots_owner_begins_as_a_gm(gm):
    gm("add Mara --pc")
    with Discord(gm, linked=False) as server:
        powers = server.guild.create_role("Admin", permissions=discord.Permissions.all())
        admin = server.user("admin", roles=[powers])
        assert "No channel is linked" in admin("link channel").text
        assert "No channel is linked" in admin("status").text
        assert "No channel is linked" in server.owner("note", text="Early.").text
        server.owner("link channel")
        for refused in (admin("link gm", user=admin.actor), admin("link list")):
            assert "Mara" not in refused.text and "<@" not in refused.text
        assert "Only a GM" in admin.do("audit").text


def test_an_onlooker_only_reads_and_only_in_the_channel(gm, server):
    visitor, elsewhere = server.user("visitor"), server.guild.create_text_channel("other")
    assert "Thug 1" in visitor("status").text
    assert "You can only read" in visitor("roll", dice="d6").text
    assert "not the campaign's channel" in visitor("status", channel=elsewhere).text
    assert "Mara (PC)" in server.player("Mara")("status", channel=elsewhere).text


def test_no_command_changes_anything_in_an_onlookers_hands(gm):
    gm("add Mara --pc", "add Thug --count 3", "fight Docks mara vs thug1-3")
    before, done = gm.head(), set()
    with gm.open() as campaign:
        onlooker = campaign.as_onlooker()
        for name, verb in terminal_catalogue("chopwood").verbs.items():
            try:
                do(onlooker, verb.example)
                done.add(name)
            except Refusal:
                continue
        with pytest.raises(Refusal):
            onlooker.acting_as(gm="GM")
    assert {"status", "log", "orders"} & done and not {"roll", "declare", "audit"} & done
    assert (gm.head(), gm.json("orders")["orders"]) == (before, [])


def test_a_player_acts_only_for_their_own_character(gm, server):
    mara, before = server.player("Mara"), gm.head()
    assert "own character alone" in mara("declare", who="jo", target="thug1").text
    for refused in (mara("undo"), mara("strike", ruling="4"), mara("link channel")):
        assert "Only a GM" in refused.text
    assert gm.head() == before


def test_controls_that_were_given_to_a_gm_stop_working_with_their_link(gm, server):
    ann = server.user("ann")
    server.owner("link gm", user=ann.actor)
    ann("note", text="Hers.")
    assert gm.json("log")["rulings"][-1]["gm"] == "ann"
    turn, preview, recap, before = ann("turn"), ann("strike", ruling="5"), ann("recap"), gm.head()
    server.owner("link remove", user=ann.actor)
    turn.press("Undo #5"), preview.press("Store it"), recap.press("Post it in the channel")
    assert (gm.head(), len(server.told)) == (before, 2)


def test_the_owner_can_play_and_can_still_link(server):
    server.owner("link player", user=server.owner.actor, character="mara")
    assert "Only a GM" in server.owner.do("audit").text
    server.owner("link remove", user=server.owner.actor)
    assert "Thug" in server.owner.do("audit").text


def test_only_a_player_character_can_be_linked(server):
    said = server.owner("link player", user=server.user("bo").actor, character="thug1").text
    assert "no player character" in said and '/do edit "Thug 1" --pc' in said
    assert list(server.owner.suggested("link player", "character")) == ["mara", "jo"]


def test_a_player_whose_character_is_undone_can_still_read(gm, server):
    gm("add Vic --pc")
    vic = server.player("Vic")
    gm("undo")
    assert "You can only read" in vic("roll", dice="d6").text
    assert "has lost their character" in server.owner("link list").text


@pytest.mark.parametrize("line", ["export log --out stolen", "backup stolen", "bot", "open"])
def test_not_even_a_gm_reaches_the_machines_files(server, line):
    assert "Type it there" in server.owner.do(line).text
    assert not Path("stolen").exists()


def test_a_channel_in_which_the_bot_cant_post_is_refused_by_name(server):
    mute = discord.PermissionOverwrite(send_messages=False, attach_files=False)
    quiet = server.guild.create_text_channel("quiet", overwrites={server.guild.default_role: mute})
    said = server.owner("link channel", channel=quiet).text
    assert "Send Messages and Attach Files" in said
    assert f"<#{server.channel.id}>" in server.owner("link list").text


def test_with_one_guild_its_commands_are_only_there(gm):
    with Discord(gm, guild=True) as server:
        other = server.env.create_guild("Other")
        stranger = other.add_member(server.env.create_user("stranger"))
        assert not stranger.available_commands(other.create_text_channel("general"))
        assert "turn" in server.owner.actor.available_commands(server.channel)


def test_a_lost_campaign_does_not_tell_players_where_it_was_kept(gm, server):
    mara = server.player("Mara")
    Path(gm.location).rename("elsewhere")
    assert mara("status").text == "The campaign can't be reached just now."
    assert "test.scarbook" in server.warnings.pop()
    Path("elsewhere").rename(gm.location)
    assert "Mara (PC)" in mara("status").text


def test_a_gm_is_cautioned_of_a_secret_name_in_private(gm, server):
    gm("add Zarquon --alias Rider --met")
    said = server.owner("note", text="Zarquon is near.").text
    assert "players will read: Rider is near." in said
    assert server.told[-1] == "#6 Note: Rider is near."
