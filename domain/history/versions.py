"""Which ruling is which across copies and branches, and which changes to it a branch has seen.

Two copies use the same numbers for different rulings, so a ruling's *identity* is the hash of the
event that first made it. Each later change to it (an amendment, a strike, an undo) is known by
its event's hash too. A merge takes their version where their latest change is new to us. If ours
is new to them as well, both have changed it.
"""

from dataclasses import dataclass, field

from scarbook.domain.history.revisions import (
    MAIN,
    Amended,
    BranchCreated,
    HeadMoved,
    HistoryEvent,
    Merge,
    Redone,
    RevisionOpened,
    RulingMade,
    Undone,
)

Changes = dict[str, tuple[str, ...]]
"""By identity, the changes that a branch has seen. The last is the one in force."""

_DIGITS = 16


@dataclass
class Versions:
    """Made by `read`ing each history event of a log, in order."""

    identities: dict[int, str] = field(default_factory=dict)
    """By ruling number."""
    inserted: set[str] = field(default_factory=set)
    headers: dict[int, RevisionOpened] = field(default_factory=dict)
    """By revision."""
    changes: dict[str, Changes] = field(default_factory=lambda: {MAIN: {}})
    """By branch."""
    heads: dict[str, int] = field(default_factory=lambda: {MAIN: 0})
    branch: str = MAIN
    _amendments: dict[int, Amended] = field(default_factory=dict)
    _swaps: dict[int, tuple[Changes, Changes]] = field(default_factory=dict)
    """By merge, the changes before and after it. To undo one is to forget it."""

    def standing(self, branch: str) -> list[int]:
        """The revisions on a branch, oldest first."""
        found, revision = [], self.heads[branch]
        while revision:
            found.append(revision)
            revision = self.headers[revision].parent
        return found[::-1]

    def read(self, event: HistoryEvent, version: int, hash: str) -> None:
        change = hash[:_DIGITS]
        if isinstance(event, RevisionOpened):
            self.headers[version] = event
        if isinstance(event, RulingMade):
            self.identities[event.number], self.heads[self.branch] = change, version
            self._changed([event.number], change)
        if isinstance(event, HeadMoved):
            self.branch, self.heads[event.branch] = event.branch, event.head.revision
        match event:
            case BranchCreated():
                self._branched(event)
            case Amended(merge=None):
                self._amendments[version] = event
                if event.action == "insert":
                    self.identities[event.ruling] = change
                    self.inserted.add(change)
                self._changed(_touched(event), change)
            case Amended(merge=Merge() as merge):
                self._merged(event, merge, version, change)
            case Undone() | Redone() if event.step in self._swaps:
                self.changes[self.branch] |= self._swaps[event.step][isinstance(event, Redone)]
            case Undone() | Redone() if event.step in self._amendments:
                self._changed(_touched(self._amendments[event.step]), change)
            case Undone() | Redone():
                self._changed([self.headers[event.step].number], change)

    def _changed(self, numbers: list[int], change: str) -> None:
        changes = self.changes[self.branch]
        for identity in map(self.identities.__getitem__, numbers):
            changes[identity] = (*changes.get(identity, ()), change)

    def _branched(self, event: BranchCreated) -> None:
        """A branch that begins in the past has no opinion of what came later."""
        changes = self.changes[event.origin]
        if event.head.revision != event.was.revision:
            kept = (self.identities[self.headers[id].number] for id in self.standing(event.branch))
            changes = {identity: changes[identity] for identity in kept}
        self.changes[event.branch] = dict(changes)

    def _merged(self, event: Amended, merge: Merge, version: int, change: str) -> None:
        changes = self.changes[self.branch]
        self.identities |= {each.number: each.identity for each in merge.origins if each.number}
        self.inserted |= {each.identity for each in merge.origins if each.inserted}
        # A mend is this copy's own affair, but a command that the GM typed is a change.
        replaced = [each.ruling for each in event.mends if each.how == "replace"]
        touched = [
            *(each.identity for each in merge.origins),
            *map(self.identities.__getitem__, replaced),
        ]
        before = {identity: changes.get(identity, ()) for identity in touched}
        for each in merge.origins:
            first, last = before[each.identity], each.changes
            first, last = (first, last) if each.adopted else (last, first)
            changes[each.identity] = (*(seen for seen in first if seen not in last), *last)
        self._changed(replaced, change)
        self._swaps[version] = before, {identity: changes[identity] for identity in touched}


def _touched(amended: Amended) -> list[int]:
    return list({amended.ruling, *amended.dropped, *(each.ruling for each in amended.mends)})
