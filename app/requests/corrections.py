"""Correcting the past: amend, insert, strike, fix and merge."""

from dataclasses import dataclass

from scarbook.app.history import amendments
from scarbook.app.history.previews import Amendment
from scarbook.app.history.scripts import Proposal
from scarbook.app.request import Request, Work


@dataclass(frozen=True)
class Propose(Request[Amendment]):
    """All that would follow from a correction. Nothing is stored."""

    proposal: Proposal

    def handle(self, work: Work) -> Amendment:
        return amendments.preview(work.transaction, self.proposal, work.answers.ask, work.progress)


@dataclass(frozen=True)
class Commit(Request[Amendment]):
    """Store what was previewed. With `refresh`, that is previewed again if it is out of date."""

    effect = "change"

    amendment: Amendment
    reason: str | None = None
    drop_conflicts: bool = False
    branch: str | None = None
    refresh: bool = False

    def handle(self, work: Work) -> Amendment:
        transaction, final, drop = work.transaction, self.amendment, self.drop_conflicts
        if self.refresh and transaction.tip.hash != final.outline.head:
            final = Propose(final.outline.proposal).handle(work)
        amendments.commit(
            transaction, work.actor.name, final, self.reason, self.branch, drop_conflicts=drop
        )
        return final
