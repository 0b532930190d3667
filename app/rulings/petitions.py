"""What players have asked for, until a GM allows or declines it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import cast

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import NOT_IN_JSON, mark_of
from scarbook.app.rulings.make import check_as_players_see_it, resolve, routed
from scarbook.app.storage.trays import Tray
from scarbook.domain.decider.messages import Model
from scarbook.domain.decider.routing import fight_of
from scarbook.domain.decider.state import Combatant, Routing
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.history.revisions import StoredCommand
from scarbook.domain.shared.petitions import Petition
from scarbook.domain.text.english import quoted
from scarbook.store.log.codec import encode_command

MOST_EACH = 8


class _Filed(Model):
    command: StoredCommand
    fight: str | None
    """That of its asker. It lapses when they are in another, or in none."""


@dataclass(frozen=True)
class PetitionView:
    id: str
    """It follows from the text, so an answer is always to what was read."""
    who: str
    text: str
    awaits: str | None
    """The name of whoever has yet to answer it."""
    command: Petition = field(metadata=NOT_IN_JSON)
    is_invitation: bool = field(default=False, metadata=NOT_IN_JSON)
    """Whether it is the reader whom it awaits."""


_TRAY = Tray("petitions", _Filed)


def _fight(reader: Reader, who: str) -> str | None:
    return fight.id if (fight := fight_of(reader.world, who)) else None


def _standing(reader: Reader) -> Iterator[Petition]:
    for filed in _TRAY.read(work := reader.transaction):
        command = cast(Petition, work.log.codec.decode_command(filed.command))
        who = reader.world.find(Combatant, command.who)
        if who and who.active and _fight(reader, who.id) == filed.fight:
            yield command


def _keep(reader: Reader, commands: list[Petition]) -> None:
    filed = (_Filed(command=encode_command(e), fight=_fight(reader, e.who)) for e in commands)
    _TRAY.write(reader.transaction, filed)


def petitions(reader: Reader) -> list[PetitionView]:
    """A player has their own, and those that involve them. They read only their own words."""
    name, me, found = reader.viewer.who, reader.actor.character, []
    for each in _standing(reader):
        awaited = each.awaits(reader.world)
        if not reader.players or (me and me in (*each.askers, awaited)):
            text, waits_for = each.wish(name, me), awaited and name(awaited)
            view = PetitionView(mark_of(text)[:6], name(each.who), text, waits_for, each)
            found.append(replace(view, is_invitation=bool(me) and me == awaited))
    return found


def file(reader: Reader, typed: Petition) -> None:
    actor = reader.actor
    seen = routed(reader.viewer.screen.finder(reader.finder), Routing(gm=actor.name), None)
    command = cast(Petition, resolve(reader.transaction, actor.own(typed, seen), seen))
    if command.askers != (actor.character,):
        raise Refusal("A player acts for their own character alone.", code="forbidden")
    check_as_players_see_it(seen.world, command)
    others = [each for each in _standing(reader) if each != command]
    for each in others:
        if both := each.answered_by(command):
            return _keep(reader, [both if one is each else one for one in others])
    if sum(each.who == command.who for each in others) >= MOST_EACH:
        raise Refusal(f"You have asked for {MOST_EACH} things. Wait for your GM, or take one back.")
    return _keep(reader, [*others, command])


def take(reader: Reader, id: str | None) -> PetitionView:
    """One of the reader's own list, which then waits no more. With no id, the only one."""
    known = petitions(reader)
    meant = [each for each in known if id in (None, each.id)]
    if len({each.id for each in meant}) != 1:
        cause = f"No request {quoted(id)} is waiting." if id else "Say which request you mean."
        raise Refusal(cause if known else "No request is waiting.", Way("For a list", "requests"))
    _keep(reader, [each for each in _standing(reader) if each != meant[0].command])
    return meant[0]
