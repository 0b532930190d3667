"""Checking a campaign, and copying it whole."""

import datetime
import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from scarbook import app
from scarbook.app import Refusal
from scarbook.cli.commands.campaigns import file_name
from scarbook.cli.output.files import Out, send
from scarbook.cli.running.input import open_input
from scarbook.cli.running.shell import Reply, Shell
from scarbook.grammar.options import Encoding
from scarbook.grammar.verbs import Section, command
from scarbook.store.errors import Harmed
from scarbook.store.urls import path_of


@command("verify", Section.HISTORY, "verify --head 3f9a1c07be52")
def verify(
    shell: Shell,
    head: Annotated[
        str | None,
        typer.Option(
            metavar="HASH", help="Also check that this hash, from a recap, is in the log."
        ),
    ] = None,
) -> Reply:
    """Check every event, and the state against a fresh replay.

    It names the first bad event, and mends nothing.
    """
    with shell.console.progress("Verifying") as progress:
        try:
            verdict = shell.campaign.verify(head, progress=progress)
        except Harmed as fault:
            verdict = app.Verdict.failed(fault)
    if verdict.problem:
        shell.console.warn([verdict.problem])
        return Reply(verdict, list, status=1)
    found = [] if head is None else ["The hash that you gave is in the chain."]
    sound = f"All is sound: {_events(verdict.events)}, and a fresh replay gives the same state."
    return Reply(verdict, lambda: [sound, *found, f"Head: {verdict.head}"])


@command("backup", Section.HISTORY, "backup backups/", local=True)
def backup(shell: Shell, path: Annotated[str, typer.Argument(metavar="PATH")]) -> Reply:
    """Copy the campaign to a new file, and verify the copy.

    It is safe during play, and never overwrites. Given a folder, it names the file after the
    campaign and the time.
    """
    campaign, copy = shell.campaign, path_of(path)
    if copy.is_dir() or path.endswith(("/", os.sep)):
        name = Path(file_name(campaign.name))
        copy /= name.with_stem(f"{name.stem}-{datetime.datetime.now():%Y-%m-%d-%H%M%S}")
    with shell.console.progress("Backing up") as progress:
        verdict = campaign.backup(copy, progress=progress)
    lines = [f"Backed up {_events(verdict.events)} to {copy}, and verified the copy."]
    if not shell.given and copy.suffix == ".scarbook" and copy.parent.samefile("."):
        lines.append("This folder now has two campaigns. Move the copy, or choose one with -c.")
    data = {"path": str(copy), "events": verdict.events, "head": verdict.head}
    return Reply(data, lambda: lines, done=f"{copy} was made")


@command("export log", Section.HISTORY, "export log --out marsh.jsonl")
def export_log(
    shell: Shell,
    out: Out = None,
    salvage: Annotated[
        bool, typer.Option("--salvage", help="From a damaged campaign, save what can be saved.")
    ] = False,
) -> Reply:
    """Write every event of every branch as JSON Lines.

    `import log` makes the same campaign from it. From a damaged campaign it writes the rulings
    that precede the damage, and without --salvage that counts as a failure.
    """
    damage = None
    with shell.console.progress("Exporting") as bar, ExitStack() as stack:
        # A bar would be drawn over the log's own lines.
        progress = None if out in (None, "-") and shell.console.stdout.isatty() else bar
        try:
            log = shell.campaign.export_log(progress=progress)
        except Harmed as fault:
            damage = fault
            log = stack.enter_context(app.Campaign.salvage_log(shell.location, progress=progress))
        if damage and out and path_of(out).is_file():
            raise Refusal(
                f"{damage.reason} {out} may hold more than can now be saved, so it is left as it "
                "is. Give --out a new name."
            )
        data = {"events": log.events, "head": log.head, "damage": damage and damage.fault}
        reply = send(shell, log, out, data)
    if damage is None:
        return reply
    saved = (
        f"{damage.reason} The export holds the first {_events(log.events)}, all that could be "
        "saved. Make a new campaign from it with `import log`, or restore a backup."
    )
    shell.console.warn([saved])
    return replace(reply, status=0 if salvage else 1)


@command("import log", Section.HISTORY, "import log marsh.jsonl", local=True)
def import_log(
    shell: Shell, file: Annotated[str, typer.Argument(metavar="FILE|-")], encoding: Encoding = None
) -> Reply:
    """Make a new campaign from an exported log. It never overwrites one.

    Without -c, the file is named after the campaign.
    """
    with shell.console.progress("Importing") as progress, open_input(shell, file) as (log, _):
        place = shell.given or file_name
        campaign = app.Campaign.import_log(
            log, place, progress=progress, encoding=encoding, notify=shell.notify
        )
    shell.use(campaign)
    with campaign.read() as reader:
        head = reader.head
    return Reply(
        {
            "campaign": campaign.name,
            "system": campaign.system,
            "location": campaign.location,
            "head": head,
        },
        lambda: [f"Imported {campaign.name} into {campaign.location}.", f"Head: {head}"],
        done=f"{campaign.location} was made",
    )


def _events(count: int) -> str:
    return "1 event" if count == 1 else f"{count:,} events"
