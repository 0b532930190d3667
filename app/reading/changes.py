"""What has happened since some moment, for a program that follows a campaign."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice

from scarbook.app.actors import Actor
from scarbook.app.reading.stretches import standing_amendments
from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import Correction, Ruling
from scarbook.app.reading.watching import Watcher
from scarbook.app.storage.open import Storage
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.errors import Refusal
from scarbook.domain.history import revisions
from scarbook.domain.history.revisions import DONE, Amended, HistoryEvent, Revision, RevisionOpened
from scarbook.projections.secrets.past import taken_out
from scarbook.projections.secrets.screen import PlayersScreen, screen_of
from scarbook.store.log.application import STREAM

MOST_AT_ONCE = 1000
_SECONDS_BETWEEN_LOOKS = 0.04


@dataclass(frozen=True, kw_only=True)
class Change:
    """One thing that someone did. Players are given the content only of what still stands."""

    cursor: int
    """Pass it as `after` for what follows."""
    action: str
    """One of ruling, undo, redo, amend, insert, strike, merge, branch and switch."""
    gm: str
    lines: tuple[str, ...]
    number: int | None = None
    """The ruling that it concerns."""
    ruling: Ruling | None = None
    amendment: Correction | None = None


def wait_for_changes(
    storage: Storage, after: int, timeout: float, actor: Actor, *, players: bool
) -> list[Change]:
    watcher, deadline, seen = Watcher(storage), time.monotonic() + timeout, None
    while True:
        if watcher.head() != seen:
            with storage.reading() as work:
                if found := changes_since(work, after, actor, players=players):
                    return found
                after, seen = work.tip
        if (left := deadline - time.monotonic()) <= 0:
            return []
        time.sleep(min(left, _SECONDS_BETWEEN_LOOKS))


def changes_since(work: Transaction, after: int, actor: Actor, *, players: bool) -> list[Change]:
    if not 0 <= after <= work.tip.version:
        raise Refusal(
            f"This campaign has no cursor {after}. It may have been restored from a backup. "
            "Read it afresh, and go on from the reader's `cursor`.",
            code="stale",
        )
    return list(islice(_Feed(work, actor, players).since(after), MOST_AT_ONCE))


class _Feed:
    def __init__(self, work: Transaction, actor: Actor, players: bool) -> None:
        self._work, self._players, world = work, players, work.world()
        screen = screen_of(work, world, players=players, character=actor.character)
        self._viewer = Viewer(work.projections, world, screen)

    def since(self, after: int) -> Iterator[Change]:
        log = self._work.log
        for row in log.recorder.scan(STREAM, gt=after):
            event = log.codec.decode(row)
            if isinstance(event, HistoryEvent) and (change := self._tell(event, row.version)):
                yield change

    def _tell(self, event: HistoryEvent, version: int) -> Change | None:
        by_player = isinstance(event, RevisionOpened) and event.by_player
        gm = self._viewer.screen.text(event.gm) if by_player else event.gm
        told = partial(Change, cursor=version, gm=gm)
        match event:
            case revisions.RulingMade() if ruling := self._ruling(self._work.log.revision(version)):
                return told(action="ruling", lines=ruling.lines, number=event.number, ruling=ruling)
            case Amended(merge=revisions.Merge()) if self._concerns_reader(event):
                rulings = filter(None, map(self._ruling, self._revisions(event.carried)))
                carried = (line for each in rulings for line in each.lines)
                lines = ("Rulings that were made elsewhere are merged in.", *carried)
                return told(action="merge", lines=lines, amendment=self._amendment(event))
            case Amended(merge=None) if self._concerns_reader(event):
                made = self._amendment(event)
                now = made.after.lines if made and made.after else ()
                lines = (f"#{event.ruling} was {DONE[event.action]}.", *now)
                return told(action=event.action, lines=lines, number=event.ruling, amendment=made)
            case revisions.Undone() | revisions.Redone():
                return self._step(event, told)
            case revisions.BranchCreated() | revisions.BranchSwitched():
                name = self._viewer.screen.branch(event.branch)
                line = f"Play goes on in {f'the branch {name}' if name else 'another branch'}."
                is_new = isinstance(event, revisions.BranchCreated)
                return told(action="branch" if is_new else "switch", lines=(line,))
        return None

    def _revisions(self, rulings: Iterable[int]) -> Iterator[Revision]:
        """Of those that still stand."""
        places = filter(None, map(self._work.timeline.of, rulings))
        return (self._work.log.revision(each.revision) for each in places)

    def _step(
        self, move: revisions.Undone | revisions.Redone, told: Callable[..., Change]
    ) -> Change | None:
        verb = "undo" if isinstance(move, revisions.Undone) else "redo"
        step, _ = self._work.log.event(move.step, HistoryEvent)
        if isinstance(step, Amended):
            line = f"The {'merge' if step.merge else f'correction of #{step.ruling}'} was {verb}ne."
            amendment = self._amendment(step)
            change = told(action=verb, lines=(line,), number=step.ruling, amendment=amendment)
            return change if self._concerns_reader(step) else None
        assert isinstance(step, RevisionOpened)
        revision, line = self._work.log.revision(move.step), f"#{step.number} was {verb}ne."
        change = told(action=verb, lines=(line,), number=step.number, ruling=self._ruling(revision))
        return change if self._was_seen(revision) else None

    def _ruling(self, revision: Revision) -> Ruling | None:
        """Players are given a ruling only as it now stands."""
        place = self._work.timeline.of(revision.header.number)
        if self._players:
            if place is None:
                return None
            revision = self._work.log.revision(place.revision)
        ruling = self._viewer.ruling(revision, place.fight if place else None)
        return ruling if ruling.facts else None

    def _amendment(self, amended: Amended) -> Correction | None:
        if self._players and amended.head.amendment not in self._standing:
            return None
        made = self._viewer.correction(amended, self._work.log)
        return made if any(each and each.facts for each in (made.before, made.after)) else None

    @cached_property
    def _standing(self) -> set[int | None]:
        return {each.head.amendment for each in standing_amendments(self._work, None)}

    def _concerns_reader(self, amended: Amended) -> bool:
        if not self._players:
            return True
        log = self._work.log
        made = [log.revision(amended.after)] if amended.after else []
        later = self._revisions((*amended.changed, *amended.carried))
        return any(map(self._was_seen, chain(made, later, taken_out(log, amended))))

    def _was_seen(self, revision: Revision) -> bool:
        """Whether the reader sees any of it, or did until it was taken back."""
        viewer = self._viewer
        if viewer.facts_of(revision):
            return True
        if not isinstance(viewer.screen, PlayersScreen):
            return False
        then = PlayersScreen.by(viewer.screen.knows.when_made(revision), revision)
        return bool(Viewer(viewer.projections, viewer.world, then).facts(revision.facts))
