"""The prompt for live play."""

from typing import Annotated, Literal

import typer

from scarbook.cli.prompt.loop import play_piped
from scarbook.cli.running.shell import Shell
from scarbook.cli.running.sitting import sitting
from scarbook.grammar.verbs import Section, command


@command("play", Section.CAMPAIGN, "play --dice physical")
def play(
    shell: Shell,
    dice: Annotated[
        Literal["physical", "auto"],
        typer.Option(metavar="physical|auto", help="Ask for each die, or roll them."),
    ] = "auto",
) -> None:
    """Open a prompt for the table: the same commands, without `scarbook`.

    Tab completes commands, names, parts and gear, and `help` lists the commands and their
    aliases. After `dice physical` it asks for each die when it is needed, and Enter rolls it.
    """
    shell.campaign.status()  # A campaign that can't be read is refused before the first line.
    with sitting(shell):
        shell.start_backups()
        if shell.console.interactive:
            from scarbook.cli.prompt.terminal import Terminal

            Terminal(shell, physical=dice == "physical").play()
        else:
            play_piped(shell, physical=dice == "physical")
