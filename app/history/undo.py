"""Undo and redo. Neither removes anything: each appends an event that moves the head."""

from dataclasses import dataclass

from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import Correction, Ruling
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.errors import Refusal
from scarbook.domain.history.revisions import Amended, Head, Redone, RevisionOpened, Undone
from scarbook.domain.text.english import counted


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


def undo(work: Transaction, gm: str, steps: int, *, anyones: bool) -> list[Step]:
    start, taken = work.tip.hash, list[Step]()
    for done in range(_checked(steps)):
        head = work.history.head
        amended = work.log.event(head.amendment, Amended)[0] if head.amendment else None
        if head.amendment and amended and amended.head.revision == head.revision:
            version, before, number, maker = head.amendment, amended.was, amended.ruling, amended.gm
            what = f"The amendment of #{number}"
        elif head.revision:
            header, _ = work.log.event(head.revision, RevisionOpened)
            version, number, maker = head.revision, header.number, header.gm
            before, what = Head(revision=header.parent, amendment=head.amendment), f"#{number}"
        else:
            raise _run_out("undo", done)
        if maker != gm and not anyones:
            raise AnothersRuling(what, maker, start)
        taken.append(_describe(work, version, amendment=version == head.amendment))
        after = before.but(undone=work.tip.version + 1)
        move = Undone(gm=gm, branch=work.history.branch, head=after, was=head, step=version)
        work.move_head(move, number)
    return taken


def last_of(work: Transaction, gm: str) -> tuple[int, bool]:
    """A GM's last standing ruling, and whether an undo would take back just that."""
    head = work.history.head
    amended = work.log.event(head.amendment, Amended)[0] if head.amendment else None
    is_last, revision = not amended or amended.head.revision != head.revision, head.revision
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
