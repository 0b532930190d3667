"""Taking each later ruling through a correction, and settling those that are in conflict."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from scarbook.app.history.differences import gravest
from scarbook.app.history.previews import ChangedRuling, Conflict
from scarbook.app.reading.viewer import Viewer
from scarbook.app.rulings.make import Instruction, check_installed, resolve, routed
from scarbook.app.storage.transaction import Progress, Transaction
from scarbook.domain.decider.dice import Ask, Result
from scarbook.domain.decider.draft import evolve
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Entity
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Missing, Refusal
from scarbook.domain.history.amendment import (
    Redecided,
    Retouch,
    Rewrite,
    SmallestMend,
    Take,
    spare_dice,
)
from scarbook.domain.history.merge import Plan
from scarbook.domain.history.renumbering import numbers_in
from scarbook.domain.history.revisions import Revision
from scarbook.projections.sql.state import StoredState

E = TypeVar("E", bound=Entity)

_BOTH_CHANGED = "Both sides have changed it, and ours is kept."


@contextmanager
def as_things_stood(ruling: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"As things stood before #{ruling}: {refusal}", code=refusal.code) from None


def given(
    work: Transaction,
    gm: str,
    instruction: Instruction,
    old: Take,
    finder: Finder,
    spare: Mapping[str, Result],
) -> Take:
    """A command that the GM gives now, with the number, the dice and the note of the `old`."""
    header, command = old.header, instruction.command
    if isinstance(command, Retouch):
        finder = replace(finder, world=finder.world.fork(header.routing))
        command = command.applied_to(old.command, finder)
        typed = work.projections.line(command, finder.world) or instruction.typed
    else:
        finder = routed(finder, header.routing, instruction.fight)
        command, typed = resolve(work, command, finder), instruction.typed
    header = header.but(
        gm=gm,
        made_at=work.time,
        routing=finder.world.routing,
        dice={**spare, **header.dice},
        note=instruction.note or header.note,
        typed=typed,
    )
    return Take(header, command, old.old, is_new=True)


@dataclass(frozen=True)
class _Amended:
    """The domain's `Directory` for the past as it is being rewritten."""

    world: World
    base: StoredState

    def combatants(self) -> list[Combatant]:
        return self._with_changes(Combatant, self.base.combatants())

    def fights(self) -> list[Fight]:
        return self._with_changes(Fight, self.base.fights())

    def _with_changes(self, cls: type[E], stored: Sequence[E]) -> list[E]:
        changed = (id for kind, id in self.world.changed if kind == cls.kind)
        return self.world.find_all(cls, dict.fromkeys([*(each.id for each in stored), *changed]))


class Carrier:
    def __init__(
        self,
        work: Transaction,
        gm: str,
        position: int,
        resolutions: Mapping[int, Instruction | None] | None,
        ask: Ask | None,
    ) -> None:
        self._work, self._gm, self._base, self._resolutions = work, gm, position - 1, resolutions
        base = work.world(self._base) if self._base else World(work.game)
        self.rewrite = Rewrite(base.fork(), base.fork(), work.history.seed, ask)
        self.conflicts: list[Conflict] = []
        self._present = Viewer(work.projections, work.world())
        self._struck: list[ChangedRuling] = []
        self._causes: dict[str | int, int] = {}
        """The first conflict with each reason, and that to which each lapsed ruling goes back."""

    def follow(self, plan: Plan, *, is_given: bool, progress: Progress | None) -> None:
        """If the plan `is_given` by the GM now, a refusal of its own commands is final."""
        places, decode = (
            self._work.timeline.places(after=self._base),
            self._work.log.codec.decode_command,
        )
        for done, old in enumerate(self._work.log.revisions([each.revision for each in places])):
            if progress:
                progress(done, len(places))
            header, number = old.header, old.header.number
            for new in plan.before.get(number, ()):
                self._bring(new, None, number, is_given=is_given)
            if dice := plan.their_dice(number):
                header = header.but(dice=dice | header.dice)
            if number in plan.replaced and plan.replaced[number] is None:
                self._strike(old)
            else:
                own = Take(header, decode(header.command), old, meant=old.facts)
                if theirs := plan.replaced.get(number):
                    self._bring(replace(theirs, old=old), own, number, is_given=is_given)
                elif number in plan.disputed:
                    self._settle(own, Refusal(_BOTH_CHANGED), SmallestMend("lapse", None), own)
                else:
                    self._carry(own)
            old.evolve(self.rewrite.original)
        for new in plan.before.get(0, ()):
            self._carry(new)
        for new in plan.refused:
            header = new.header
            self.conflicts.append(
                Conflict(header.number, header.typed, (), _BOTH_CHANGED, resolution="lapse")
            )

    def _strike(self, old: Revision) -> None:
        self._struck.append(ChangedRuling(old.header.number, self._present.lines(old.facts), ()))
        self.rewrite.note_change(old.header.number, old.facts)

    def _bring(self, take: Take, own: Take | None, before: int, *, is_given: bool) -> None:
        if is_given:
            with as_things_stood(before):
                self._add_given(take)
        else:
            self._carry(take, own)

    def _add_given(self, take: Take) -> None:
        ruling = self.rewrite.decide(take)
        check_installed(self._work, *ruling.decision.facts)
        self.rewrite.add(ruling)

    def _carry(self, take: Take, own: Take | None = None) -> None:
        """`own` is our version, which stays if `take` is another side's and can't stand."""
        try:
            self.rewrite.add(self.rewrite.decide(take))
        except Refusal as refusal:
            wanted = self._resolutions is not None and take.header.number not in self._resolutions
            self._settle(take, refusal, self.rewrite.mend(take, refusal, asking=wanted), own)

    def _settle(self, take: Take, refusal: Refusal, mend: SmallestMend, own: Take | None) -> None:
        number, rewrite, resolutions = take.header.number, self.rewrite, self._resolutions
        instruction = resolutions.get(number) if resolutions else None
        accepted = resolutions is not None and number not in resolutions
        viewer = Viewer(self._work.projections, rewrite.world.fork())
        evolve(viewer.world, mend.ruling.decision.facts if mend.ruling else ())
        reason = self._reason(refusal)
        conflict = Conflict(
            ruling=number,
            typed=take.header.typed,
            lines=self._present.lines(take.old.facts) if take.old else (),
            reason=reason,
            mend=mend.how,
            mended=viewer.lines(mend.ruling.decision.facts) if mend.ruling else (),
            resolution=mend.how if accepted else "replace" if instruction else "drop",
            follows=None if mend.ruling or own else self._cause(take, reason),
            stands=bool(instruction or own or (accepted and mend.ruling)),
        )
        self.conflicts.append(conflict)
        if instruction:
            directory = _Amended(rewrite.world, self._work.state(self._base))
            finder = replace(self._work.finder(), world=rewrite.world, directory=directory)
            with as_things_stood(number):
                self._add_given(
                    given(self._work, self._gm, instruction, take, finder, spare_dice(take.command))
                )
        elif accepted and mend.ruling:
            mended = mend.ruling.take
            typed = (
                self._work.projections.line(mended.command, rewrite.world) or mended.header.typed
            )
            mended = replace(mended, header=mended.header.but(typed=typed))
            rewrite.add(replace(mend.ruling, take=mended))
        elif own:
            self._carry(own)
        else:
            self._causes[number] = conflict.follows or number
            self._causes.setdefault(reason, conflict.follows or number)
            rewrite.note_change(number, take.old.facts if take.old else ())

    def _reason(self, refusal: Refusal) -> str:
        """A refusal without its last sentence, the way out, which is meant for the present."""
        if isinstance(refusal, Missing):
            known = self._present.world.load(refusal.kind, refusal.id)
            name = self._present.fight if refusal.kind == Fight.kind else self._present.who
            what = name(refusal.id) if known else f"The {refusal.kind} that it names"
            return f"{what} is not in the campaign at that point."
        sentences = str(refusal).split(". ")
        return str(refusal) if len(sentences) == 1 else ". ".join(sentences[:-1]) + "."

    def _cause(self, take: Take, reason: str) -> int | None:
        """The lapsed ruling that made its fight or someone in it, else one with the same reason."""
        place = take.old and self._work.timeline.of(take.header.number)
        routing = take.header.routing.but(fight=place.fight if place else None)
        makers = sorted(numbers_in(take.command) | numbers_in(routing))
        causes: list[str | int] = [*makers, reason]
        return next((self._causes[each] for each in causes if each in self._causes), None)

    def changed(self) -> Iterator[ChangedRuling]:
        """A ruling whose facts differ only in an id reads the same, and is not worth listing."""
        yield from self._struck
        amended = Viewer(self._work.projections, self.rewrite.world)
        for each in (each for each in self.rewrite.rulings if each.changed):
            take = each.take
            before = self._present.lines(take.old.facts) if take.old else ()
            if before != (after := amended.lines(each.decision.facts)) or take.is_new:
                yield ChangedRuling(take.header.number, before, after, _why(each, amended))


def _why(ruling: Redecided, viewer: Viewer) -> str | None:
    if isinstance(ruling.because, str):
        return ruling.because
    found = ((cause.ruling, gravest(viewer, cause.was, cause.now)) for cause in ruling.because)
    said = (f"After #{number}, {e.who}: {e.before} -> {e.after}." for number, e in found if e)
    return " ".join(said) or None
