"""Branches as text."""

from collections.abc import Iterator

from scarbook.app import Branch, Difference
from scarbook.app.requests.branches import BeginBranch, Diff, ListBranches, Switch
from scarbook.documents.text.lines import difference_lines
from scarbook.domain.text.english import counted
from scarbook.domain.text.lines import Line


def _arrived(request: BeginBranch | Switch, branch: Branch) -> Iterator[Line]:
    where = f"just after #{branch.ruling}" if branch.ruling else "before any ruling"
    who = "(In the what-if.)" if branch.whatif else "Every GM and page follows you."
    yield f"You are on the branch {branch.name}, {where}. {who}"


def _listing(request: ListBranches, found: dict[str, list[Branch]]) -> Iterator[Line]:
    for each in found["branches"]:
        last = f", up to #{each.ruling}" if each.ruling else ""
        yield f"{'*' if each.current else ' '} {each.name}: {counted(each.rulings, 'ruling')}{last}"


def _diff(request: Diff, found: dict[str, list[Difference]]) -> Iterator[Line]:
    yield f"{request.one} -> {request.other}"
    yield from list(difference_lines(found["differences"])) or ["  No difference."]


WRITERS = {BeginBranch: _arrived, Switch: _arrived, ListBranches: _listing, Diff: _diff}
