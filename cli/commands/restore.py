"""Putting a backup in the campaign's place."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scarbook import app
from scarbook.app import Refusal
from scarbook.cli.commands.campaigns import file_name
from scarbook.cli.running.shell import Reply, Shell, campaign_in_folder
from scarbook.grammar.options import Yes
from scarbook.grammar.verbs import Section, command
from scarbook.store.urls import is_url, path_of

if TYPE_CHECKING:
    from scarbook.app.storage.backup_list import AutomaticBackup
    from scarbook.app.storage.restore import Extent, Restoration


@command(
    "restore", Section.HISTORY, "restore backups/the-marsh-2026-03-14-231502.scarbook", local=True
)
def restore(
    shell: Shell,
    backup: Annotated[str | None, typer.Argument(metavar="[BACKUP]", show_default=False)] = None,
    yes: Yes = False,
) -> Reply:
    """Put a copy of a backup in the campaign's place, or list the automatic backups.

    The backup is verified first. The present file is kept under a dated name, and nothing is
    deleted. If the campaign is gone or can't be opened, `restore` alone offers the latest
    automatic backup, and `restore --yes` takes it.
    """
    from scarbook.app.storage.backup_list import lost_from

    if backup is None:
        return _from_automatic_backups(shell, yes)
    path = path_of(backup)
    if not path.is_file():
        raise Refusal(
            f"There is no backup at {backup}. `restore` alone lists the automatic ones.",
            code="bad_file",
        )
    place = shell.named or campaign_in_folder(but=path) or lost_from(path.parent)
    return _restore(shell, path, place, yes)


def _restore(shell: Shell, path: Path, place: str | None, yes: bool) -> Reply:
    with ExitStack() as bar:

        def confirm(plan: "Restoration") -> bool:
            bar.close()
            shell.console.warn(_comparison(plan))
            if not shell.console.interactive:
                raise Refusal(
                    "Nothing was restored, as there is no terminal to ask. Add --yes.",
                    code="needs_yes",
                )
            return shell.console.confirm(f"Set {plan.location} aside, and restore the backup?")

        progress = bar.enter_context(shell.console.progress("Verifying the backup"))
        made = app.Campaign.restore(
            path, place or file_name, confirm=None if yes else confirm, progress=progress
        )
    shell.use(shell.open(made.location))
    return Reply(made, lambda: _lines(made), done=f"{made.location} was restored")


def _comparison(plan: "Restoration") -> Iterator[str]:
    yield f"The backup is sound: {_extent(plan.restored)}."
    present = _extent(plan.replaced) if plan.replaced else "it can't be read"
    yield f"{plan.location} as it is now: {present}."
    if plan.same_campaign is False:
        yield "These are two different campaigns."


def _lines(made: "Restoration") -> Iterator[str]:
    yield f"Restored {made.location}: {_extent(made.restored)}."
    if made.set_aside:
        other = ", another campaign," if made.same_campaign is False else ""
        yield f"The file that was there{other} is kept as {made.set_aside}. Restore it to go back."


def _extent(extent: "Extent") -> str:
    rulings = f"up to ruling #{extent.last_ruling}" if extent.last_ruling else "with no rulings"
    when = extent.changed_at[:16].replace("T", " ")
    return f"{extent.campaign}, {rulings}, last changed {when} UTC"


def _from_automatic_backups(shell: Shell, yes: bool) -> Reply:
    """List them. If the campaign is lost, offer the latest."""
    from scarbook.app.storage import backup_list

    lost = backup_list.lost_campaigns()
    place = lost[0] if lost else None
    with suppress(Refusal):
        place = shell.location
    opens = place is not None and _opens(shell, place)
    own = backup_list.backups_of(place) if place else []
    found = own if own or opens else backup_list.all_backups()
    lines = [line for each in found for line in _rows(each)]
    lines.append(
        "`restore BACKUP` puts one of these in place."
        if found
        else "There are no automatic backups yet. One is made as soon as the campaign changes."
    )
    for other in [] if shell.named else lost:
        # Its backups are among our own if it is this campaign, perhaps under an earlier name.
        if not any(each in own for each in backup_list.backups_of(other)):
            lines.append(f'{other} is gone. `scarbook -c "{other}" restore` brings it back.')
    latest = backup_list.latest_of(own)
    if place and not (opens or is_url(place)) and latest and latest.holds:
        offer = f"The latest backup of {place} holds {_extent(latest.holds)}."
        asks = shell.console.interactive and not shell.json
        if yes or (asks and shell.console.confirm(f"{offer} Bring it back?")):
            return _restore(shell, Path(latest.path), place, yes=True)
        lines.append(f"{offer} `restore --yes` brings it back.")
    return Reply({"backups": found}, lambda: lines)


def _opens(shell: Shell, place: str) -> bool:
    with suppress(Refusal), shell.open(place):
        return True
    return False


def _rows(backup: "AutomaticBackup") -> Iterator[str]:
    yield f"{backup.date}  {backup.bytes / 10**6:6.1f} MB  {backup.path}"
    yield f"    {_extent(backup.holds)}." if backup.holds else "    It can't be read."
