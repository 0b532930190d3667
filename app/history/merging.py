"""Reading another copy or branch for a merge. The other copy is only read."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from scarbook.app.history.branches import find_branch
from scarbook.app.history.scripts import MergeScript
from scarbook.app.storage.open import opened
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Blank, Refusal, Way
from scarbook.domain.history.merge import Planner
from scarbook.domain.history.revisions import Timed
from scarbook.domain.history.sides import Copy, Side, shared_past
from scarbook.domain.history.takes import Numbers
from scarbook.domain.history.versions import Versions
from scarbook.domain.text.matching import key_of
from scarbook.projections.secrets.struck_names import struck_names
from scarbook.store.log.application import EventLog
from scarbook.store.urls import Location

IN_THE_PAST = "what-if"
"""With a number, the name of the branch on which a what-if of the past begins."""


class Merging:
    """Gives a merge's script. It reads both logs again only if ours has changed."""

    def __init__(
        self, location: Location | None, branch: str | None, *, whatif: bool = False
    ) -> None:
        self._location, self._branch, self._whatif = location, branch, whatif
        self._known: tuple[str, MergeScript] | None = None

    def __call__(self, work: Transaction) -> MergeScript:
        if self._known is None or self._known[0] != work.tip.hash:
            self._known = work.tip.hash, self._read(work)
        return self._known[1]

    def _read(self, work: Transaction) -> MergeScript:
        if self._location is None:
            name = find_branch(work.history.heads, self._branch or "")
            if name == work.history.branch:
                raise Refusal(f"You are on {name}. Name another branch.")
            return self._script(work, work, f"the branch {name}")
        with opened(self._location) as other:
            database = other.database
            if not work.log.passes_through(other.origin):
                raise Refusal(
                    f"{database.label} is another campaign, {other.created.name}, and not a copy "
                    "of this one.",
                    Way("To bring its people over", "import roster", Blank("FILE")),
                    code="bad_file",
                )
            with other.unchecked(write=False) as there:
                source = "a what-if" if self._whatif else PurePath(database.label).name
                return self._script(work, there, source)

    def _pairs(self, ours: Copy, theirs: Copy) -> dict[str, str]:
        """Each of our branches, or a new one, and that of theirs which goes into it."""
        if self._branch:
            return {ours.versions.branch: find_branch(theirs.versions.heads, self._branch)}
        names = {key_of(name): name for name in ours.versions.heads}
        pairs = {names.get(key_of(name), name): name for name in theirs.versions.heads}
        # A what-if of the past was meant for the branch that it began on, unless it played both.
        for name, origin in theirs.versions.branched_from.items() if self._whatif else ():
            is_own = re.fullmatch(rf"{IN_THE_PAST} \d+", name) and key_of(name) not in names
            is_free = origin in ours.versions.heads and pairs.get(origin) == origin
            if is_own and is_free and not Planner(ours.side(origin), theirs.side(origin)).has_news:
                pairs[origin] = pairs.pop(name)
        return pairs

    def _script(self, work: Transaction, there: Transaction, source: str) -> MergeScript:
        ours = _copy(work.log, work.history.seed)
        theirs = ours if there is work else _copy(there.log, ours.seed)
        pairs, current, plans = self._pairs(ours, theirs), work.history.branch, {}
        numbers = Numbers(ours.versions, work.history.last_ruling)
        for name in dict.fromkeys([current, *pairs]):
            other = theirs.side(pairs[name]) if name in pairs else ours.side(name)
            own = ours.side(name) if name in ours.versions.heads else _fork(ours, current, other)
            # What was only imagined, or is another timeline, happens now.
            leads = self._whatif or key_of(pairs.get(name, name)) != key_of(name)
            planner = Planner(replace(own, leads=leads), other)
            plans[name] = planner.plan(numbers, anew=name == current)
        played_on = (name for name in pairs if pairs[name] == theirs.versions.branch)
        elsewhere = next((name for name in played_on if name != current), None)
        struck = _struck_names(there, pairs.values()) - _struck_names(work, pairs.keys())
        plan = plans.pop(current)
        whatif = self._location if self._whatif else None
        return MergeScript(
            source, plan, plans, numbers.last, elsewhere, tuple(sorted(struck)), whatif
        )


def _struck_names(work: Transaction, branches: Iterable[str]) -> set[str]:
    """By the log alone, since the other copy's tables may be an older release's."""
    had = (each for each in branches if each in work.history.heads)
    return {each.name for branch in had for each in struck_names(work, branch, World(work.game))}


def _fork(ours: Copy, branch: str, theirs: Side) -> Side:
    """As much of one of our branches as a new one begins with."""
    own = ours.side(branch)
    head = own.line[shared - 1].id if (shared := shared_past(own, theirs)) else 0
    return Side(ours, head, ours.versions.seen_until(branch, head))


def _copy(log: EventLog, seed: int) -> Copy:
    """Every row is checked against its hash, so nothing damaged is carried over."""
    versions = Versions()
    for row in log.rows():
        if row.topic.startswith("history.") and isinstance(event := log.codec.decode(row), Timed):
            versions.read(event, row.version, row.hash, row.recorded_at)
    return Copy(versions, seed, log.revision, log.codec.decode_command)
