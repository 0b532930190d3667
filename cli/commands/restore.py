"""Putting a backup in the campaign's place."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from scarbook import app
from scarbook.app import Refusal
from scarbook.app.frontend import path_of
from scarbook.cli.commands.campaigns import file_name
from scarbook.cli.grammar.catalogue import Section, command
from scarbook.cli.grammar.options import Yes
from scarbook.cli.running.shell import Reply, Shell, campaign_in_folder

if TYPE_CHECKING:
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
    deleted. It works also when the campaign is damaged or missing.
    """
    if backup is None:
        return _automatic_backups(shell)
    path = path_of(backup)
    if not path.is_file():
        raise Refusal(
            f"There is no backup at {backup}. `restore` alone lists the automatic ones.",
            code="bad_file",
        )
    place = shell.named or campaign_in_folder(but=path)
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


def _automatic_backups(shell: Shell) -> Reply:
    from scarbook.app.storage.automatic_backups import listed_backups

    location = None
    with suppress(Refusal):
        location = shell.location
    found = listed_backups(location)
    lines = [f"{each.date}  {each.bytes / 10**6:6.1f} MB  {each.path}" for each in found]
    last = (
        "`restore BACKUP` puts one of these in place."
        if found
        else "There are no automatic backups yet. `play` makes one a day, when it starts."
    )
    return Reply({"backups": found}, lambda: [*lines, last])
