"""Which version of a ruling a merge puts in force, where the two sides may have different ones."""

from typing import NamedTuple

from scarbook.domain.history.sides import Entry, Side
from scarbook.domain.history.versions import Seen, joined


class Verdict(NamedTuple):
    seen: Seen
    """All that either side has seen of it."""
    entries: list[Entry]
    """Those in force: a kept outcome first, else the senior's. With none, it no longer stands."""
    overrules: Entry | None = None
    """One side's, if GMs have changed it on both, each without having seen the other's change."""


def verdict_on(identity: str, senior: Side, junior: Side) -> Verdict:
    """A GM's change beats what it was made on, and of two that were made apart the later wins."""
    seen = {side: side.seen_of(identity) for side in (senior, junior)}
    other = {senior: junior, junior: senior}

    def mending(side: Side) -> tuple[bool, int, bool]:
        """A lapse outweighs any other mend, and a mend the ruling as it was made."""
        stands, mended = identity in side.standing, seen[side].mended
        return mended > 0 and not stands, mended, stands

    with_news = [side for side in seen if _is_news(seen[side], seen[other[side]])]
    if len(with_news) == 1:
        winners = with_news
    elif seen[senior].changes[-1:] == seen[junior].changes[-1:]:
        winners = [side for side in seen if mending(side) == max(map(mending, seen))]
    else:
        winners = [max(seen, key=lambda side: (seen[side].at, seen[side].changes[-1]))]
    won, loser = seen[winners[0]], other[winners[0]]
    both = won._replace(changes=joined(seen[loser].changes, won.changes))
    entries = [side.standing[identity] for side in winners if identity in side.standing]
    entries.sort(key=lambda each: not each.header.is_kept)
    lost = loser.standing.get(identity)
    if len(with_news) < 2 or (entries and lost and lost.says_the_same(entries[0])):
        return Verdict(both, entries)
    return Verdict(both, entries, lost or next(iter(entries), None))


def _is_news(seen: Seen, to: Seen) -> bool:
    return bool(seen.changes) and seen.changes[-1] not in to.changes
