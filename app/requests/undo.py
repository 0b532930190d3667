"""Undo and redo."""

from typing import Annotated

import typer

from scarbook.app.history import undo
from scarbook.app.history.previews import Amendment
from scarbook.app.history.undo import AnothersRuling
from scarbook.app.reading.recent import Step
from scarbook.app.request import Request, Work
from scarbook.app.requests.corrections import Corrected, KeepOutcomes, Mend, Previewed, Strike
from scarbook.app.rulings.questions import Confirm
from scarbook.domain.errors import Refusal
from scarbook.grammar.options import Yes
from scarbook.grammar.verbs import Section, WrongUsage, verb

Steps = Annotated[int, typer.Option(metavar="N", min=1, help="How many.")]
Taken = dict[str, list[Step]]


class TakeBack(Request[Taken]):
    """With a `head`, it is refused if anything has happened since."""

    effect = "change"

    steps: int
    anyones: bool
    head: str | None

    def handle(self, work: Work) -> Taken:
        if self.head not in (None, work.transaction.tip.hash):
            raise Refusal(
                "The campaign has changed meanwhile, so nothing was undone.", code="stale"
            )
        anyones = self.anyones or work.answers.confirmed == work.transaction.tip.hash
        try:
            taken = undo.undo(work.transaction, work.actor.name, self.steps, anyones=anyones)
        except AnothersRuling as anothers:
            raise Confirm(anothers.question, anothers.head, anothers) from None
        return {"undone": taken}


class _StrikeOwn(Strike):
    def is_plain(self, amendment: Amendment) -> bool:
        return len(amendment.changed) == 1 and not amendment.conflicts


@verb("undo", Section.HISTORY, "undo --steps 2", alias="u")
class Undo(Previewed[Taken | Corrected]):
    """Take back the last ruling, or a whole amendment.

    There is no limit. Undoing another GM's ruling asks first, or needs --yes. Where others have
    ruled since, --mine is a `strike`, which asks only if it changes their rulings.
    """

    steps: Steps = 1
    yes: Yes = False
    mine: Annotated[
        bool, typer.Option("--mine", help="Your last ruling, whoever has ruled since.")
    ] = False
    mend: Mend = False
    keep_outcomes: KeepOutcomes = False

    def handle(self, work: Work) -> TakeBack | Strike:
        if (self.mine and self.steps > 1) or (self.mend and not self.mine):
            raise WrongUsage("--mine takes back one ruling, and --mend goes only with --mine.")
        if self.keep_outcomes and not self.mine:
            raise WrongUsage("--keep-outcomes goes only with --mine.")
        if not self.mine:
            return TakeBack(self.steps, self.yes, None)
        ruling, is_last = undo.last_of(work.transaction, work.actor.name)
        if is_last:
            return TakeBack(1, self.yes, work.transaction.tip.hash)
        return _StrikeOwn(ruling, yes=self.yes, mend=self.mend, keep_outcomes=self.keep_outcomes)


@verb("redo", Section.HISTORY, "redo")
class Redo(Request[Taken]):
    """Put back what was undone, with the same dice."""

    effect = "change"

    steps: Steps = 1

    def handle(self, work: Work) -> Taken:
        return {"redone": undo.redo(work.transaction, work.actor.name, self.steps)}
