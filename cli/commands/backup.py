"""Copying a campaign whole."""

from typing import Annotated

import typer

from scarbook.app import Campaign
from scarbook.app.local.folder import file_name
from scarbook.app.local.paths import backup_file
from scarbook.cli.running.input import open_input
from scarbook.cli.running.shell import Shell
from scarbook.documents.text.upkeep import events
from scarbook.grammar.options import Encoding
from scarbook.grammar.verbs import Section, command


@command("backup", Section.HISTORY, "backup backups/")
def backup(shell: Shell, path: Annotated[str, typer.Argument(metavar="PATH")]) -> None:
    """Copy the campaign to a new file, and verify the copy.

    It is safe during play, and never overwrites. Given a folder, it names the file after the
    campaign and the time.
    """
    copy = backup_file(path, shell.campaign.name)
    with shell.console.progress("Backing up") as progress:
        verdict = shell.campaign.backup(copy, progress=progress)
    lines = [f"Backed up {events(verdict.events)} to {copy}, and verified the copy."]
    if not shell.given and copy.suffix == ".scarbook" and copy.parent.samefile("."):
        lines.append("This folder now has two campaigns. Move the copy, or choose one with -c.")
    data = {"path": str(copy), "events": verdict.events, "head": verdict.head}
    shell.show(data, lines, done=f"{copy} was made")


@command("import log", Section.HISTORY, "import log marsh.jsonl")
def import_log(
    shell: Shell, file: Annotated[str, typer.Argument(metavar="FILE|-")], encoding: Encoding = None
) -> None:
    """Make a new campaign from an exported log. It never overwrites one.

    Without -c, the file is named after the campaign.
    """
    with shell.console.progress("Importing") as progress, open_input(shell, file) as (log, _):
        place = shell.given or file_name
        campaign = Campaign.import_log(
            log, place, progress=progress, encoding=encoding, notify=shell.notify
        )
    shell.use(campaign)
    name, location, head = campaign.name, campaign.location, campaign.query(lambda now: now.head)
    shell.show(
        {"campaign": name, "system": campaign.system, "location": location, "head": head},
        [f"Imported {name} into {location}.", f"Head: {head}"],
        done=f"{location} was made",
    )
