"""Other timelines, which everyone shares."""

from typing import Annotated

import typer

from scarbook import app
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.lines import difference_lines
from scarbook.domain.text.english import counted
from scarbook.grammar.options import At, Name
from scarbook.grammar.verbs import Section, command

BranchName = Annotated[str, typer.Argument(metavar="BRANCH", show_default=False)]


def _arrived(shell: Shell, branch: "app.Branch") -> Reply:
    from scarbook.app.history.whatif import is_whatif

    where = f"just after #{branch.ruling}" if branch.ruling else "before any ruling"
    done = f"You are on the branch {branch.name}"
    is_private = is_whatif(shell.campaign.location)
    who = "(In the what-if.)" if is_private else "Every GM and screen follows you."
    return Reply(branch, lambda: [f"{done}, {where}. {who}"], done=done)


@command("branch", Section.HISTORY, "branch what-if --at 41", moves_head=True)
def branch(shell: Shell, name: Name, at: At = None) -> Reply:
    """Begin another timeline, and take everyone to it. For a private one, use `whatif`."""
    return _arrived(shell, shell.campaign.branch(name, at=at))


@command("switch", Section.HISTORY, "switch main", moves_head=True)
def switch(shell: Shell, name: Name) -> Reply:
    """Go to another branch. Everyone using the campaign goes with you."""
    return _arrived(shell, shell.campaign.switch(name))


@command("branches", Section.HISTORY, "branches")
def branches(shell: Shell) -> Reply:
    """List the branches. * marks the current one."""
    found = shell.campaign.branches()
    return Reply(
        {"branches": found},
        lambda: (
            f"{'*' if each.current else ' '} {each.name}: {counted(each.rulings, 'ruling')}"
            + (f", up to #{each.ruling}" if each.ruling else "")
            for each in found
        ),
    )


@command("diff", Section.HISTORY, "diff main what-if")
def diff(shell: Shell, one: BranchName, other: BranchName) -> Reply:
    """Compare two branches in lives, wounds and armour."""
    found = shell.campaign.diff(one, other)
    lines = difference_lines(found) if found else ["  No difference."]
    return Reply({"differences": found}, lambda: [f"{one} -> {other}", *lines])
