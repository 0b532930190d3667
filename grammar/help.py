"""How one command's help reads."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

from scarbook.grammar.dashes import options_first

HELP: dict[str, Any] = {"help_option_names": ["--help", "-h"]}


class HelpWanted(Exception):
    """Parsing met --help. The text is for the caller to show."""


def _give_help(ctx: Any, option: object, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        raise HelpWanted(ctx.get_help())


class _RaisesItsHelp:
    def get_help_option(self, ctx: Any) -> Any:
        option = super().get_help_option(ctx)  # type: ignore[misc]
        option.callback = _give_help
        return option


class PlainGroup(_RaisesItsHelp, TyperGroup):
    pass


class PlainCommand(_RaisesItsHelp, TyperCommand):
    """Shows its arguments once, in the usage line, just as their metavars spell them."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A command that wraps another leaves that one's words alone.
        is_its_own = ctx.allow_interspersed_args
        return super().parse_args(ctx, options_first(ctx, args) if is_its_own else args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = (each for each in self.params if each.param_type_name == "argument")
        return ["[OPTIONS]", *(each.metavar or str(each.name).upper() for each in arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = (each for each in self.get_params(ctx) if each.param_type_name == "option")
        with formatter.section("Options"):
            formatter.write_dl(list(filter(None, (each.get_help_record(ctx) for each in options))))
