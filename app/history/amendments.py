"""Correcting the past: a preview that stores nothing, then a commit of exactly that preview."""

from dataclasses import dataclass, field

from scarbook.app.history import branches
from scarbook.app.history.differences import Difference, differences
from scarbook.app.reading.viewer import Viewer
from scarbook.app.reading.views import NOT_IN_JSON
from scarbook.app.rulings.dice_questions import Asker
from scarbook.app.rulings.make import Order, check_installed, resolve, routed
from scarbook.app.storage.transaction import Progress, Transaction
from scarbook.domain.decider.dice import Ask, Die, DieSource
from scarbook.domain.errors import Missing, Refusal
from scarbook.domain.history.amendment import Redecided, Rewrite
from scarbook.domain.history.revisions import Action, Amended, Head, Revision, RulingRevised
from scarbook.domain.text.english import counted, listed
from scarbook.domain.text.limits import clean_text
from scarbook.store.log.codec import encode_command


@dataclass(frozen=True)
class ChangedRuling:
    """A ruling that comes out differently. One side is empty if it is inserted or struck."""

    ruling: int
    before: tuple[str, ...]
    after: tuple[str, ...]
    because: str | None = None
    """Why, where that would not be plain."""


@dataclass(frozen=True)
class NewDie:
    """A die that the amended past needs and the original did not, or a throw of another size."""

    ruling: int
    label: str
    thrown: str
    result: int
    source: DieSource
    kept: bool
    """Whether this is a typed count of heads that is kept, although its pool has changed."""


@dataclass(frozen=True)
class Conflict:
    """A later ruling that the amendment makes impossible."""

    ruling: int
    typed: str | None
    lines: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Request:
    """A correction as it was asked for, which can be previewed again."""

    action: Action
    ruling: int
    order: Order | None
    asker: Asker = field(compare=False)


@dataclass(frozen=True)
class _Plan:
    request: Request
    head: str
    position: int
    session: int | None
    before: int | None
    rulings: tuple[Redecided, ...]


@dataclass(frozen=True)
class Amendment:
    """All that would follow from a correction. Nothing is stored until `Campaign.commit`."""

    action: Action
    ruling: int
    changed: tuple[ChangedRuling, ...]
    new_dice: tuple[NewDie, ...]
    conflicts: tuple[Conflict, ...]
    """The rest of the preview shows the campaign without these."""
    rules_changed: tuple[int, ...]
    """Later rulings that today's rules would decide differently even without the amendment."""
    present: tuple[Difference, ...]
    """The change to the present. Deaths and returns from death come first."""
    _plan: _Plan = field(metadata=NOT_IN_JSON, repr=False)

    def check(self) -> None:
        """Refuse if there are conflicts, with the ways on."""
        if self.conflicts:
            first = self.conflicts[0]
            numbers = listed(f"#{each.ruling}" for each in self.conflicts[:10])
            more = " and more" if len(self.conflicts) > 10 else ""
            raise Refusal(
                f"That makes {numbers}{more} impossible. #{first.ruling}: {first.reason} "
                "Nothing was changed. Add --drop-conflicts to drop what can't stand, add "
                "--branch NAME to try it on a new branch, or correct the present instead "
                "(`hit`, `heal`, `kill`, `revive`, `edit`).",
                code="conflict",
            )


def preview(
    work: Transaction, request: Request, ask: Ask | None, progress: Progress | None = None
) -> Amendment:
    action, ruling, order = request.action, request.ruling, request.order
    place = work.standing(ruling)
    base = place.position - 1
    places = work.timeline.places(after=base)
    there = work.log.revision(place.revision)
    target, places = (None, places) if action == "insert" else (there, places[1:])
    number = target.header.number if target else work.history.last_ruling + 1

    old, rewrite = work.world(base), Rewrite(work.world(base), work.history.seed, ask)
    present = Viewer(work.projections, work.world())
    if target:
        target.evolve(old)
    if order:
        try:
            replaced = work.log.codec.decode_command(target.header.command) if target else None
            finder = routed(work.finder(base), there.header.routing, order.fight)
            command = resolve(work, order.command, finder)
            rewrite.put(number, command, finder.world.routing, target, replaced)
        except Refusal as refusal:
            raise Refusal(
                f"As things stood before #{ruling}: {refusal}", code=refusal.code
            ) from None
        check_installed(work, *rewrite.rulings[0].facts)
    conflicts = []
    for done, later in enumerate(places):
        if progress:
            progress(done, len(places))
        revision = work.log.revision(later.revision)
        try:
            rewrite.carry(revision, work.log.codec.decode_command(revision.header.command), old)
        except Refusal as refusal:
            conflicts.append(_conflict(revision, refusal, present))
        revision.evolve(old)

    amended = Viewer(work.projections, rewrite.world)
    struck = (
        [ChangedRuling(number, present.lines(target.facts), ())] if target and not order else []
    )
    return Amendment(
        action=action,
        ruling=number,
        changed=(*struck, *_changed(rewrite.rulings, number, present, amended)),
        new_dice=tuple(die for each in rewrite.rulings for die in _new_dice(each)),
        conflicts=tuple(conflicts),
        rules_changed=tuple(each.number for each in rewrite.rulings if each.rules_changed),
        present=tuple(differences(work.projections, old, rewrite.world)),
        _plan=_Plan(
            request=request,
            head=work.tip.hash,
            position=place.position,
            session=rewrite.rulings[0].session if order else place.session,
            before=target.id if target else None,
            rulings=tuple(rewrite.rulings),
        ),
    )


def refreshed(work: Transaction, amendment: Amendment, ask: Ask | None) -> Amendment:
    """The same correction, previewed again if anything has happened since."""
    plan = amendment._plan
    return amendment if work.tip.hash == plan.head else preview(work, plan.request, ask)


def _conflict(revision: Revision, refusal: Refusal, present: Viewer) -> Conflict:
    reason = str(refusal)
    if isinstance(refusal, Missing):
        name = present.fight(refusal.id) if refusal.kind == "fight" else present.who(refusal.id)
        reason = f"{name} is not in the campaign at that point."
    header = revision.header
    return Conflict(header.number, header.typed, present.lines(revision.facts), _cause(reason))


def _cause(message: str) -> str:
    """A refusal without its last sentence, the way out, which is meant for the present."""
    sentences = message.split(". ")
    return message if len(sentences) == 1 else ". ".join(sentences[:-1]) + "."


def _changed(
    rulings: list[Redecided], target: int, present: Viewer, amended: Viewer
) -> list[ChangedRuling]:
    """A ruling whose facts differ only in an id reads the same, and is not worth listing."""
    told = (
        ChangedRuling(
            each.number,
            present.lines(each.old.facts) if each.old else (),
            amended.lines(each.facts),
            each.because,
        )
        for each in rulings
        if each.changed or each.number == target
    )
    return [each for each in told if each.before != each.after or each.ruling == target]


def _new_dice(ruling: Redecided) -> list[NewDie]:
    earlier = ruling.old.header.dice if ruling.old else {}
    return [
        NewDie(
            ruling=ruling.number,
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
    plan = amendment._plan
    reason = None if reason is None else clean_text(reason)
    if work.tip.hash != plan.head:
        raise Refusal(
            "The campaign has changed since the preview, so nothing was stored. Try again.",
            code="stale",
        )
    if not drop_conflicts and branch is None:
        amendment.check()
    if branch is not None:
        branches.create(work, gm, branch, None)
    was, made_in = work.history.head, work.world().table.session
    base = work.timeline.at(plan.position - 1)
    parent, first = base.revision if base else 0, work.tip.version + 1
    for position, ruling in enumerate(plan.rulings, start=plan.position):
        header = _header(work, gm, amendment, ruling, parent, position)
        parent = work.append_revision(header, ruling.facts, ruling.session).id
    move = Amended(
        gm=gm,
        branch=work.history.branch,
        head=Head(revision=parent, amendment=work.tip.version + 1),
        was=was,
        action=amendment.action,
        ruling=amendment.ruling,
        position=plan.position,
        before=plan.before,
        after=None if amendment.action == "strike" else first,
        session=plan.session,
        made_in=made_in,
        last_ruling=work.history.last_ruling,
        reason=reason,
        changed=tuple(each.ruling for each in amendment.changed if each.ruling != amendment.ruling),
        dropped=tuple(each.ruling for each in amendment.conflicts),
    )
    work.move_head(move, amendment.ruling)


def _header(
    work: Transaction, gm: str, amendment: Amendment, ruling: Redecided, parent: int, position: int
) -> RulingRevised:
    old, order = ruling.old.header if ruling.old else None, amendment._plan.request.order
    if old and ruling.number != amendment.ruling:
        gm, made_at, command, note, typed = old.gm, old.made_at, old.command, old.note, old.typed
        changed = ruling.changed or (isinstance(old, RulingRevised) and old.changed)
    else:
        assert order, "a struck ruling has no new revision"
        made_at, command, typed = work.time, encode_command(ruling.command), order.typed
        note, changed = order.note or (old.note if old else None), True
    return RulingRevised(
        gm=gm,
        number=ruling.number,
        parent=parent,
        position=position,
        made_at=made_at,
        command=command,
        facts=len(ruling.facts),
        routing=ruling.routing,
        dice=ruling.dice,
        note=note,
        typed=typed,
        changed=changed,
    )
