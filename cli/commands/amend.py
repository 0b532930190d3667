"""Correcting the past: amend, insert, strike and merge."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from scarbook import app
from scarbook.app import Refusal
from scarbook.cli.running.correcting import Branch, Correcting, Drop, DryRun, Mend, Reason
from scarbook.cli.running.shell import Offer, Reply, Shell
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of
from scarbook.grammar.options import GAMES_OWN, RulingNumber, Yes
from scarbook.grammar.verbs import Section, WrongUsage, command
from scarbook.store.urls import path_of

_OWN_OPTIONS = ("--dry-run", "--yes", "-y", "--mend", "--drop-conflicts", "--branch", "--reason")


@command(
    "amend",
    Section.HISTORY,
    'amend --reason "Wrong die" 41 hit mara arms',
    wraps=True,
    moves_head=True,
)
def amend(
    shell: Shell,
    ruling: RulingNumber,
    words: Annotated[list[str] | None, typer.Argument(metavar="COMMAND...")] = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    mend: Mend = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Put another command in a past ruling's place.

    Later rulings are decided again with the dice that were really rolled. Options come before
    RULING; what follows it is the inner command. At the prompt, RULING alone offers the old
    command to edit.
    """
    correcting = Correcting(shell, dry_run, yes, mend, drop_conflicts, branch, reason)
    if not words:
        old = shell.read(lambda reader: reader.ruling(ruling)).typed
        raise Offer(
            f"Give the command to put in place of #{ruling}", old and f"amend {ruling} {old}"
        )
    return _with_inner(correcting, shell.campaign.amend, ruling, words)


@command("insert", Section.HISTORY, "insert --yes 41 rest 2", wraps=True, moves_head=True)
def insert(
    shell: Shell,
    ruling: RulingNumber,
    words: Annotated[list[str], typer.Argument(metavar="COMMAND...", show_default=False)],
    dry_run: DryRun = False,
    yes: Yes = False,
    mend: Mend = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Add a forgotten ruling before a past one.

    Options come before RULING; what follows it is the inner command.
    """
    correcting = Correcting(shell, dry_run, yes, mend, drop_conflicts, branch, reason)
    return _with_inner(correcting, shell.campaign.insert, ruling, words)


@command("fix", Section.HISTORY, "", moves_head=True)
def fix(
    shell: Shell,
    ruling: RulingNumber,
    retouch: Annotated[app.Command, GAMES_OWN],
    dry_run: DryRun = False,
    yes: Yes = False,
    mend: Mend = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Change a die or an attack of a past ruling, and only what you type."""
    correcting = Correcting(shell, dry_run, yes, mend, drop_conflicts, branch, reason)
    return correcting.settle(correcting.preview(shell.campaign.amend, ruling, retouch))


@command("strike", Section.HISTORY, "strike --dry-run 41", moves_head=True)
def strike(
    shell: Shell,
    ruling: RulingNumber,
    dry_run: DryRun = False,
    yes: Yes = False,
    mend: Mend = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Take a past ruling out."""
    correcting = Correcting(shell, dry_run, yes, mend, drop_conflicts, branch, reason)
    return correcting.settle(correcting.preview(shell.campaign.strike, ruling))


@command("merge", Section.HISTORY, 'merge "marsh (conflicted copy).scarbook"', moves_head=True)
def merge(
    shell: Shell,
    source: Annotated[str, typer.Argument(metavar="FILE|BRANCH", show_default=False)],
    dry_run: DryRun = False,
    yes: Yes = False,
    mend: Mend = False,
    drop_conflicts: Drop = False,
    branch: Branch = None,
    reason: Reason = None,
) -> Reply:
    """Bring over what was ruled in another copy of the campaign, or on another branch.

    It comes with its dice, and is previewed and undone as one amendment. A file's other branches
    come too, and the file is only read. Two copies that merge each other end the same.
    """
    correcting = Correcting(shell, dry_run, yes, mend, drop_conflicts, branch, reason)
    if any(key_of(each.name) == key_of(source) for each in shell.campaign.branches()):
        return correcting.settle(correcting.preview(shell.campaign.merge, branch=source))
    shell.check_is_local("merge FILE")
    if not (path := path_of(source)).exists():
        raise Refusal(
            f"There is no file or branch called {quoted(source)}. `branches` lists the branches.",
            code="unknown_name",
        )
    return correcting.settle(correcting.preview(shell.campaign.merge, path))


def _with_inner(
    correcting: Correcting,
    preview: "Callable[..., app.Amendment]",
    ruling: int,
    words: Sequence[str],
) -> Reply:
    try:
        inner, note, typed, fight = correcting.shell.parse_ruling(words)
    except WrongUsage:
        if misplaced := [word for word in words if word.partition("=")[0] in _OWN_OPTIONS]:
            raise WrongUsage(
                f"{quoted(misplaced[0])} is the correction's own option. Put it before {ruling}."
            ) from None
        raise
    return correcting.settle(
        correcting.preview(preview, ruling, inner, note=note, typed=typed, fight=fight)
    )
