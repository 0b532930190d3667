"""The two sides of a merge, each one branch of one copy, in terms that favour neither.

An id such as c5.1 holds a ruling's number, which differs from copy to copy. In a *common* id the
ruling's identity stands in for its number.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Result
from scarbook.domain.decider.routing import FightPaused, FightResumed
from scarbook.domain.decider.state import Routing
from scarbook.domain.decider.world import World
from scarbook.domain.history.renumbering import Renumbering, every_coin
from scarbook.domain.history.revisions import Revision, RevisionOpened, StoredCommand
from scarbook.domain.history.versions import Knowledge, Place, Seen, Versions
from scarbook.domain.shared.fight_facts import FightEnded, FightStarted


@dataclass(frozen=True)
class Copy:
    """One campaign's log."""

    versions: Versions
    seed: int
    revision: Callable[[int], Revision]
    decode: Callable[[StoredCommand], Command]

    def side(self, branch: str) -> Side:
        return Side(self, self.versions.heads[branch], self.versions.seen[branch])


@dataclass(eq=False)
class Side:
    copy: Copy
    head: int
    seen: Knowledge
    leads: bool = False
    """Whether it goes first, whenever the other was played."""
    _open_fights: dict[int, str | None] = field(default_factory=lambda: {0: None})

    @cached_property
    def line(self) -> list[Entry]:
        """The rulings that stand, oldest first."""
        versions = self.copy.versions
        ids = reversed(list(versions.backwards(self.head)))
        return [Entry(self, versions.identity(id), id, index) for index, id in enumerate(ids)]

    @cached_property
    def standing(self) -> dict[str, Entry]:
        return {each.identity: each for each in self.line}

    @cached_property
    def common(self) -> Renumbering:
        identities = self.copy.versions.identities
        return Renumbering(lambda n: int(identities[n], 16) if n in identities else n)

    def seen_of(self, identity: str) -> Seen:
        return self.seen.get(identity, Seen())

    def place(self, identity: str) -> Place:
        return self.copy.versions.places.get(identity, Place())

    def fight_of(self, entry: Entry) -> str | None:
        """Rulings from the days of one table did not record it, so it is the last one opened."""
        routing = entry.header.routing
        if routing.fight or not routing.one_table:
            return routing.fight
        return self._open_after(entry.id) or self._open_after(entry.header.parent)

    def _open_after(self, start: int) -> str | None:
        id, known = start, self._open_fights
        while id not in known:
            revision, moves = self.copy.revision(id), (FightStarted, FightResumed, FightEnded)
            if facts := [each for each in revision.facts if isinstance(each, moves)]:
                known[id] = None if isinstance(facts[-1], FightEnded) else facts[-1].fight
            else:
                id = revision.header.parent
        return known.setdefault(start, known[id])


@dataclass(eq=False)
class Entry:
    """A ruling as it stands on one side. Its command, dice and routing have common ids."""

    side: Side
    identity: str
    id: int
    """That of its revision."""
    index: int

    @property
    def header(self) -> RevisionOpened:
        return self.side.copy.versions.headers[self.id]

    @cached_property
    def revision(self) -> Revision:
        return self.side.copy.revision(self.id)

    @property
    def since(self) -> str:
        """The earlier of two goes first."""
        return "" if self.side.leads else self.side.place(self.identity).since

    @property
    def at(self) -> str:
        """When a GM last made or changed it."""
        return self.side.seen_of(self.identity).at

    def is_a(self, *kinds: type[Command]) -> bool:
        return any(self.header.command.topic == each.topic for each in kinds)

    @cached_property
    def command(self) -> Command:
        return self.side.common.model(self.side.copy.decode(self.header.command))

    @cached_property
    def dice(self) -> dict[str, Result]:
        return self.side.common.dice(every_coin(self.header, self.side.copy.seed))

    @cached_property
    def routing(self) -> Routing:
        return self.side.common.model(self.header.routing)

    @property
    def carried(self) -> Routing:
        """The routing that keeps it in its own fight, among those of another table."""
        if (routing := self.header.routing).carried:
            return self.routing
        facts = self.revision.facts
        paused = next((fact.fight for fact in facts if isinstance(fact, FightPaused)), None)
        opens = any(isinstance(fact, FightStarted) for fact in facts)
        named = None if opens else self.side.fight_of(self)
        routing = routing.but(carried=True, one_table=False, named=named, pauses=paused)
        return self.side.common.model(routing)

    def says_the_same(self, other: Entry) -> bool:
        return self._is_same_row(other) or (
            (self.header.note, self.command) == (other.header.note, other.command)
        )

    def is_the_same(self, other: Entry) -> bool:
        """Whether it would also be decided in the same way."""
        return self._is_same_row(other) or (
            self.identity == other.identity
            and self.says_the_same(other)
            and (self.dice, self.routing) == (other.dice, other.routing)
            and self.header.is_kept == other.header.is_kept
        )

    def _is_same_row(self, other: Entry) -> bool:
        one, another = (each.side.copy.versions.hashes[each.id] for each in (self, other))
        return one == another


def shared_past(one: Side, other: Side) -> int:
    """How many rulings the two begin with that are the same."""
    alike = map(Entry.is_the_same, one.line, other.line)
    return len(list(takewhile(bool, alike)))


def by_seniority(one: Side, other: Side) -> tuple[Side, Side]:
    """First the side whose word stands, where the two differ and no GM's change explains it.

    That is the one which has seen more, so a copy takes over what a merge has settled elsewhere.
    """
    parted = shared_past(one, other)

    def rank(side: Side) -> tuple[object, ...]:
        seen = sum(len(each.changes) + max(each.mended, 0) for each in side.seen.values())
        first = side.line[parted : parted + 1]
        tie = [(e.since, sorted(e.dice.items()), repr((e.command, e.routing))) for e in first]
        return not side.leads, -seen, tie

    senior, junior = sorted((one, other), key=rank)
    return senior, junior


class Past:
    """One side's own rulings since the two parted, played as far as they are asked for."""

    def __init__(self, revisions: Sequence[Revision]) -> None:
        self.revisions = revisions
        self._latest: tuple[World, World, int] | None = None

    def before(self, index: int, parted: World) -> World:
        """The state in which one of them was decided, with its routing."""
        if self._latest and self._latest[0] is parted and self._latest[2] <= index:
            _, world, played = self._latest
        else:
            world, played = parted.fork(), 0
        for revision in self.revisions[played:index]:
            revision.evolve(world)
        self._latest = parted, world, index
        return world.fork(self.revisions[index].header.routing)
