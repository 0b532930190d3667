"""What a log knows of each ruling, in terms that hold in every copy and on every branch.

Two copies use the same numbers for different rulings, so a ruling's *identity* is the hash of the
event that first made it. Each later change to it (an amendment, a strike, an undo) is known by
its event's hash too. A *stamp* is an event's time and then its hash, so no two are equal.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from scarbook.domain.history.revisions import (
    MAIN,
    Amended,
    BranchCreated,
    HeadMoved,
    Mend,
    Merge,
    Origin,
    Redone,
    RevisionOpened,
    RulingMade,
    Timed,
    Undone,
)

DIGITS = 16


class Seen(NamedTuple):
    """What a branch has seen of one ruling, whether or not it still stands."""

    changes: tuple[str, ...] = ()
    """What GMs have done to it. The last is the one in force."""
    at: str = ""
    """The stamp of that one."""
    mended: int = 0
    """How often merges have mended it since. A mend that holds only in this copy makes it -1."""


class Place(NamedTuple):
    """Where and when a ruling was first made. An inserted one has the place of the next."""

    follows: str = ""
    since: str = ""
    """A stamp."""
    inserted: bool = False


Knowledge = dict[str, Seen]
"""By identity."""


@dataclass
class Versions:
    """Made by `read`ing each history event of a log, in order."""

    identities: dict[int, str] = field(default_factory=dict)
    """By ruling number."""
    places: dict[str, Place] = field(default_factory=dict)
    """By identity."""
    headers: dict[int, RevisionOpened] = field(default_factory=dict)
    hashes: dict[int, str] = field(default_factory=dict)
    """Both by revision."""
    seen: dict[str, Knowledge] = field(default_factory=lambda: {MAIN: {}})
    heads: dict[str, int] = field(default_factory=lambda: {MAIN: 0})
    """Both by branch."""
    branched_from: dict[str, str] = field(default_factory=dict)
    branch: str = MAIN
    _amendments: dict[int, Amended] = field(default_factory=dict)
    _swaps: dict[int, dict[str | None, tuple[Knowledge, Knowledge]]] = field(default_factory=dict)
    """By merge and other branch, what was seen before and after it. To undo one is to forget it."""

    def identity(self, revision: int) -> str:
        return self.identities[self.headers[revision].number] if revision else ""

    def backwards(self, revision: int) -> Iterator[int]:
        while revision:
            yield revision
            revision = self.headers[revision].parent

    def seen_until(self, branch: str, revision: int) -> Knowledge:
        """A branch that begins in the past has no opinion of what came later."""
        seen = self.seen[branch]
        return {each: seen[each] for each in map(self.identity, self.backwards(revision))}

    def read(self, event: Timed, version: int, hash: str, time: str) -> None:
        change = hash[:DIGITS]
        stamp = f"{time.removesuffix('Z')}.{event.microsecond:06} {change}"
        if isinstance(event, RevisionOpened):
            self.headers[version], self.hashes[version] = event, hash
        if isinstance(event, HeadMoved):
            self.branch, self.heads[event.branch] = event.branch, event.head.revision
        match event:
            case RulingMade():
                self.identities[event.number], self.heads[self.branch] = change, version
                self.places[change] = Place(self.identity(event.parent), stamp)
                self._changed(self.branch, [event.number], stamp)
            case BranchCreated():
                self._branched(event)
            case Amended(merge=Merge() as merge):
                self._merged(event, merge, version, stamp)
            case Amended():
                self._amendments[version] = event
                if event.action == "insert":
                    self._inserted(event, stamp)
                self._changed(self.branch, _touched(event), stamp)
            case Undone() | Redone() if event.step in self._swaps:
                self._swap(event)
            case Undone() | Redone() if event.step in self._amendments:
                self._changed(self.branch, _touched(self._amendments[event.step]), stamp)
            case Undone() | Redone():
                self._changed(self.branch, [self.headers[event.step].number], stamp)

    def _changed(self, branch: str, numbers: Iterable[int], stamp: str) -> None:
        seen = self.seen[branch]
        for identity in map(self.identities.__getitem__, numbers):
            seen[identity] = Seen((*seen.get(identity, Seen()).changes, stamp[-DIGITS:]), stamp)

    def _since(self, position: int, head: int) -> list[int]:
        """The revisions from a head back to a position."""
        ids = self.backwards(head)
        return list(takewhile(lambda id: self.headers[id].position >= position, ids))

    def _inserted(self, event: Amended, stamp: str) -> None:
        self.identities[event.ruling] = identity = stamp[-DIGITS:]
        next_one = self.places[self.identity(self._since(event.position, event.was.revision)[-1])]
        self.places[identity] = Place(next_one.follows, f"{next_one.since} {stamp}", True)

    def _branched(self, event: BranchCreated) -> None:
        self.branched_from[event.branch] = event.origin
        self.seen[event.branch] = (
            dict(self.seen[event.origin])
            if event.head.revision == event.was.revision
            else self.seen_until(event.origin, event.head.revision)
        )

    def _merged(self, event: Amended, merge: Merge, version: int, stamp: str) -> None:
        swaps = self._swaps[version] = {}
        for each in merge.branches:
            if not each.was:
                self.seen[each.branch] = self.seen_until(self.branch, each.fork)
            before, after = self._learn(each.branch, each.origins, each.mends, merge, stamp)
            swaps[each.branch] = before, after if each.was else dict(self.seen[each.branch])
        swaps[None] = self._learn(self.branch, merge.origins, event.mends, merge, stamp)
        self.heads |= {name: head.revision for name, head in event.others.items() if head}
        # Release 1.1 recorded no places, so a ruling's is where that merge put it.
        for id in self._since(event.position, event.head.revision):
            if (identity := self.identity(id)) not in self.places:
                follows = self.identity(self.headers[id].parent)
                self.places[identity] = Place(follows, stamp[:-DIGITS] + identity)

    def _learn(
        self,
        branch: str,
        origins: tuple[Origin, ...],
        mends: tuple[Mend, ...],
        merge: Merge,
        stamp: str,
    ) -> tuple[Knowledge, Knowledge]:
        self.identities |= {each.number: each.identity for each in origins if each.number}
        seen, mended = self.seen[branch], {self.identities[each.ruling] for each in mends}
        touched = mended | {each.identity for each in origins}
        before = {identity: seen.get(identity, Seen()) for identity in touched}
        for each in origins:
            first, last = before[each.identity].changes, each.changes
            changes = joined(first, last) if each.adopted else joined(last, first)
            seen[each.identity] = Seen(changes, each.at or stamp, each.mended)
            if each.since:
                self.places[each.identity] = Place(each.follows, each.since, each.inserted)
        for identity in mended:
            times = max(seen[identity].mended, 0) + 1 if merge.shares_mends else -1
            seen[identity] = seen[identity]._replace(mended=times)
        # A command that the GM typed is no mere mend.
        self._changed(branch, (each.ruling for each in mends if each.how == "replace"), stamp)
        return before, {identity: seen[identity] for identity in touched}

    def _swap(self, event: Undone | Redone) -> None:
        swaps, which = self._swaps[event.step], isinstance(event, Redone)
        self.seen[self.branch] |= swaps[None][which]
        for name, head in event.others.items():
            if head:
                self.heads[name] = head.revision
                self.seen.setdefault(name, {}).update(swaps[name][which])
            else:
                del self.heads[name], self.seen[name]


def joined(others: tuple[str, ...], in_force: tuple[str, ...]) -> tuple[str, ...]:
    """All the changes of both."""
    return (*(each for each in others if each not in in_force), *in_force)


def _touched(amended: Amended) -> set[int]:
    return {amended.ruling, *amended.dropped, *(each.ruling for each in amended.mends)}
