"""Correcting the past: a preview that stores nothing, then a commit of exactly that preview."""

from dataclasses import replace

from scarbook.app.history import branches
from scarbook.app.history.appending import append_other_branches, append_rulings, settled
from scarbook.app.history.carrier import Carrier, as_it_stands, as_things_stood, given
from scarbook.app.history.differences import differences
from scarbook.app.history.merge_preview import with_other_branches
from scarbook.app.history.previews import Amendment, NewDie
from scarbook.app.history.scripts import CorrectionScript, MergeScript, Outline, Proposal, Script
from scarbook.app.rulings.cautions import caution
from scarbook.app.storage.transaction import Progress, Transaction
from scarbook.domain.decider.dice import Ask, Die
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.decider.state import Routing
from scarbook.domain.errors import Refusal
from scarbook.domain.history.amendment import Redecided, Take
from scarbook.domain.history.revisions import Action, Amended, Head, Revision
from scarbook.domain.text.english import counted
from scarbook.domain.text.limits import clean_text


def correction(
    work: Transaction, gm: str, action: Action, ruling: int, instruction: Instruction | None
) -> Script:
    """The script of `amend`, `insert` or `strike`."""
    place = work.standing(ruling)
    old, take = work.log.revision(place.revision), None
    if instruction:
        with as_things_stood(ruling):
            was = _blank(work, old, instruction) if action == "insert" else as_it_stands(work, old)
            take = given(work, gm, instruction, was, work.finder(place.position - 1))
    number = take.header.number if take else ruling
    return CorrectionScript(action, number, old.header.parent, place.position, take)


def _blank(work: Transaction, old: Revision, instruction: Instruction) -> Take:
    """A new ruling, at the table of the one that it goes before."""
    routing = Routing(gm=old.header.routing.gm, one_table=old.header.routing.one_table)
    number = work.history.last_ruling + 1
    header = old.header.but(number=number, routing=routing, dice={}, players_rolls=(), note=None)
    return Take(header, instruction.command, None)


def preview(
    work: Transaction, proposal: Proposal, ask: Ask | None, progress: Progress | None
) -> Amendment:
    script = proposal.script(work)
    if isinstance(script, CorrectionScript):
        action, ruling = script.action, script.ruling
        carrier = Carrier(work, proposal, script.base, ask)
        carrier.follow(script, progress)
    else:
        action, ruling = "merge", 0
        carrier = Carrier(work, proposal, script.plan.base, ask)
        carrier.merge(script.plan, progress)
    rewrite = carrier.rewrite
    amendment = Amendment(
        action=action,
        ruling=ruling,
        changed=tuple(carrier.changed()),
        new_dice=tuple(die for each in rewrite.rulings for die in _new_dice(each)),
        conflicts=tuple(carrier.conflicts),
        rules_changed=tuple(e.take.header.number for e in rewrite.rulings if e.rules_changed),
        present=tuple(differences(work.projections, rewrite.original, rewrite.world)),
        outline=Outline(proposal, script, work.tip.hash, tuple(rewrite.rulings), {}),
    )
    if isinstance(script, MergeScript):
        return with_other_branches(work, amendment, script, ask)
    if proposal.keep_outcomes:
        kept = (each.take.header.number for each in rewrite.rulings if each.kept)
        return replace(amendment, kept=tuple(kept))
    return replace(amendment, rewrites=_ended_sessions(work, amendment))


def _ended_sessions(work: Transaction, amendment: Amendment) -> tuple[int, ...]:
    """Those that have a later ruling which changes or becomes impossible."""
    later = {each.ruling for each in amendment.changed} | {e.ruling for e in amendment.conflicts}
    places = filter(None, map(work.timeline.of, later - {amendment.ruling}))
    under_way = work.world().table.session
    return tuple(sorted({e.session for e in places if e.session and e.session != under_way}))


def _new_dice(ruling: Redecided) -> list[NewDie]:
    take = ruling.take
    # A die that was only spare in the old command has no size, and is new once it is used.
    earlier = {key: each for key, each in take.header.dice.items() if each.size}
    return [
        NewDie(
            ruling=take.header.number,
            label=asked.label,
            thrown=f"d{result.size}" if isinstance(asked, Die) else counted(result.size, "coin"),
            result=result.value,
            source=result.source,
            kept=asked.key in earlier and earlier[asked.key][:2] == (result.value, "typed"),
        )
        for asked, result in ruling.fresh
    ]


def commit(
    work: Transaction,
    gm: str,
    amendment: Amendment,
    reason: str | None,
    branch: str | None,
    *,
    drop_conflicts: bool,
) -> None:
    """Append the previewed revisions and move the head once, so that one undo takes all back."""
    outline, script, number = amendment.outline, amendment.outline.script, amendment.ruling
    reason = None if reason is None else clean_text(reason)
    if work.tip.hash != outline.head:
        raise Refusal(
            "The campaign has changed since the preview, so nothing was stored. Try again.",
            code="stale",
        )
    if not number:
        return
    # A new branch takes the current one's conflicts, and no other's.
    has_conflicts = any(branch is None or each.branch for each in amendment.conflicts)
    if has_conflicts and not drop_conflicts and outline.proposal.resolutions is None:
        raise amendment.refusal()
    if branch is not None:
        branches.create(work, gm, branches.free_name(outline.others, branch), None)
    was, made_in, last = work.history.head, work.world().table.session, work.history.last_ruling
    merge, others = None, dict[str, Head | None]()
    if isinstance(script, MergeScript):
        base, position = script.plan.base, script.plan.position
        corrects = number in script.plan.corrected
        last, (merge, others) = script.last_ruling, append_other_branches(work, amendment, script)
    else:
        base, position, corrects = script.base, script.position, True
    old = work.timeline.of(number)
    revisions = append_rulings(work, outline.rulings, base, position)
    new = next((each for each in revisions if each.header.number == number), None)
    carried = {each.number for each in merge.origins} if merge else set()
    dropped, mends = settled(amendment.conflicts, None)
    move = Amended(
        gm=gm,
        branch=work.history.branch,
        head=Head(revision=revisions[-1].id if revisions else base, amendment=work.tip.version + 1),
        was=was,
        others=others,
        action=amendment.action,
        ruling=number,
        position=position,
        before=old.revision if old and corrects else None,
        after=new.id if new and corrects else None,
        session=new.session if new else old.session if old else None,
        made_in=made_in,
        last_ruling=max(last, work.history.last_ruling),
        reason=reason,
        changed=tuple(
            each.ruling
            for each in amendment.changed
            if each.ruling not in carried and not (corrects and each.ruling == number)
        ),
        dropped=dropped,
        mends=mends,
        merge=merge,
        kept=amendment.kept,
    )
    work.move_head(move, number)
    if new and corrects:
        caution(work, work.world(), new, reason)
    elif old and reason:
        caution(work, work.world(), work.log.revision(old.revision), reason)
