"""What a merge's preview has beyond an amendment's: its other branches, and what it says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scarbook.app.history.carrier import Carrier
from scarbook.app.history.previews import Amendment, Conflict, MergedBranch
from scarbook.app.history.scripts import MergeScript
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.dice import Ask
from scarbook.domain.history.amendment import Redecided
from scarbook.domain.history.merge import MergePlan
from scarbook.domain.history.namesakes import renamed
from scarbook.domain.history.revisions import brought
from scarbook.domain.shared.rest import Rest
from scarbook.domain.shared.sessions import StartSession
from scarbook.domain.text.english import counted, listed


def with_other_branches(
    work: Transaction, amendment: Amendment, script: MergeScript, ask: Ask | None
) -> Amendment:
    """The whole preview, from that of the current branch."""
    outline, conflicts = amendment.outline, list(amendment.conflicts)
    first = _first_touched(script.plan, outline.rulings, conflicts)
    notices = [*_order(outline.rulings), *_left_out(script.plan), *_namesakes(outline.rulings)]
    branches, others = [], {}
    for name, plan in script.others.items():
        is_new = name not in work.history.heads
        if not (is_new or plan.steps or plan.old):
            continue
        carrier = Carrier(work, outline.proposal, plan.base, ask)
        carrier.merge(plan, None)
        rulings = tuple(carrier.rewrite.rulings)
        touched = _first_touched(plan, rulings, carrier.conflicts)
        if is_new and not touched and plan.base:
            touched = work.log.revision(plan.base).header.number
        if touched:
            first, others[name] = first or touched, rulings
            conflicts += (replace(each, branch=name) for each in carrier.conflicts)
            lost = [each.ruling for each in carrier.conflicts if not each.stands]
            branches.append(MergedBranch(name, is_new, len(brought(plan.origins, lost))))
    return replace(
        amendment,
        ruling=first,
        conflicts=tuple(conflicts),
        branches=tuple(branches),
        notices=(*notices, *_branches(branches, script.played_on)) if first else (),
        outline=replace(outline, others=others),
    )


def _first_touched(
    plan: MergePlan, rulings: Sequence[Redecided], conflicts: Sequence[Conflict]
) -> int:
    """A ruling by which to know the merge, or 0 if it leaves the branch as it is."""
    was = [each.header.number for each in plan.old]
    now = [each.take.header.number for each in rulings]
    touched = [
        *plan.corrected,
        *brought(plan.origins, ()),
        *(each.ruling for each in conflicts),
        *plan.twins,
        *(each.take.header.number for each in rulings if each.changed),
        *(number for index, number in enumerate(was) if now[index : index + 1] != [number]),
    ]
    return next(iter(touched), 0)


def _order(rulings: Sequence[Redecided]) -> Iterator[str]:
    first = next((n for n, each in enumerate(rulings) if not each.take.old), len(rulings))
    if ours := next((each for each in rulings[first:] if each.take.old), None):
        theirs = rulings[first].take.header.number
        yield f"Their #{theirs} goes before your #{ours.take.header.number}."


def _left_out(plan: MergePlan) -> Iterator[str]:
    if plan.lapsed:
        numbers = listed(f"#{number}" for number in plan.lapsed)
        yield f"Your {numbers} lapsed as a conflict in an earlier merge there, and so here too."
    for number, command in plan.twins.items():
        if isinstance(command, StartSession):
            yield f"Both sides started a session on {command.date}, so the two are one (#{number})."
        elif isinstance(command, Rest):
            yield f"Both sides rested in one session, so only the longer rest counts (#{number})."
        else:
            yield f"Both sides ended the session, so it ends once (#{number})."


def _namesakes(rulings: Sequence[Redecided]) -> Iterator[str]:
    for ruling in rulings:
        for was, now in renamed(ruling):
            whose = "Your" if ruling.take.old else "Their"
            yield f"{whose} {was} is now called {now} (#{ruling.take.header.number})."


def _branches(branches: Sequence[MergedBranch], played_on: str | None) -> Iterator[str]:
    for each in branches:
        rulings = counted(each.rulings, "ruling")
        if each.new:
            yield f"The branch {each.name} comes too, with {rulings} of its own."
        else:
            yield f"The branch {each.name} is merged too, and gains {rulings}."
        if each.name == played_on:
            name = f'"{each.name}"' if " " in each.name else each.name
            yield f"Play there was on that branch. You stay on this one, until `switch {name}`."
