"""The pages that only the GM has. They read the campaign itself, which has no screen."""

from collections.abc import Callable

from scarbook.app import Campaign, Refusal
from scarbook.web.pages.request import PageRequest, found
from scarbook.web.pages.revisions import compared, earlier_versions
from scarbook.web.server.long_poll import Page

_CORRECTING = ("revision", "amend", "insert", "strike", "merge")


def audit(campaign: Campaign, stopping: Callable[[], bool], request: PageRequest) -> Page:
    def unless_stopping(done: int, total: int) -> None:
        """The audit reads the whole log, and Ctrl-C should not wait for that."""
        if stopping():
            raise Refusal("The server is stopping.")

    ruling = request.number("ruling")
    entries = found(lambda: campaign.audit(ruling, progress=unless_stopping))
    replaced, only = earlier_versions(entries), request.asked.get("only")
    shown = [each for each in entries if not only or each.action in _CORRECTING]
    leaf = request.leaf(shown[::-1])
    return request.show(
        "audit.html", leaf=leaf, ruling=ruling, only=only, replaced=replaced, compared=compared
    )


def branches(campaign: Campaign, request: PageRequest) -> Page:
    known = campaign.branches()
    current = next(each.name for each in known if each.current)
    other = request.asked.get("compare")
    differences = found(lambda: campaign.diff(current, other)) if other else []
    return request.show("branches.html", branches=known, other=other, differences=differences)
