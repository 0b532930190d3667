"""Undo and redo."""

from dataclasses import dataclass
from typing import Annotated

import typer

from scarbook.app.history import undo
from scarbook.app.reading.recent import Step
from scarbook.app.request import Request, Work
from scarbook.domain.errors import Refusal

Steps = Annotated[int, typer.Option(metavar="N", min=1, help="How many.")]
Taken = dict[str, list[Step]]


@dataclass(frozen=True)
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
        gm = work.actor.name
        return {"undone": undo.undo(work.transaction, gm, self.steps, anyones=self.anyones)}


@dataclass(frozen=True)
class Redo(Request[Taken]):
    """Put back what was undone, with the same dice."""

    effect = "change"

    steps: Steps = 1

    def handle(self, work: Work) -> Taken:
        return {"redone": undo.redo(work.transaction, work.actor.name, self.steps)}
