"""One campaign as the bot serves it: who each user is, and the campaign in their hands."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import NamedTuple

from scarbook.app import Campaign, Reader, Refusal
from scarbook.app.actors import Actor
from scarbook.app.chat import ChangeChat, Channel, Chat, Member, chat_of, only_one_running
from scarbook.domain.text.limits import clean_name
from scarbook.domain.text.matching import key_of

HOW_TO_LINK = "No channel is linked yet. A GM does that with /link channel."


class Caller(NamedTuple):
    user: int
    channel: int | None


class Table:
    def __init__(self, campaign: Campaign, bot: int, owner: int) -> None:
        """Whoever owns the bot's application is the GM who runs it, until they are linked."""
        self.campaign, self._bot, self._owner = campaign, bot, owner
        self._gms: dict[str, Campaign] = {}
        self._lock = threading.Lock()
        self.channels_linked = 0
        self._open = ExitStack()
        self._open.enter_context(only_one_running(campaign.sitting.real, bot))

    @property
    def chat(self) -> Chat:
        return self.campaign.query(lambda reader: chat_of(reader, self._bot))

    def hands(self, caller: Caller) -> Campaign:
        """Someone who is not linked is an onlooker, and only in the campaign's channel."""
        chat = self.chat
        member = chat.member(caller.user)
        if member and member.character:
            with suppress(Refusal):  # An undo may have taken the character away.
                return self.campaign.acting_as(player=f"@{member.character}")
        elif member or caller.user == self._owner:
            return self._gm(member.gm if member and member.gm else self.campaign.gm)
        if not chat.channel:
            raise Refusal(HOW_TO_LINK, code="forbidden")
        if not member and caller.channel != chat.channel.id:
            raise Refusal("This is not the campaign's channel.", code="forbidden")
        return self.campaign.as_onlooker()

    def _gm(self, name: str) -> Campaign:
        """It is kept, since their what-if lasts as long as it does."""
        with self._lock:
            if key_of(name) not in self._gms:
                self._gms[key_of(name)] = self._open.enter_context(self.campaign.acting_as(gm=name))
            return self._gms[key_of(name)]

    def note_whatif(self, gm: str, is_in_one: bool) -> None:
        """So that a GM whom a restart has taken out of one makes no real ruling unawares."""

        def noted(chat: Chat, _: Reader) -> Chat:
            others = [each for each in chat.imagining if each != gm]
            return chat.but(imagining=(*others, *[gm] * is_in_one))

        self._change(self.campaign, noted)

    def linking(self, caller: Caller) -> Campaign:
        """The owner can always link, and so can't be shut out."""
        return self.campaign if caller.user == self._owner else self.hands(caller)

    def link_channel(self, by: Caller, channel: int, now: int) -> None:
        """It is told what happens from `now` on, which is a message's id."""

        def linked(chat: Chat, reader: Reader) -> Chat:
            if chat.channel and chat.channel.id == channel:
                return chat
            return chat.but(channel=Channel(id=channel, cursor=reader.cursor, last_message=now))

        self._change(self.linking(by), linked)
        self.channels_linked += 1

    def link_player(self, by: Caller, user: int, character: str) -> None:
        def linked(chat: Chat, reader: Reader) -> Chat:
            player = Actor.playing(reader.finder.combatant(character))
            return chat.with_member(Member(user=user, character=player.character))

        self._change(self.linking(by), linked)

    def link_gm(self, by: Caller, user: int, name: str) -> None:
        member = Member(user=user, gm=clean_name(name))
        self._change(self.linking(by), lambda chat, _: chat.with_member(member))

    def unlink(self, by: Caller, user: int) -> None:
        self._change(self.linking(by), lambda chat, _: chat.without(user))

    def links(self, by: Caller) -> tuple[Channel | None, dict[int, str]]:
        """The channel, and what each user is."""
        self.linking(by).sitting.actor.check_is_gm()

        def role(reader: Reader, member: Member) -> str:
            with suppress(Refusal):
                if member.character:
                    return f"plays {reader.finder.combatant(f'@{member.character}').name}"
            return f"is the GM {member.gm}" if member.gm else "has lost their character"

        chat = self.chat
        roles = self.campaign.query(lambda r: {e.user: role(r, e) for e in chat.members})
        return chat.channel, {self._owner: f"is the GM {self.campaign.gm}"} | roles

    def note(self, channel: int, **progress: int) -> None:
        """Nothing, if another channel has been linked meanwhile."""

        def noted(chat: Chat, _: Reader) -> Chat:
            if chat.channel and chat.channel.id == channel:
                return chat.but(channel=chat.channel.but(**progress))
            return chat

        self._change(self.campaign, noted)

    def _change(self, hands: Campaign, change: Callable[[Chat, Reader], Chat]) -> None:
        hands.run(ChangeChat(self._bot, change))

    def close(self) -> None:
        self._open.close()
