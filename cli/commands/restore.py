"""Putting a backup in the campaign's place."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from scarbook.app import Campaign
from scarbook.app.local.folder import file_name
from scarbook.app.local.recovery import backup_and_place, prospects
from scarbook.app.storage.backup_list import AutomaticBackup
from scarbook.app.storage.restore import Extent, Restoration
from scarbook.cli.running.shell import Shell
from scarbook.domain.errors import SAME, Refusal, Way
from scarbook.grammar.options import Yes
from scarbook.grammar.verbs import Section, command


@command("restore", Section.HISTORY, "restore backups/the-marsh-2026-03-14-231502.scarbook")
def restore(
    shell: Shell,
    backup: Annotated[str | None, typer.Argument(metavar="[BACKUP]")] = None,
    yes: Yes = False,
) -> None:
    """Put a copy of a backup in the campaign's place, or list the automatic backups.

    The backup is verified first. The present file is kept under a dated name, and nothing is
    deleted. If the campaign is gone or can't be opened, `restore` alone offers the latest
    automatic backup, and `restore --yes` takes it.
    """
    if backup is None:
        _from_automatic_backups(shell, yes)
    else:
        _restore(shell, *backup_and_place(backup, shell.named), yes)


def _restore(shell: Shell, path: Path, place: str | None, yes: bool) -> None:
    with ExitStack() as bar:

        def confirm(plan: Restoration) -> bool:
            bar.close()
            shell.console.warn(_comparison(plan))
            if not shell.console.interactive:
                raise Refusal(
                    "Nothing was restored, as there is no terminal to ask.",
                    Way("To restore it", SAME, yes=True),
                    code="needs_yes",
                )
            return shell.console.confirm(f"Set {plan.location} aside, and restore the backup?")

        progress = bar.enter_context(shell.console.progress("Verifying the backup"))
        made = Campaign.restore(
            path, place or file_name, confirm=None if yes else confirm, progress=progress
        )
    shell.use(shell.open(made.location))
    shell.show(made, _lines(made), done=f"{made.location} was restored")


def _comparison(plan: Restoration) -> Iterator[str]:
    yield f"The backup is sound: {_extent(plan.restored)}."
    present = _extent(plan.replaced) if plan.replaced else "it can't be read"
    yield f"{plan.location} as it is now: {present}."
    if plan.same_campaign is False:
        yield "These are two different campaigns."


def _lines(made: Restoration) -> Iterator[str]:
    yield f"Restored {made.location}: {_extent(made.restored)}."
    if made.set_aside:
        other = ", another campaign," if made.same_campaign is False else ""
        yield f"The file that was there{other} is kept as {made.set_aside}. Restore it to go back."


def _extent(extent: Extent) -> str:
    rulings = f"up to ruling #{extent.last_ruling}" if extent.last_ruling else "with no rulings"
    when = extent.changed_at[:16].replace("T", " ")
    return f"{extent.campaign}, {rulings}, last changed {when} UTC"


def _from_automatic_backups(shell: Shell, yes: bool) -> None:
    """List them. If the campaign is lost, offer the latest."""
    found = prospects(shell.named)
    lines = [line for each in found.backups for line in _rows(each)]
    lines.append(
        "`restore BACKUP` puts one of these in place."
        if found.backups
        else "There are no automatic backups yet. One is made as soon as the campaign changes."
    )
    for other in found.others_lost:
        lines.append(f'{other} is gone. `scarbook -c "{other}" restore` brings it back.')
    if (latest := found.offered) and latest.holds:
        offer = f"The latest backup of {found.place} holds {_extent(latest.holds)}."
        asks = shell.console.interactive and not shell.json
        if yes or (asks and shell.console.confirm(f"{offer} Bring it back?")):
            _restore(shell, Path(latest.path), found.place, yes=True)
            return
        lines.append(f"{offer} `restore --yes` brings it back.")
    shell.show({"backups": found.backups}, lines)


def _rows(backup: AutomaticBackup) -> Iterator[str]:
    yield f"{backup.date}  {backup.bytes / 10**6:6.1f} MB  {backup.path}"
    yield f"    {_extent(backup.holds)}." if backup.holds else "    It can't be read."
