"""Correcting the past: amend, insert and strike. Each shows all that follows before storing it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

import typer

from scarbook import app
from scarbook.app import Refusal
from scarbook.app.frontend import listed
from scarbook.cli.grammar.catalogue import Section, command
from scarbook.cli.grammar.options import RulingNumber, Yes
from scarbook.cli.output.console import Line, Styled
from scarbook.cli.output.lines import difference_lines, numbered
from scarbook.cli.running.shell import Reply, Shell

Inner = Annotated[list[str], typer.Argument(metavar="COMMAND...", show_default=False)]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would follow; store nothing.")]
Drop = Annotated[
    bool, typer.Option("--drop-conflicts", help="Drop later rulings that become impossible.")
]
Branch = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Do it on a new branch, dropping conflicts there alone."),
]
Reason = Annotated[str | None, typer.Option(metavar="TEXT", help="Why, for the audit and recap.")]
_DONE = {"amend": "Amended", "insert": "Inserted", "strike": "Struck"}


@command("amend", Section.HISTORY, 'amend --reason "Wrong die" 41 hit mara arms', wraps=True)
def amend(
    shell: Shell,
    ruling: RulingNumber,
    words: Inner,
    dry_run: DryRun = False,
    yes: Yes = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Put another command in a past ruling's place.

    Later rulings are decided again with the dice that were really rolled. Options come before
    RULING; what follows it is the inner command.
    """
    amendment = _preview(shell, shell.campaign.amend, ruling, words)
    return _settle(shell, amendment, dry_run, yes, drop_conflicts, branch, reason)


@command("insert", Section.HISTORY, "insert --yes 41 rest 2", wraps=True)
def insert(
    shell: Shell,
    ruling: RulingNumber,
    words: Inner,
    dry_run: DryRun = False,
    yes: Yes = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Add a forgotten ruling before a past one.

    Options come before RULING; what follows it is the inner command.
    """
    amendment = _preview(shell, shell.campaign.insert, ruling, words)
    return _settle(shell, amendment, dry_run, yes, drop_conflicts, branch, reason)


@command("strike", Section.HISTORY, "strike --dry-run 41")
def strike(
    shell: Shell,
    ruling: RulingNumber,
    dry_run: DryRun = False,
    yes: Yes = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Take a past ruling out."""
    with shell.console.progress("Deciding later rulings") as progress:
        amendment = shell.campaign.strike(ruling, ask=shell.ask, progress=progress)
    return _settle(shell, amendment, dry_run, yes, drop_conflicts, branch, reason)


def _preview(
    shell: Shell, preview: "Callable[..., app.Amendment]", ruling: int, words: Sequence[str]
) -> "app.Amendment":
    inner, note, typed, fight = shell.parse_ruling(words)
    with shell.console.progress("Deciding later rulings") as progress:
        return preview(
            ruling, inner, note=note, typed=typed, fight=fight, ask=shell.ask, progress=progress
        )


def _settle(
    shell: Shell,
    amendment: "app.Amendment",
    dry_run: bool,
    yes: bool,
    drop_conflicts: bool,
    branch: str | None,
    reason: str | None,
) -> Reply:
    dropping = drop_conflicts or branch is not None
    asking = not (yes or dry_run)
    # With --yes, what is shown is what was stored, which another GM's ruling may yet change.
    shown_first = asking or bool(amendment.conflicts and not dropping)
    if shown_first and not shell.json:
        shell.console.say(_lines(amendment, dropping=dropping))
    elif asking and shell.console.interactive:
        shell.console.warn(_lines(amendment, dropping=dropping))
    if not dropping:
        amendment.check()
    outcome = {"stored": not dry_run, "branch": branch}
    if dry_run:
        data = app.as_json(amendment) | outcome
        return Reply(
            data,
            lambda: [
                *_lines(amendment, dropping=dropping),
                "This was a dry run. Nothing was stored.",
            ],
        )
    if asking and not shell.console.interactive:
        raise Refusal(
            "Nothing was stored, as there is no terminal to ask. Add --yes before RULING.",
            code="needs_yes",
        )
    if asking and not shell.console.confirm("Store this?"):
        raise Refusal("Nothing was stored.", code="stopped")
    stored = shell.campaign.commit(
        amendment, reason=reason, drop_conflicts=drop_conflicts, branch=branch, refresh=yes
    )
    where = f" on the new branch {branch}, where you now are" if branch else ""
    done = f"{_DONE[stored.action]} #{stored.ruling}{where}. One `undo` takes all of it back."
    return Reply(
        app.as_json(stored) | outcome,
        lambda: [*([] if shown_first else _lines(stored, dropping=dropping)), done],
        done="The correction was stored",
    )


def _lines(amendment: "app.Amendment", *, dropping: bool) -> Iterator[Line]:
    yield Styled("The present:", bold=True)
    yield from difference_lines(amendment.present) if amendment.present else ["  No change."]
    yield Styled("Rulings that come out differently:", bold=True)
    for changed in amendment.changed:
        why = [f"Why: {changed.because}"] if changed.because else []
        yield from numbered(changed.ruling, _before_and_after(changed.before, changed.after) + why)
    if amendment.new_dice:
        yield Styled("Dice newly needed:", bold=True)
    for die in amendment.new_dice:
        how = (
            f"typed before, and kept for {die.thrown}"
            if die.kept
            else f"{die.thrown}, {die.source}"
        )
        yield from numbered(die.ruling, [f"{die.label}: {die.result} ({how})"])
    if amendment.rules_changed:
        numbers = listed(f"#{number}" for number in amendment.rules_changed)
        yield f"Today's rules would decide {numbers} differently even without this amendment."
        yield "Those of them that are not listed above keep their recorded outcome."
    if amendment.conflicts:
        heading = "Dropped, as no longer possible:" if dropping else "No longer possible:"
        yield Styled(heading, "red", bold=True)
    for conflict in amendment.conflicts:
        what = [conflict.typed] if conflict.typed else conflict.lines
        yield from numbered(conflict.ruling, [*what, f"Why: {conflict.reason}"])


def _before_and_after(before: Sequence[str], after: Sequence[str]) -> list[str]:
    """The lines that differ. In a big round, most are the same."""
    was = [f"was: {line}" for line in before if line not in after]
    now = [f"now: {line}" for line in after if line not in before]
    if not before or not after:
        return [f"struck: {line}" for line in before] + [f"new: {line}" for line in after]
    return [*was, *now] or ["The outcome is the same."]
