"""Which rulings stand on the current branch, and in what order."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, select, true

from scarbook.projections.sql.ledger import GearChange
from scarbook.projections.sql.tables import FOREVER, gear_history, mentions, timeline


class Place(NamedTuple):
    """A standing ruling. Its number never changes; its position does when the past is amended."""

    position: int
    ruling: int
    revision: int
    session: int | None
    fight: str | None


_People = str | Collection[str]

_c = timeline.c
_LAST = select(timeline).order_by(_c.from_position.desc()).limit(1)
_AT = select(timeline).where(_c.from_position == bindparam("position"))
_OF = select(timeline).where(_c.ruling == bindparam("ruling"))


class Timeline:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def last(self) -> Place | None:
        return self._one(_LAST)

    def at(self, position: int) -> Place | None:
        return self._one(_AT, position=position)

    def of(self, ruling: int) -> Place | None:
        return self._one(_OF, ruling=ruling) if 0 < ruling < FOREVER else None

    def start_of(self, session: int) -> Place | None:
        own = select(timeline).where(_c.session == session)
        return self._one(own.order_by(_c.from_position).limit(1))

    def places(
        self,
        *,
        after: int | None = None,
        until: int | None = None,
        who: _People | None = None,
        life_or_death: bool = False,
        milestone: bool = False,
        fight: str | None = None,
        session: int | None = None,
        last: int | None = None,
    ) -> list[Place]:
        """The rulings that meet every condition, oldest first.

        `until` is included, and any one of `who` will do.
        """
        query = select(timeline).order_by(_c.from_position.desc())
        if after is not None:
            query = query.where(_c.from_position > after)
        if until is not None:
            query = query.where(_c.from_position <= until)
        if who is not None:
            query = query.join(mentions, mentions.c.from_position == _c.from_position)
            people = [who] if isinstance(who, str) else list(who)
            query = query.where(mentions.c.who.in_(people))
            if len(people) > 1:
                query = query.distinct()
            if life_or_death:
                query = query.where(mentions.c.life_or_death == true())
            if milestone:
                query = query.where(mentions.c.milestone == true())
        if fight is not None:
            query = query.where(_c.fight == fight)
        if session is not None:
            query = query.where(_c.session == session)
        if last is not None:
            query = query.limit(min(last, FOREVER))
        return [Place._make(row) for row in reversed(self._connection.execute(query).all())]

    def backwards(
        self,
        *,
        who: _People | None = None,
        fight: str | None = None,
        session: int | None = None,
        until: int | None = None,
    ) -> Iterator[Place]:
        """The same, but latest first, and read only about as far back as is asked."""
        size = 8
        while places := self.places(until=until, who=who, fight=fight, session=session, last=size):
            yield from reversed(places)
            until, size = places[0].position - 1, min(4 * size, 512)

    def gear_history(self, gear: str, until: int = FOREVER) -> list[GearChange]:
        g = gear_history.c
        query = (
            select(g.gear, g.who, g.change, g.hits_left, _c.ruling, _c.session)
            .join(timeline, _c.from_position == g.from_position)
            .where(g.gear == gear, g.from_position <= until)
            .order_by(g.from_position, g.sequence)
        )
        return [GearChange(**row) for row in self._connection.execute(query).mappings()]

    def gear_ever_held(self, who: str) -> list[str]:
        """In the order in which it came to them."""
        g, m = gear_history.c, mentions.c
        query = (
            select(g.gear)
            .join_from(mentions, gear_history, g.from_position == m.from_position)
            .where(m.who == who, g.who == who)
            .order_by(g.from_position, g.sequence)
        )
        return list(dict.fromkeys(self._connection.scalars(query)))

    def _one(self, query: Select[Any], **values: int) -> Place | None:
        row = self._connection.execute(query, values).first()
        return Place._make(row) if row else None
