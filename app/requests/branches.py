"""Other timelines, which everyone shares."""

from dataclasses import replace
from typing import Annotated

import typer

from scarbook.app.history import branches
from scarbook.app.history.branches import Branch
from scarbook.app.history.differences import Difference
from scarbook.app.request import Request, Work
from scarbook.grammar.options import At, Name
from scarbook.grammar.verbs import Section, verb

BranchName = Annotated[str, typer.Argument(metavar="BRANCH")]


@verb("branch", Section.HISTORY, "branch what-if --at 41")
class BeginBranch(Request[Branch]):
    """Begin another timeline, and take everyone to it. For a private one, use `whatif`."""

    effect = "change"

    name: Name
    at: At = None

    def handle(self, work: Work) -> Branch:
        made = branches.create(work.transaction, work.actor.name, self.name, self.at)
        return replace(made, whatif=work.imagined)


@verb("switch", Section.HISTORY, "switch main")
class Switch(Request[Branch]):
    """Go to another branch. Everyone using the campaign goes with you."""

    effect = "change"

    name: BranchName

    def handle(self, work: Work) -> Branch:
        reached = branches.switch(work.transaction, work.actor.name, self.name)
        return replace(reached, whatif=work.imagined)


@verb("branches", Section.HISTORY, "branches")
class ListBranches(Request[dict[str, list[Branch]]]):
    """List the branches. * marks the current one."""

    def handle(self, work: Work) -> dict[str, list[Branch]]:
        return {"branches": branches.branches(work.transaction)}


@verb("diff", Section.HISTORY, "diff main what-if")
class Diff(Request[dict[str, list[Difference]]]):
    """Compare two branches in lives, wounds and armour."""

    one: BranchName
    other: BranchName

    def handle(self, work: Work) -> dict[str, list[Difference]]:
        return {"differences": branches.diff(work.transaction, self.one, self.other)}
