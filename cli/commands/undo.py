"""Undo and redo."""

from collections.abc import Iterator
from typing import Annotated

import typer

from scarbook import app
from scarbook.app.frontend import listed
from scarbook.cli.grammar.catalogue import Section, command
from scarbook.cli.grammar.options import Yes
from scarbook.cli.output.lines import ruling_lines
from scarbook.cli.running.shell import Reply, Shell

Steps = Annotated[int, typer.Option(metavar="N", min=1, help="How many.")]
_NOUNS = {"amend": "amendment", "insert": "insertion", "strike": "striking"}


@command("undo", Section.HISTORY, "undo --steps 2")
def undo(shell: Shell, steps: Steps = 1, yes: Yes = False) -> Reply:
    """Take back the last ruling, or a whole amendment.

    There is no limit. Undoing another GM's ruling asks first, or needs --yes.
    """
    try:
        undone = shell.campaign.undo(steps, anyones=yes)
    except app.AnothersRuling as anothers:
        if not shell.console.interactive:
            raise
        if not shell.console.confirm(anothers.question):
            raise app.Refusal("Nothing was undone.", code="stopped") from None
        undone = shell.campaign.undo(steps, anyones=True, head=anothers.head)
    return Reply({"undone": undone}, lambda: _lines("Undid", undone), done="The undo was stored")


@command("redo", Section.HISTORY, "redo")
def redo(shell: Shell, steps: Steps = 1) -> Reply:
    """Put back what was undone, with the same dice."""
    redone = shell.campaign.redo(steps)
    return Reply({"redone": redone}, lambda: _lines("Redid", redone), done="The redo was stored")


def _lines(verb: str, steps: "list[app.Step]") -> Iterator[str]:
    for step in steps:
        if step.ruling:
            yield f"{verb} #{step.ruling.ruling}:"
            yield from ruling_lines(step.ruling)
        elif amendment := step.amendment:
            reason = f" ({amendment.reason})" if amendment.reason else ""
            yield f"{verb} the {_NOUNS[amendment.action]} of #{amendment.ruling}{reason}."
            if standing := amendment.before if verb == "Undid" else amendment.after:
                yield from ruling_lines(standing)
            if others := sorted(amendment.changed + amendment.dropped):
                yield f"That also changes {listed(f'#{number}' for number in others)}."
