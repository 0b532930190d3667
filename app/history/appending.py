"""Appending a previewed correction's revisions to the log. Moving the head is up to the caller."""

from collections.abc import Iterator, Sequence

from scarbook.app.history import branches
from scarbook.app.history.previews import Amendment, Conflict
from scarbook.app.history.scripts import MergeScript
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.history.amendment import Redecided
from scarbook.domain.history.revisions import (
    BranchMerged,
    Head,
    Mend,
    Merge,
    Revision,
    RulingRevised,
)
from scarbook.domain.shared.combatants import CombatantAdded
from scarbook.store.log.codec import encode_command


def append_other_branches(
    work: Transaction, amendment: Amendment, script: MergeScript
) -> tuple[Merge, dict[str, Head | None]]:
    """Append the revisions of a merge's other branches. Gives its record, and their new heads."""
    merged, heads = [], dict[str, Head | None]()
    for name, rulings in amendment.outline.others.items():
        plan, was = script.others[name], work.history.heads.get(name)
        revisions = append_rulings(work, rulings, plan.base, plan.position)
        latest = was.amendment if was else branches.amendment_until(work, plan.position - 1)
        heads[name] = Head(revision=revisions[-1].id if revisions else plan.base, amendment=latest)
        dropped, mends = settled(amendment.conflicts, name)
        merged.append(
            BranchMerged(
                branch=name,
                was=was,
                fork=0 if was else plan.base,
                origins=plan.origins,
                dropped=dropped,
                mends=mends,
            )
        )
    merge = Merge(
        source=script.source,
        origins=script.plan.origins,
        branches=tuple(merged),
        struck_names=(*script.struck_names, *_secrets_that_lapse(amendment, script)),
        shares_mends=True,
    )
    return merge, heads


def _secrets_that_lapse(amendment: Amendment, script: MergeScript) -> Iterator[str]:
    """The names of those who never arrive, though text that speaks of them may."""
    lost = {each.ruling for each in amendment.conflicts if not each.stands}
    takes = (step.take for plan in (script.plan, *script.others.values()) for step in plan.steps)
    for fact in (f for take in takes if take.header.number in lost for f in take.meant or ()):
        if isinstance(fact, CombatantAdded) and (fact.hidden or fact.alias):
            yield fact.name


def append_rulings(
    work: Transaction, rulings: Sequence[Redecided], parent: int, position: int
) -> list[Revision]:
    revisions: list[Revision] = []
    for at, ruling in enumerate(rulings, start=position):
        header = _header(ruling, revisions[-1].id if revisions else parent, at)
        revisions.append(work.append_revision(header, ruling.decision.facts, ruling.session))
    return revisions


def settled(
    conflicts: Sequence[Conflict], branch: str | None
) -> tuple[tuple[int, ...], tuple[Mend, ...]]:
    """Which rulings a branch has lost, and what became of each of its conflicts."""
    own = [each for each in conflicts if each.branch == branch]
    mends = (Mend(ruling=each.ruling, how=each.resolution, reason=each.reason) for each in own)
    return tuple(each.ruling for each in own if not each.stands), tuple(mends)


def _header(ruling: Redecided, parent: int, position: int) -> RulingRevised:
    take, header = ruling.take, ruling.take.header
    is_carried = take.old is None and take.meant is not None
    was_changed = isinstance(header, RulingRevised) and header.changed
    revised = header.but(
        parent=parent,
        position=position,
        command=encode_command(take.command) if take.is_new else header.command,
        facts=len(ruling.decision.facts),
        routing=ruling.decision.routing,
        dice=ruling.dice,
    )
    changed = was_changed or (ruling.changed and not is_carried)
    return RulingRevised.model_validate(dict(revised, changed=changed, kept=ruling.kept))
