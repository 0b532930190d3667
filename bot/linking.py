"""`/link`: which channel is the campaign's, and who each user is."""

from collections.abc import Callable

import discord
from discord import Interaction, app_commands

from scarbook.app import Campaign, Refusal
from scarbook.bot.answers import Asking
from scarbook.bot.commands import Choices, Host
from scarbook.bot.replies import Reply
from scarbook.bot.suggestions import for_a_character
from scarbook.bot.table import HOW_TO_LINK, Caller, Table
from scarbook.documents.discord import Discord
from scarbook.documents.text.chat import packed
from scarbook.domain.text.english import listed

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
WANTED = NEEDED | discord.Permissions(pin_messages=True, send_messages_in_threads=True)


def caller_of(interaction: Interaction) -> Caller:
    return Caller(interaction.user.id, interaction.channel_id)


def link_commands(host: Host) -> app_commands.Group:
    group = app_commands.Group(name="link", description="GM: the channel, and who is who.")

    async def link(interaction: Interaction, change: Callable[[Table, Caller], object]) -> None:
        def work(asking: Asking) -> Reply:
            change(asking.table, caller := caller_of(interaction))
            return _listing(asking.table, caller)

        await host.answer(interaction, work)

    @group.command(description="Have the campaign told in this channel, from now on.")
    async def channel(interaction: Interaction) -> None:
        def change(table: Table, caller: Caller) -> None:
            _check_may_speak(interaction)
            table.link_channel(caller, interaction.channel_id or 0, interaction.id)

        await link(interaction, change)

    @group.command(description="Let someone play a character.")
    @app_commands.describe(user="The player.", character="A player character.")
    async def player(interaction: Interaction, user: discord.User, character: str) -> None:
        await link(interaction, lambda table, by: table.link_player(by, user.id, character))

    @player.autocomplete("character")
    async def characters(interaction: Interaction, typed: str) -> Choices:
        def work(hands: Campaign) -> dict[str, str]:
            return for_a_character(hands, typed)

        return await host.suggest(interaction, work)

    @group.command(description="Make someone a GM, who sees every secret.")
    @app_commands.describe(user="The new GM.", name="What the log calls them.")
    async def gm(interaction: Interaction, user: discord.User, name: str | None = None) -> None:
        called = name or user.display_name
        await link(interaction, lambda table, by: table.link_gm(by, user.id, called))

    @group.command(description="Take away someone's character, or their place as a GM.")
    @app_commands.describe(user="Whose.")
    async def remove(interaction: Interaction, user: discord.User) -> None:
        await link(interaction, lambda table, by: table.unlink(by, user.id))

    @group.command(name="list", description="Show the channel, and who is who.")
    async def show(interaction: Interaction) -> None:
        await link(interaction, lambda table, by: None)

    return group


def _check_may_speak(interaction: Interaction) -> None:
    in_a_thread = isinstance(interaction.channel, discord.Thread)
    needed = NEEDED | discord.Permissions(send_messages_in_threads=in_a_thread)
    if lacking := [name for name, is_set in needed & ~interaction.app_permissions if is_set]:
        # discord.py has View Channel under its old name.
        names = (e.replace("read_messages", "view_channel").replace("_", " ") for e in lacking)
        raise Refusal(f"The bot lacks these permissions here: {listed(map(str.title, names))}.")


def _listing(table: Table, by: Caller) -> Reply:
    """Discord shows these ids as names. They ping no one."""
    channel, roles = table.links(by)
    where = f"The campaign is told in <#{channel.id}>." if channel else HOW_TO_LINK
    people = (f"<@{user}> {Discord().text(role)}." for user, role in roles.items())
    return Reply.of_messages(packed([where, *people]))
