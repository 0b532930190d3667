"""The pages that only the GM has. They read the campaign itself, which has no screen."""

from collections.abc import Callable
from dataclasses import dataclass

from scarbook.app import Campaign, Refusal
from scarbook.web.pages.request import PageRequest, found
from scarbook.web.server.long_poll import Page


@dataclass(frozen=True)
class GmPages:
    campaign: Campaign
    stopping: Callable[[], bool]

    def audit(self, request: PageRequest) -> Page:
        ruling = request.number("ruling")
        entries = found(lambda: self.campaign.audit(ruling, progress=self._unless_stopping))
        return request.show("audit.html", leaf=request.leaf(entries[::-1]), ruling=ruling)

    def branches(self, request: PageRequest) -> Page:
        branches = self.campaign.branches()
        current = next(each.name for each in branches if each.current)
        other = request.asked.get("compare")
        differences = found(lambda: self.campaign.diff(current, other)) if other else []
        return request.show(
            "branches.html", branches=branches, other=other, differences=differences
        )

    def _unless_stopping(self, done: int, total: int) -> None:
        """The audit reads the whole log, and Ctrl-C should not wait for that."""
        if self.stopping():
            raise Refusal("The server is stopping.")
