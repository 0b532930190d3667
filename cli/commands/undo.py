"""Undo and redo."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from scarbook import app
from scarbook.cli.running.correcting import Correcting, Mend
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.lines import ruling_lines
from scarbook.domain.text.english import listed
from scarbook.grammar.options import Yes
from scarbook.grammar.verbs import Section, WrongUsage, command

Steps = Annotated[int, typer.Option(metavar="N", min=1, help="How many.")]
_NOUNS = {"amend": "amendment", "insert": "insertion", "strike": "striking"}


@command("undo", Section.HISTORY, "undo --steps 2", moves_head=True, alias="u")
def undo(
    shell: Shell,
    steps: Steps = 1,
    yes: Yes = False,
    mine: Annotated[
        bool, typer.Option("--mine", help="Your last ruling, whoever has ruled since.")
    ] = False,
    mend: Mend = False,
) -> Reply:
    """Take back the last ruling, or a whole amendment.

    There is no limit. Undoing another GM's ruling asks first, or needs --yes. Where others have
    ruled since, --mine is a `strike`, which asks only if it changes their rulings.
    """
    if (mine and steps > 1) or (mend and not mine):
        raise WrongUsage("--mine takes back one ruling, and --mend goes only with --mine.")
    head = None
    if mine:
        head = shell.read(lambda reader: reader.head)
        ruling, is_last = shell.campaign.last_ruling()
        if not is_last:
            correcting = Correcting(shell, yes=yes, mend=mend)
            strike = correcting.preview(shell.campaign.strike, ruling)
            is_plain = len(strike.changed) == 1 and not strike.conflicts
            return replace(correcting, yes=yes or is_plain).settle(strike)
    try:
        undone = shell.campaign.undo(steps, anyones=yes, head=head)
    except app.AnothersRuling as anothers:
        if not shell.console.interactive:
            raise
        if not shell.console.confirm(anothers.question):
            raise app.Refusal("Nothing was undone.", code="stopped") from None
        undone = shell.campaign.undo(steps, anyones=True, head=anothers.head)
    return Reply({"undone": undone}, lambda: _lines("Undid", undone), done="The undo was stored")


@command("redo", Section.HISTORY, "redo", moves_head=True)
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
            noun = _NOUNS.get(amendment.action)
            yield f"{verb} the {f'{noun} of #{amendment.ruling}' if noun else 'merge'}{reason}."
            if standing := amendment.before if verb == "Undid" else amendment.after:
                yield from ruling_lines(standing)
            if others := sorted(amendment.changed + amendment.dropped):
                yield f"That also changes {listed(f'#{number}' for number in others)}."
