"""The order of a merge's rulings. It depends on the two sides, and not on which of them is ours.

          a1 - a2 - a3
         /                       #1 #2 a1 a2 a3 b1 b2, if a1 was made before b1
    #1 - #2
         \\
          b1 - b2

Each side keeps its own order, and stays together. Every ruling remembers which it was made after,
so a third side finds its place between two that are already merged.
"""

from collections import deque
from collections.abc import Mapping, Sequence

from scarbook.domain.history.sides import Entry
from scarbook.domain.history.twins import sessions_of
from scarbook.domain.shared.sessions import EndSession, StartSession


def weave(
    senior: Sequence[Entry], junior: Sequence[Entry], twins: Mapping[str, str | None]
) -> list[str]:
    """Identities. Rulings that both have, but in different orders, follow the `senior`'s."""
    one, other = _Strand(senior, twins), _Strand(junior, twins)
    placed: dict[str, int] = {}
    while strands := [each for each in (one, other) if each.goes_on(placed)]:
        first = strands[0]
        if len(strands) == 2 and other.next not in one.has:
            first = other if one.next in other.has else _first(one, other, placed)
        placed[first.next] = len(placed)
    return list(placed)


class _Strand:
    """One side's rulings that are still to be placed."""

    def __init__(self, line: Sequence[Entry], twins: Mapping[str, str | None]) -> None:
        self.twins, self._sessions = twins, sessions_of(line, twins)
        self._left = deque((id, e) for e in line if (id := twins.get(e.identity, e.identity)))
        self.has = {identity for identity, _ in self._left}

    def goes_on(self, placed: Mapping[str, int]) -> bool:
        while self._left and self.next in placed:
            self._left.popleft()
        return bool(self._left)

    @property
    def next(self) -> str:
        return self._left[0][0]

    @property
    def entry(self) -> Entry:
        return self._left[0][1]

    @property
    def session(self) -> str:
        return self._sessions[self.entry]

    def coming(self, *kinds: type[StartSession | EndSession]) -> Entry | None:
        return next((each for _, each in self._left if each.is_a(*kinds)), None)

    def parted_at(self, placed: Mapping[str, int]) -> int:
        """Where the ruling is that the next was made after, or else the last before that one."""
        identity, passed = self.next, set()
        while identity and identity not in passed:
            passed.add(identity)
            identity = self.entry.side.place(identity).follows
            if (twin := self.twins.get(identity) or identity) in placed:
                return placed[twin]
        return -1


def _first(one: _Strand, other: _Strand, placed: Mapping[str, int]) -> _Strand:
    """Of two whose next rulings the other lacks."""
    if _waits(one, other) or _waits(other, one):
        return other if _waits(one, other) else one
    both_start = one.entry.is_a(StartSession) and other.entry.is_a(StartSession)

    def rank(strand: _Strand) -> tuple[bool, str, int, str, str]:
        entry = strand.entry
        date = entry.header.command.fields["date"] if both_start else ""
        return not entry.side.leads, date, -strand.parted_at(placed), entry.since, strand.next

    return min(one, other, key=rank)


def _waits(closing: _Strand, playing: _Strand) -> bool:
    """Whether the end of a game session must wait for what the other side played in it."""
    ends, played = closing.entry, playing.entry
    if not ends.is_a(StartSession, EndSession) or played.is_a(StartSession):
        return False
    if closing.session != playing.session:
        return False
    if closing.session in closing.twins.values() or playing.coming(StartSession, EndSession):
        return True
    # A table that plays on after the next session has begun has merely not started it.
    next_session = closing.coming(StartSession)
    return next_session is None or played.since < next_session.since
