"""The Discord bot."""

import logging
import os
import re
from importlib.util import find_spec
from typing import Annotated

import typer

from scarbook.app import Refusal
from scarbook.cli.running.shell import Shell
from scarbook.cli.running.sitting import sitting
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.verbs import Section, command

TOKEN = "SCARBOOK_DISCORD_TOKEN"
Guild = Annotated[
    int | None,
    typer.Option("--guild", metavar="ID", min=1, max=2**63, help="Serve only this Discord server."),
]


@command("bot", Section.CAMPAIGN, "bot")
def bot(shell: Shell, guild: Guild = None) -> None:
    """Play on Discord, until Ctrl-C.

    It needs the extra `discord`, and the bot's token in SCARBOOK_DISCORD_TOKEN. It prints the link
    that invites the bot to a server. It can run beside `open`.
    """
    if not (find_spec("discord") and find_spec("resvg_py")):
        advice = "Install Scarbook again as you did before, with [discord] after its name."
        raise Refusal("The bot needs the extra `discord`.", advice=advice, code="unavailable")
    if not (token := os.environ.get(TOKEN, "").strip()):
        raise Refusal(
            f"The bot needs its token in {TOKEN}.",
            advice="Make an application at https://discord.com/developers/applications, "
            "and press Reset Token on its Bot page.",
            code="usage",
        )
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refusal(f"What {TOKEN} holds is not a bot's token, which is one word, with dots.")
    from scarbook.bot.answers import pass_on
    from scarbook.bot.client import Bot

    def ready(invitation: str) -> None:
        if shell.json:
            shell.say_json({"invitation": invitation})
            return
        shell.console.say(
            [
                Styled("The bot is on. Leave this running; Ctrl-C stops it.", bold=True),
                "To invite it to your server, open this link:",
                f"  {invitation}",
                "Then type /link channel where you play, and /link player for each player.",
            ]
        )

    def show_notice(line: Line) -> None:
        if not (isinstance(line, Styled) and pass_on(line.text)):
            shell.console.warn([line])

    logging.getLogger("discord").setLevel(logging.ERROR)  # It would warn that it has no voice.
    with sitting(shell):
        campaign, shell.show_notice = shell.campaign, show_notice
        shell.start_backups()
        Bot(campaign, guild, shell.notify, ready).play(token)
