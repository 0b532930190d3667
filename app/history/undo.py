"""Undo and redo. Neither removes anything: each appends an event that moves the head."""

from scarbook.app.reading.recent import Step, describe, last_step
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.errors import SAME, Refusal, Way
from scarbook.domain.history.revisions import Amended, Head, Redone, Undone
from scarbook.domain.text.english import counted
from scarbook.projections.secrets.past import back_from


class AnothersRuling(Refusal):
    """An undo would take back what another GM did. `head` is the log's hash at that moment."""

    code = "anothers_ruling"

    def __init__(self, what: str, gm: str, head: str) -> None:
        anyway = Way("To undo it anyway", SAME, yes=True)
        super().__init__(f"{what} was made by {gm}, not by you.", anyway)
        self.question = f"{what} was made by {gm}. Undo it?"
        self.head = head


def undo(work: Transaction, gm: str, steps: int, *, anyones: bool) -> list[Step]:
    start, taken = work.tip.hash, list[Step]()
    for done in range(_checked(steps)):
        if not (last := last_step(work)):
            raise _run_out("undo", done)
        if last.gm != gm and not anyones:
            what = f"{'The amendment of ' * last.is_amendment}#{last.ruling}"
            raise AnothersRuling(what, last.gm, start)
        taken.append(describe(work, last.version, amendment=last.is_amendment))
        head, after = work.history.head, last.before.but(undone=work.tip.version + 1)
        move = Undone(gm=gm, branch=work.history.branch, head=after, was=head, step=last.version)
        if last.is_amendment:
            move = move.but(others=_unmerged(work, last.version))
        work.move_head(move, last.ruling)
    return taken


Heads = dict[str, Head | None]


def _unmerged(work: Transaction, amendment: int) -> Heads:
    """Where the other branches were, if a merge into this one moved them as well."""
    amended, _ = work.log.event(amendment, Amended)
    if not amended.merge or amended.branch != work.history.branch:
        return {}
    before = {each.branch: each.was for each in amended.merge.branches}
    return _unplayed(work, amended.others, before)


def _unplayed(work: Transaction, now: Heads, then: Heads) -> Heads:
    """A branch that has been played on since stays as it is."""
    return {name: then[name] for name in now if work.history.heads.get(name) == now[name]}


def last_of(work: Transaction, gm: str) -> tuple[int, bool]:
    """A GM's last standing ruling, and whether an undo would take back just that."""
    last = last_step(work)
    head = work.history.head.revision
    for revision, header in back_from(work.log, head):
        if header.gm == gm:
            return header.number, revision == head and not (last and last.is_amendment)
    raise Refusal(f"No ruling of {gm}'s stands, so there is nothing to undo.")


def redo(work: Transaction, gm: str, steps: int) -> list[Step]:
    restored = []
    for done in range(_checked(steps)):
        head = work.history.head
        if head.undone is None:
            raise _run_out("redo", done)
        undone, row = work.log.event(head.undone, Undone)
        move = Redone(gm=gm, branch=undone.branch, head=undone.was, was=head, step=undone.step)
        if undone.others:
            merged, _ = work.log.event(undone.step, Amended)
            move = move.but(others=_unplayed(work, undone.others, merged.others))
        work.move_head(move, row.ruling)
        restored.append(describe(work, undone.step, amendment=undone.step == undone.was.amendment))
    return restored


def _checked(steps: int) -> int:
    if steps < 1:
        raise Refusal("The number of steps is at least 1. Leave it out for one step.", code="usage")
    return steps


def _run_out(verb: str, possible: int) -> Refusal:
    if possible:
        return Refusal(
            f"Only {counted(possible, 'step')} can be {verb}ne, so none was.",
            Way(f"To {verb} that many", verb, steps=possible),
        )
    why = "No ruling stands" if verb == "undo" else "Redo follows an undo, until the next ruling"
    return Refusal(f"There is nothing to {verb}. {why}.")
