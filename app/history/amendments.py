"""Correcting the past: a preview that stores nothing, then a commit of exactly that preview."""

from scarbook.app.history import branches
from scarbook.app.history.carrier import Carrier, as_things_stood, given
from scarbook.app.history.differences import differences
from scarbook.app.history.previews import Amendment, NewDie
from scarbook.app.history.requests import Outline, Request, Script
from scarbook.app.rulings.cautions import caution
from scarbook.app.rulings.make import Instruction
from scarbook.app.storage.transaction import Progress, Transaction
from scarbook.domain.decider.dice import Ask, Die
from scarbook.domain.decider.state import Routing
from scarbook.domain.errors import Refusal
from scarbook.domain.history.amendment import Redecided, Take, spare_dice
from scarbook.domain.history.merge import Plan
from scarbook.domain.history.revisions import Action, Amended, Head, Mend, Merge, RulingRevised
from scarbook.domain.text.english import counted
from scarbook.domain.text.limits import clean_text
from scarbook.store.log.codec import encode_command


def correction(
    work: Transaction, gm: str, action: Action, ruling: int, instruction: Instruction | None
) -> Script:
    """The script of `amend`, `insert` or `strike`."""
    place = work.standing(ruling)
    if instruction is None:
        return Script(action, ruling, place.position, Plan(replaced={ruling: None}))
    header, finder = work.log.revision(place.revision).header, work.finder(place.position - 1)
    if action == "insert":
        routing = Routing(gm=header.routing.gm, one_table=header.routing.one_table)
        header = header.but(
            number=work.history.last_ruling + 1,
            routing=routing,
            dice={},
            players_rolls=(),
            note=None,
        )
    with as_things_stood(ruling):
        old = work.log.codec.decode_command(header.command) if action == "amend" else None
        take = given(
            work,
            gm,
            instruction,
            Take(header, old or instruction.command, None),
            finder,
            spare_dice(old),
        )
    plan = Plan(before={ruling: [take]}) if action == "insert" else Plan(replaced={ruling: take})
    return Script(action, header.number, place.position, plan)


def preview(
    work: Transaction, request: Request, ask: Ask | None, progress: Progress | None = None
) -> Amendment:
    script = request.script(work)
    carrier = Carrier(work, request.gm, script.position, request.resolutions, ask)
    carrier.follow(script.plan, is_given=script.source is None, progress=progress)
    rewrite = carrier.rewrite
    return Amendment(
        action=script.action,
        ruling=script.ruling,
        changed=tuple(carrier.changed()),
        new_dice=tuple(die for each in rewrite.rulings for die in _new_dice(each)),
        conflicts=tuple(carrier.conflicts),
        rules_changed=tuple(e.take.header.number for e in rewrite.rulings if e.rules_changed),
        present=tuple(differences(work.projections, rewrite.original, rewrite.world)),
        _outline=Outline(request, script, work.tip.hash, tuple(rewrite.rulings)),
    )


def refreshed(work: Transaction, amendment: Amendment, ask: Ask | None) -> Amendment:
    """The same correction, previewed again if anything has happened since."""
    outline = amendment._outline
    return amendment if work.tip.hash == outline.head else preview(work, outline.request, ask)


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
    outline, script = amendment._outline, amendment._outline.script
    reason = None if reason is None else clean_text(reason)
    if work.tip.hash != outline.head:
        raise Refusal(
            "The campaign has changed since the preview, so nothing was stored. Try again.",
            code="stale",
        )
    if not script.ruling:
        return
    if not drop_conflicts and branch is None:
        amendment.check()
    if branch is not None:
        branches.create(work, gm, branch, None)
    was, made_in = work.history.head, work.world().table.session
    base, old = work.timeline.at(script.position - 1), work.timeline.of(script.ruling)
    parent, new = base.revision if base else 0, None
    for position, ruling in enumerate(outline.rulings, start=script.position):
        header = _header(ruling, parent, position)
        revision = work.append_revision(header, ruling.decision.facts, ruling.session)
        parent, new = revision.id, revision if header.number == script.ruling else new
    origins = tuple(script.plan.origins)
    carried = {each.number or 0 for each in origins}
    corrects = script.source is None or script.ruling in script.plan.replaced
    move = Amended(
        gm=gm,
        branch=work.history.branch,
        head=Head(revision=parent, amendment=work.tip.version + 1),
        was=was,
        action=script.action,
        ruling=script.ruling,
        position=script.position,
        before=old.revision if old and corrects else None,
        after=new.id if new and corrects else None,
        session=new.session if new else old.session if old else None,
        made_in=made_in,
        last_ruling=max([work.history.last_ruling, *carried]),
        reason=reason,
        changed=tuple(
            each.ruling
            for each in amendment.changed
            if each.ruling not in carried and not (corrects and each.ruling == script.ruling)
        ),
        dropped=tuple(each.ruling for each in amendment.conflicts if not each.stands),
        mends=tuple(
            Mend(ruling=each.ruling, how=each.resolution, reason=each.reason)
            for each in amendment.conflicts
        ),
        merge=None if script.source is None else Merge(source=script.source, origins=origins),
    )
    work.move_head(move, script.ruling)
    if new and corrects:
        caution(work, work.world(), new, reason)
    elif old and reason:
        caution(work, work.world(), work.log.revision(old.revision), reason)


def _header(ruling: Redecided, parent: int, position: int) -> RulingRevised:
    take, (facts, routing) = ruling.take, ruling.decision
    header = take.header
    is_carried = take.old is None and take.meant is not None
    return RulingRevised(
        gm=header.gm,
        number=header.number,
        parent=parent,
        position=position,
        made_at=header.made_at,
        command=encode_command(take.command) if take.is_new else header.command,
        facts=len(facts),
        routing=routing,
        dice=ruling.dice,
        players_rolls=header.players_rolls,
        note=header.note,
        typed=header.typed,
        changed=(ruling.changed and not is_carried)
        or (isinstance(header, RulingRevised) and header.changed),
    )
