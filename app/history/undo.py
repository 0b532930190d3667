"""Undo and redo. Neither removes anything: each appends an event that moves the head."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import Correction, Ruling
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.errors import Refusal
from scarbook.domain.history.revisions import Amended, Head, Redone, RevisionOpened, Undone
from scarbook.domain.text.english import counted

if TYPE_CHECKING:
    from scarbook.app.reading.reader import Reader


@dataclass(frozen=True)
class Step:
    """What one undo took back, or one redo put back: a ruling, or a whole amendment."""

    ruling: Ruling | None = None
    amendment: Correction | None = None


class AnothersRuling(Refusal):
    """An undo would take back what another GM did. `head` is the log's hash at that moment."""

    code = "anothers_ruling"

    def __init__(self, what: str, gm: str, head: str) -> None:
        super().__init__(f"{what} was made by {gm}, not by you. To undo it anyway, add --yes.")
        self.question = f"{what} was made by {gm}. Undo it?"
        self.head = head


class _Last(NamedTuple):
    """What an undo would take back, and the head that it would leave."""

    version: int
    ruling: int
    gm: str
    is_amendment: bool
    before: Head


def _last(work: Transaction) -> _Last | None:
    head = work.history.head
    if head.amendment:
        amended, _ = work.log.event(head.amendment, Amended)
        if amended.head.revision == head.revision:
            return _Last(head.amendment, amended.ruling, amended.gm, True, amended.was)
    if not head.revision:
        return None
    header, _ = work.log.event(head.revision, RevisionOpened)
    before = Head(revision=header.parent, amendment=head.amendment)
    return _Last(head.revision, header.number, header.gm, False, before)


def next_undo(reader: "Reader") -> Step | None:
    """What a GM's undo would take back."""
    last = None if reader.players else _last(reader.transaction)
    return last and _describe(reader.transaction, last.version, amendment=last.is_amendment)


def can_redo(reader: "Reader") -> bool:
    return reader.transaction.history.head.undone is not None


def undo(work: Transaction, gm: str, steps: int, *, anyones: bool) -> list[Step]:
    start, taken = work.tip.hash, list[Step]()
    for done in range(_checked(steps)):
        if not (last := _last(work)):
            raise _run_out("undo", done)
        if last.gm != gm and not anyones:
            what = f"{'The amendment of ' * last.is_amendment}#{last.ruling}"
            raise AnothersRuling(what, last.gm, start)
        taken.append(_describe(work, last.version, amendment=last.is_amendment))
        head, after = work.history.head, last.before.but(undone=work.tip.version + 1)
        move = Undone(gm=gm, branch=work.history.branch, head=after, was=head, step=last.version)
        if last.is_amendment:
            before, merged = _other_heads(work, last.version)
            move = move.but(others=_unplayed(work, merged, before))
        work.move_head(move, last.ruling)
    return taken


Heads = dict[str, Head | None]


def _other_heads(work: Transaction, amendment: int) -> tuple[Heads, Heads]:
    """Those that a merge into this branch moved as well, before it and after it."""
    amended, _ = work.log.event(amendment, Amended)
    if not amended.merge or amended.branch != work.history.branch:
        return {}, {}
    return {each.branch: each.was for each in amended.merge.branches}, amended.others


def _unplayed(work: Transaction, now: Heads, then: Heads) -> Heads:
    """A branch that has been played on since stays as it is."""
    return {name: then[name] for name in now if work.history.heads.get(name) == now[name]}


def last_of(work: Transaction, gm: str) -> tuple[int, bool]:
    """A GM's last standing ruling, and whether an undo would take back just that."""
    last = _last(work)
    is_last, revision = not (last and last.is_amendment), work.history.head.revision
    while revision:
        header, _ = work.log.event(revision, RevisionOpened)
        if header.gm == gm:
            return header.number, is_last
        is_last, revision = False, header.parent
    raise Refusal(f"No ruling of {gm}'s stands, so there is nothing to undo. `log` lists them.")


def redo(work: Transaction, gm: str, steps: int) -> list[Step]:
    restored = []
    for done in range(_checked(steps)):
        head = work.history.head
        if head.undone is None:
            raise _run_out("redo", done)
        undone, row = work.log.event(head.undone, Undone)
        move = Redone(gm=gm, branch=undone.branch, head=undone.was, was=head, step=undone.step)
        if undone.others:
            move = move.but(
                others=_unplayed(work, undone.others, _other_heads(work, undone.step)[1])
            )
        work.move_head(move, row.ruling)
        restored.append(_describe(work, undone.step, amendment=undone.step == undone.was.amendment))
    return restored


def _describe(work: Transaction, version: int, *, amendment: bool) -> Step:
    viewer = Viewer(work.projections, work.world())
    if amendment:
        return Step(amendment=viewer.correction(work.log.event(version, Amended)[0], work.log))
    return Step(ruling=viewer.ruling(work.log.revision(version)))


def _checked(steps: int) -> int:
    if steps < 1:
        raise Refusal("The number of steps is at least 1. Leave it out for one step.", code="usage")
    return steps


def _run_out(verb: str, possible: int) -> Refusal:
    if possible:
        return Refusal(
            f"Only {counted(possible, 'step')} can be {verb}ne, so none was. "
            f"Use `{verb} --steps {possible}`."
        )
    why = "`log` is empty" if verb == "undo" else "Redo follows an undo, until the next ruling"
    return Refusal(f"There is nothing to {verb}. {why}.")
