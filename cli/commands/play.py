"""The prompt for live play."""

from typing import Annotated, Literal

import typer

from scarbook.cli.grammar.catalogue import Section, command
from scarbook.cli.running.shell import Shell

_SECONDS_FOR_THE_BACKUP = 3
"""A piped `play` may be over at once, and would then never tell of a backup that fails."""


@command("play", Section.CAMPAIGN, "play --dice physical", local=True)
def play(
    shell: Shell,
    dice: Annotated[
        Literal["physical", "auto"],
        typer.Option(metavar="physical|auto", help="Ask for each die, or roll them."),
    ] = "auto",
) -> int:
    """Open a prompt for the table: the same commands, without `scarbook`.

    Tab completes commands, names, parts and gear, and `help` lists the commands and their
    aliases. After `dice physical` it asks for each die when it is needed, and Enter rolls it.
    It makes the day's automatic backup, which `restore` lists.
    """
    from scarbook.app.storage.automatic_backups import start_backup

    shell.campaign.status()  # A campaign that can't be read is refused before the first line.
    if shell.console.interactive:
        from scarbook.cli.prompt.terminal import Terminal

        terminal = Terminal(shell, physical=dice == "physical")
        start_backup(shell.campaign, shell.location)
        terminal.play()
    else:
        from scarbook.cli.prompt.loop import play_piped

        backup = start_backup(shell.campaign, shell.location)
        play_piped(shell, physical=dice == "physical")
        backup.join(_SECONDS_FOR_THE_BACKUP)
    return 0
