"""`scarbook` itself: the options that come before a command."""

import re
from collections.abc import Sequence
from contextlib import closing
from typing import Annotated, Any

import typer
from typer._click.shell_completion import CompletionItem
from typer.core import TyperCommand

from scarbook.app import __version__
from scarbook.cli.output.console import Console, OutputLost
from scarbook.cli.prompt.present import Present
from scarbook.cli.running.shell import Outcome, Shell
from scarbook.grammar.verbs import WrongUsage


class _Root(TyperCommand):
    """It leaves the command's words alone. Which there are depends on the campaign's game."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS] COMMAND ..."]

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        """Answer bash, zsh, fish and PowerShell with the prompt's own completion."""
        if incomplete.startswith("-") and not ctx.args:
            return super().shell_complete(ctx, incomplete)
        view = Present(_shell(ctx, ctx.params["campaign"]))
        words = [piece for word in ctx.args for piece in re.split("(,)", word) if piece]
        # Hints are users' text, which zsh's script would evaluate. The words are only letters.
        return [CompletionItem(each.word) for each in view.choices(words, incomplete, files=False)]


def _shell(ctx: Any, campaign: str | None) -> Shell:
    shell: Shell = ctx.ensure_object(Shell)
    shell.given = shell.given if campaign is None else campaign
    return shell


def _scarbook(
    ctx: typer.Context,
    campaign: Annotated[
        str | None,
        typer.Option(
            "--campaign",
            "-c",
            metavar="PATH_OR_URL",
            help="By default SCARBOOK_CAMPAIGN, else the one *.scarbook file in this folder.",
        ),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    help: Annotated[bool, typer.Option("--help", "-h", help="Show this message.")] = False,
) -> int:
    """Track a campaign's fights, lasting injuries and armour, and never lose a ruling.

    Start with `scarbook demo` or `scarbook init NAME`.
    """
    shell = _shell(ctx, campaign)
    if version:
        shell.console.say([f"Scarbook {__version__}"])
        return 0
    if not ctx.args:
        if not help:
            raise WrongUsage("The command is missing. See `scarbook --help`.")
        shell.console.say([*ctx.get_help().splitlines(), ""])
    return shell.report(shell.execute(["help", *ctx.args] if help else ctx.args))


def run(arguments: Sequence[str], console: Console | None = None) -> int:
    """Run one command line, and give its exit status."""
    app = typer.Typer(rich_markup_mode=None, pretty_exceptions_enable=False)
    settings = {"allow_extra_args": True, "allow_interspersed_args": False}
    app.command(cls=_Root, add_help_option=False, context_settings=settings)(_scarbook)
    root = typer.main.get_command(app)
    with closing(Shell(console, backs_up=True)) as shell:

        def invoke() -> object:
            words = list(arguments) or ["--help"]
            try:
                # Without this, a lethal part's `*` would be expanded to file names on Windows.
                return root.main(
                    words, "scarbook", standalone_mode=False, obj=shell, windows_expand_args=False
                )
            except typer.TyperException as error:
                cause = error.format_message().rstrip(".")
                raise WrongUsage(f"{cause}. See `scarbook --help`.") from None

        try:
            return shell.report(shell.attempt(invoke))
        except OutputLost as lost:
            return shell.report(Outcome(1, lost.message))
