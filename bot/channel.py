"""The campaign's channel: each change once and in order, and the pinned fight.

All of it is read as an onlooker, from the log. So it is the same wherever a ruling was made.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

import discord

from scarbook.app import Change
from scarbook.app.chat import Channel
from scarbook.app.reading.watching import Watcher
from scarbook.bot import board, news
from scarbook.bot.delivery import view_of
from scarbook.bot.replies import YOUR_TURN
from scarbook.bot.table import Table
from scarbook.documents.text.chat import told


class Herald:
    def __init__(self, client: discord.Client, table: Table) -> None:
        self._client, self._table = client, table
        self._public = table.campaign.as_onlooker()
        self._watcher = Watcher(table.campaign.sitting.real, orders=True)
        self._speaking = asyncio.Lock()
        self._told: object = None
        """The head when the channel was last up to date. None while that is in doubt."""
        self._drawn: object = None
        self._shown: tuple[int, board.Sight] | None = None

    def _head(self) -> object:
        return self._table.channels_linked, self._watcher.head()

    async def tell_changes(self) -> None:
        async with self._speaking:
            await self._tell_changes()

    async def _tell_changes(self) -> None:
        if (head := await asyncio.to_thread(self._head)) == self._told:
            return
        in_doubt, self._told = self._told is None, None
        while channel := await self._channel():
            changes = await asyncio.to_thread(self._public.changes, after=channel.cursor)
            if not changes:
                break
            there = await self._posted(channel, channel.last_message) if in_doubt else []
            for change in changes:
                acts = change.action == "ruling" and bool(change.ruling and change.ruling.acts)
                last = await self._post(
                    channel, await self._told_of(change), there, with_button=acts
                )
                progress = {"cursor": change.cursor, "last_message": last}
                await asyncio.to_thread(self._table.note, channel.id, **progress)
        self._told = head

    async def post(self, messages: Sequence[str], since: int) -> None:
        """They follow what is due. Any that is there already, `since` a message, is left out."""
        async with self._speaking:
            await self._tell_changes()
            if channel := await self._channel():
                await self._post(channel, messages, await self._posted(channel, since))

    async def _told_of(self, change: Change) -> list[str]:
        return await asyncio.to_thread(self._public.query, lambda r: told(news.lines(r, change)))

    async def _channel(self) -> Channel | None:
        return await asyncio.to_thread(lambda: self._table.chat.channel)

    async def _posted(self, channel: Channel, since: int) -> list[discord.Message]:
        """A stop or a lost answer may have come between a message and the note of it."""
        with suppress(discord.Forbidden):
            place, me = self._client.get_partial_messageable(channel.id), self._client.user
            history = place.history(after=discord.Object(since), limit=None)
            return [each async for each in history if each.author == me]
        return []

    async def _post(
        self,
        channel: Channel,
        messages: Sequence[str],
        there: list[discord.Message],
        with_button: bool = False,
    ) -> int:
        """Gives the last one's id. Each that is `there` already counts once."""
        place, last = self._client.get_partial_messageable(channel.id), channel.last_message
        for number, text in enumerate(messages, 1):
            if message := next((each for each in there if each.content == text), None):
                there.remove(message)
            else:
                view = view_of([YOUR_TURN] * (with_button and number == len(messages)))
                message = await place.send(text, view=view, suppress_embeds=True)
            last = message.id
        return last

    async def show_the_fight(self) -> None:
        if (head := await asyncio.to_thread(self._head)) == self._drawn:
            return
        if channel := await self._channel():
            sight = await asyncio.to_thread(self._public.query, board.sight)
            if (channel.id, sight) != self._shown:
                await self._show(channel, sight)
                self._shown = channel.id, sight
        self._drawn = head

    async def _show(self, channel: Channel, sight: board.Sight) -> None:
        place, view = self._client.get_partial_messageable(channel.id), view_of([YOUR_TURN])
        picture = await asyncio.to_thread(board.png, sight.svg) if sight.svg else None

        def files() -> list[discord.File]:
            return [discord.File(BytesIO(picture), "fight.png")] if picture else []

        if channel.board:
            with suppress(discord.NotFound):  # Someone has deleted it.
                pinned = place.get_partial_message(channel.board)
                await pinned.edit(content=sight.text, attachments=files(), view=view)
                return
        message = await place.send(sight.text, files=files(), view=view, suppress_embeds=True)
        await asyncio.to_thread(self._table.note, channel.id, board=message.id)
        with suppress(discord.HTTPException):  # It may not pin, or the channel has its fill.
            await message.pin()
