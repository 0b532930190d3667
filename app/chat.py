"""Who is who on a chat service, and how far its channel has been told.

It waits beside the log, so it lasts as long as the campaign's file or database does.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Self

import platformdirs

from scarbook.app.reading.reader import Reader
from scarbook.app.request import Request, Work
from scarbook.app.storage.automatic_backups import short_name
from scarbook.app.storage.open import Storage
from scarbook.app.storage.trays import Tray
from scarbook.domain.decider.messages import Model
from scarbook.domain.errors import Refusal
from scarbook.store.sqlite.private_copy import claim


class Member(Model):
    """One of the service's users: a GM by name, or else a character's player."""

    user: int
    gm: str | None = None
    character: str | None = None


class Channel(Model):
    id: int
    cursor: int
    """That of the last change that it has been told."""
    last_message: int
    """Any that the bot has posted after this one is not yet accounted for."""
    board: int | None = None
    """The message that shows the fight."""


class Chat(Model):
    bot: int
    """Each bot has its own, so a copy of the campaign gives no one a right on another's."""
    channel: Channel | None = None
    members: tuple[Member, ...] = ()
    imagining: tuple[str, ...] = ()
    """The GMs who were last in a what-if."""

    def member(self, user: int) -> Member | None:
        return next((each for each in self.members if each.user == user), None)

    def without(self, user: int) -> Self:
        return self.but(members=tuple(each for each in self.members if each.user != user))

    def with_member(self, member: Member) -> Self:
        return self.but(members=(*self.without(member.user).members, member))


_CHATS = Tray("chats", Chat, is_shown=False)


def chat_of(reader: Reader, bot: int) -> Chat:
    reader.actor.check_is_gm()
    return next((e for e in _CHATS.read(reader.transaction) if e.bot == bot), Chat(bot=bot))


class ChangeChat(Request[Chat]):
    effect = "change"
    is_real = True

    bot: int
    change: Callable[[Chat, Reader], Chat]

    def handle(self, work: Work) -> Chat:
        reader = work.reader()
        changed = self.change(chat_of(reader, self.bot), reader)
        others = (each for each in _CHATS.read(work.transaction) if each.bot != self.bot)
        _CHATS.write(work.transaction, [*others, changed])
        return changed


@contextmanager
def only_one_running(real: Storage, bot: int) -> Iterator[None]:
    """Two would each tell the channel everything. One on another machine goes unnoticed."""
    folder = platformdirs.user_state_path("scarbook", appauthor=False) / "bots"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (lock := claim(folder / f"{short_name(real)}-{bot}.lock")):
        raise Refusal("This campaign's bot is running already. Stop that one first.", code="exists")
    with closing(lock):
        yield
