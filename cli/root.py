"""`scarbook` itself: the options that come before a command, and the list of commands."""

from collections.abc import Sequence
from contextlib import closing
from typing import Annotated, Any

import typer

from scarbook.app import Refusal
from scarbook.cli.output.console import Console, OutputLost
from scarbook.cli.running.shell import Outcome, Shell
from scarbook.grammar.catalogue import Call
from scarbook.grammar.help import HELP, PlainGroup
from scarbook.grammar.verbs import Section
from scarbook.grammar.words import check_length
from scarbook.store.urls import refuse_stray_urls


class _Root(PlainGroup):
    """Builds only the command that is asked for, from the game that the campaign plays."""

    def list_commands(self, ctx: Any) -> list[str]:
        return _shell(ctx).catalogue.names()

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        try:
            return _shell(ctx).catalogue.find(cmd_name)
        except (Refusal, typer.TyperException):
            if ctx.resilient_parsing:  # The shell is completing a half-typed line.
                return None
            raise

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if ctx.resilient_parsing:  # The shell is completing a half-typed line.
            from scarbook.cli.prompt.shell_completion import Completing

            return args[0], Completing(_shell(ctx), args), []
        refuse_stray_urls(args)
        ctx.meta["words"] = tuple(args)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> int:
        call: Call = super().invoke(ctx)
        return _shell(ctx).perform(call, ctx.meta["words"])

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        specs = _shell(ctx).catalogue.specs.values()
        for section in Section:
            if rows := [(spec.name, spec.summary) for spec in specs if spec.section is section]:
                with formatter.section(section.value):
                    formatter.write_dl(rows)


def _shell(ctx: Any) -> Shell:
    shell: Shell = ctx.ensure_object(Shell)
    return shell


def _use_campaign(ctx: typer.Context, location: str | None) -> None:
    if location is not None:
        _shell(ctx).given = location


def _show_version(ctx: typer.Context, wanted: bool) -> None:
    if wanted:
        from scarbook.app import __version__

        _shell(ctx).console.say([f"Scarbook {__version__}"])
        raise typer.Exit


def _scarbook(
    campaign: Annotated[
        str | None,
        typer.Option(
            "--campaign",
            "-c",
            metavar="PATH_OR_URL",
            help="By default SCARBOOK_CAMPAIGN, else the one *.scarbook file in this folder.",
            callback=_use_campaign,
            is_eager=True,
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Track a campaign's fights, lasting injuries and armour, and never lose a ruling.

    Start with `scarbook demo` or `scarbook init NAME`. Every command's --help has an example.
    """


def run(arguments: Sequence[str], console: Console | None = None) -> int:
    """Run one command line, and give its exit status."""
    app = typer.Typer(cls=_Root, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(context_settings=HELP)(_scarbook)
    root = typer.main.get_command(app)
    with closing(Shell(console, backs_up=True)) as shell:

        def invoke() -> object:
            words = check_length(list(arguments)) or ["--help"]
            # Without this, `*` marking a lethal part would be expanded to file names on Windows.
            return root.main(
                words, "scarbook", standalone_mode=False, obj=shell, windows_expand_args=False
            )

        try:
            return shell.report(shell.attempt(invoke))
        except OutputLost as lost:
            return shell.report(Outcome(1, lost.message))
