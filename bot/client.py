"""The connection to Discord. It answers at once that it has heard, and then works off the loop."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import Interaction, InteractionType, app_commands
from discord.ext import tasks

from scarbook.app import Campaign, Refusal
from scarbook.bot import delivery
from scarbook.bot.answers import Asking
from scarbook.bot.channel import Herald
from scarbook.bot.commands import Choices, commands
from scarbook.bot.linking import WANTED, caller_of, link_commands
from scarbook.bot.presses import pressed, refused
from scarbook.bot.replies import Action, Press, Reply
from scarbook.bot.table import Table

_SECONDS_BETWEEN_LOOKS = 1
_SECONDS_BETWEEN_EDITS = 4
"""Discord limits how often a message is edited."""
_DISCORDS_FAULTS = discord.HTTPException, aiohttp.ClientError, OSError
_FAILED = "Scarbook itself has failed. See the channel, or /do log, before you try again."

_log = logging.getLogger(__name__)


class _Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: Interaction["Bot"]) -> bool:
        return self.client.serves(interaction)


class Bot(discord.Client):
    """`warn` is given whatever goes wrong. `ready` is given the link that invites it."""

    def __init__(
        self,
        campaign: Campaign,
        guild: int | None,
        warn: Callable[[str], object],
        ready: Callable[[str], object],
    ) -> None:
        intents, no_one = discord.Intents(guilds=True), discord.AllowedMentions.none()
        super().__init__(intents=intents, allowed_mentions=no_one)
        self._campaign, self._warn, self._say_ready = campaign, warn, ready
        self._guild = discord.Object(guild) if guild else None
        self._troubles: dict[object, str] = {}
        self._loops: list[tasks.Loop[Any]] = []
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        self.tree.add_command(link_commands(self), guild=self._guild)
        for command in commands(self, campaign.catalogue()):
            self.tree.add_command(command, guild=self._guild)

    def play(self, token: str) -> None:
        """Until it is interrupted."""
        try:
            self.run(token, log_handler=None)
        except discord.LoginFailure:
            advice = "Reset it on the Bot page of Discord's developer portal, and use the new one."
            raise Refusal("Discord does not know that token.", advice=advice) from None
        except (discord.HTTPException, discord.ConnectionClosed, aiohttp.ClientError) as error:
            raise Refusal(f"Discord can't be reached ({error}).", code="unavailable") from None

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        """A signal ends it between the loop's steps, and never inside some task."""
        leave, loop = signal.getsignal(signal.SIGTERM), asyncio.get_running_loop()
        if callable(leave):
            signal.signal(signal.SIGTERM, lambda *given: loop.call_soon_threadsafe(leave, *given))
        try:
            # Python 3.11's `wait_for` can swallow a cancellation, such as Ctrl-C's.
            await asyncio.shield(super().start(token, reconnect=reconnect))
        finally:
            signal.signal(signal.SIGTERM, leave)

    async def setup_hook(self) -> None:
        made = self.application
        assert made
        owner = (made.team and made.team.owner_id) or made.owner.id
        invitation = discord.utils.oauth_url(made.id, permissions=WANTED)
        self._table = Table(self._campaign, made.id, owner)
        self._herald = await asyncio.to_thread(Herald, self, self._table)
        try:
            await self.tree.sync(guild=self._guild)
        except discord.Forbidden:
            advice = f"Check the id, or invite it there first: {invitation}"
            raise Refusal("The bot is not on that server.", advice=advice) from None
        self._repeat(self._herald.tell_changes, _SECONDS_BETWEEN_LOOKS)
        self._repeat(self._herald.show_the_fight, _SECONDS_BETWEEN_EDITS)
        self._say_ready(invitation)

    def _repeat(self, job: Callable[[], Awaitable[None]], seconds: float) -> None:
        """Whatever stops it is said once, and it goes on where it was."""

        async def attempt() -> None:
            try:
                await job()
                self._troubles.pop(job, None)
            except Exception as error:
                trouble = f"The channel can't be kept up to date ({error}). Trying again."
                if trouble not in self._troubles.values():
                    self._warn(trouble)
                self._troubles[job] = trouble

        self._loops.append(tasks.loop(seconds=seconds)(attempt))
        self._loops[-1].start()

    async def close(self) -> None:
        for each in self._loops:
            each.cancel()
        if self._loops:
            self._table.close()
        await super().close()

    def serves(self, interaction: Interaction) -> bool:
        """Another server's are left to whichever campaign has that one."""
        return not self._guild or interaction.guild_id == self._guild.id

    async def on_interaction(self, interaction: Interaction) -> None:
        is_press = interaction.type in (InteractionType.component, InteractionType.modal_submit)
        if not (is_press and self.serves(interaction)):
            return
        data: Any = interaction.data
        press, values = Press.of(data["custom_id"]), delivery.values_in(interaction)
        if press.action is Action.THROW and not values:
            await interaction.response.send_modal(delivery.asking_for_a_die(press))
            return
        line = delivery.line_in(interaction.message)
        await self.answer(interaction, lambda asking: pressed(asking, press, values, line))

    async def answer(self, interaction: Interaction, work: Callable[[Asking], Reply]) -> None:
        """A private message's own controls change it. Anything else gets a new one."""
        message = interaction.message
        try:
            is_new = not (message and message.flags.ephemeral)
            await interaction.response.defer(ephemeral=True, thinking=is_new)
            reply = await asyncio.to_thread(self._worked_out, interaction, work)
            await delivery.deliver(interaction, await self._posted(interaction, reply))
        except _DISCORDS_FAULTS as error:
            self._warn(f"An answer did not get through ({error}).")

    def _worked_out(self, interaction: Interaction, work: Callable[[Asking], Reply]) -> Reply:
        hands = None
        try:
            hands = self._table.hands(caller_of(interaction))
            return work(Asking(self._table, hands, f"discord {interaction.id}"))
        except Refusal as refusal:
            if refusal.is_about_storage and (not hands or hands.sitting.actor.is_player):
                self._warn(str(refusal))  # It says where the campaign is kept.
                return Reply.of(["The campaign can't be reached just now."])
            return Reply.of(refused(refusal))
        except Exception:
            _log.exception(_FAILED)
            return Reply.of([_FAILED])

    async def _posted(self, interaction: Interaction, reply: Reply) -> Reply:
        if not (reply.for_the_channel and interaction.message):
            return reply
        try:
            await self._herald.post(reply.for_the_channel, since=interaction.message.id)
        except (*_DISCORDS_FAULTS, Refusal) as error:
            return Reply.of([f"It could not all be posted ({error})."])
        return reply

    async def suggest(
        self, interaction: Interaction, work: Callable[[Campaign], dict[str, str]]
    ) -> Choices:
        with suppress(Refusal):
            caller = caller_of(interaction)
            found = await asyncio.to_thread(lambda: work(self._table.hands(caller)))
            return [app_commands.Choice(name=found[each], value=each) for each in found]
        return []
