"""The audit trail, and remaking the projections from the log."""

from collections.abc import Iterator
from typing import Annotated

import typer

from scarbook import app
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.lines import ruling_lines
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.options import ruling_number
from scarbook.grammar.verbs import Section, command


@command("audit", Section.HISTORY, "audit 41")
def audit(
    shell: Shell,
    ruling: Annotated[int | None, typer.Argument(metavar="[RULING]", parser=ruling_number)] = None,
) -> Reply:
    """Show everything that ever happened, with who, when and why.

    That includes what was undone or amended away, on every branch, and rolls made twice.
    """
    with shell.console.progress("Reading the log") as progress:
        entries = shell.campaign.audit(ruling, progress=progress)
    return Reply({"audit": entries}, lambda: (line for each in entries for line in _lines(each)))


def _lines(entry: "app.AuditEntry") -> Iterator[Line]:
    branch = "" if entry.branch == "main" else f" on {entry.branch}"
    fate = "" if entry.fate in (None, "stands") else f"  [{entry.fate}]"
    revised = "Revised: " if entry.action == "revision" else ""
    yield Styled(f"{entry.at} {entry.gm}{branch}: {revised}{entry.summary}{fate}", bold=True)
    if entry.ruling:
        yield from (f"  {line}" for line in ruling_lines(entry.ruling, details=True))
    elif entry.reason:
        yield f"  Reason: {entry.reason}"
    yield from (f"  {each}" for each in entry.mends)
    yield from (Styled(f"  Rolled again: {each}.", "yellow") for each in entry.rerolls)


@command("rebuild", Section.HISTORY, "rebuild")
def rebuild(shell: Shell) -> Reply:
    """Make the tables of state again, from the log alone."""
    with shell.console.progress("Rebuilding") as progress:
        events = shell.campaign.rebuild(progress=progress)
    done = f"Rebuilt from {events:,} events"
    return Reply({"events": events}, lambda: [f"{done}."], done=done)
