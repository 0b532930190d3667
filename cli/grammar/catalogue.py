"""Which commands there are. Each is a typer command, built only when it is first used.

A command is a function under `@command` or `@ruling`, in any module of `cli/commands/` or of a
game's folder. Its parameters are typer's, but for `shell`. It returns a `Reply` to show, or a
`Command` to be ruled. `--json` and a ruling's `--note` are added here.
"""

import inspect
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from importlib import import_module
from typing import Annotated, Any, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup

from scarbook.app import Refusal
from scarbook.app.frontend import SYSTEMS, listed, quoted
from scarbook.cli.grammar.help import PlainCommand

SHARED = "commands"

F = TypeVar("F", bound=Callable[..., object])


class Section(Enum):
    CAMPAIGN = "The campaign"
    ROSTER = "Combatants"
    GEAR = "Gear"
    FIGHTING = "Fighting"
    ATTACKS = "Attacks"
    HEALING = "Healing"
    READING = "Reading and sharing"
    HISTORY = "History"


@dataclass(frozen=True)
class Spec:
    name: str
    """One word, or two for a command in a group: "session start"."""
    section: Section
    example: str
    function: Callable[..., object]
    is_ruling: bool
    wraps: bool
    """Whether its last argument is another command, whose options are not its own."""

    def call(self, shell: object, options: dict[str, Any]) -> object:
        wants_shell = "shell" in self.function.__annotations__
        return self.function(shell, **options) if wants_shell else self.function(**options)

    @property
    def summary(self) -> str:
        return inspect.cleandoc(self.function.__doc__ or "").partition("\n")[0]


_SPECS: dict[str, dict[str, Spec]] = {}


def command(
    name: str, section: Section, example: str, *, is_ruling: bool = False, wraps: bool = False
) -> Callable[[F], F]:
    def register(function: F) -> F:
        folder = function.__module__.split(".")[2]
        spec = Spec(name, section, example, function, is_ruling, wraps)
        _SPECS.setdefault(folder, {})[name] = spec
        return function

    return register


def ruling(name: str, section: Section, example: str) -> Callable[[F], F]:
    return command(name, section, example, is_ruling=True)


def _importing(folder: str) -> Iterator[dict[str, Spec]]:
    """A folder's commands, more of them each time, as its modules are imported one by one."""
    package = import_module(f"scarbook.cli.{folder}")
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
        yield _SPECS.get(folder, {})


@cache
def specs_in(folder: str) -> dict[str, Spec]:
    *_, specs = _importing(folder)
    return specs


class Catalogue:
    """The commands of one game. Outside a campaign, those of them all."""

    def __init__(self, system: str | None) -> None:
        self.system = system
        self._folders = [*([system] if system else SYSTEMS), SHARED]
        """Where two have a command of one name, the earlier one's is used."""
        self._built: dict[str, TyperCommand | TyperGroup] = {}

    @cached_property
    def specs(self) -> dict[str, Spec]:
        folders = map(specs_in, reversed(self._folders))
        return {name: spec for specs in folders for name, spec in specs.items()}

    def names(self) -> list[str]:
        return list(dict.fromkeys(name.split()[0] for name in self.specs))

    def find(self, typed: str) -> TyperCommand | TyperGroup:
        name = typed.lower().replace("armor", "armour")
        if name not in self._built:
            self._built[name] = self._build(name, typed)
        return self._built[name]

    def _build(self, name: str, typed: str) -> TyperCommand | TyperGroup:
        # A one-shot command doesn't wait for the modules that come after its own.
        for folder in self._folders:
            for specs in _importing(folder):
                if name in specs:
                    return _typer_command(specs[name])
        group = {
            full.split()[1]: spec for full, spec in self.specs.items() if full.split()[0] == name
        }
        if not group:
            raise self._unknown(name, typed)
        commands = {word: _typer_command(spec) for word, spec in group.items()}
        return TyperGroup(name=name, commands=dict(commands), rich_markup_mode=None)

    def _unknown(self, name: str, typed: str) -> Exception:
        from difflib import get_close_matches

        for game, title in SYSTEMS.items():
            if self.system and (foreign := specs_in(game).get(name)):
                own = specs_in(self.system).values()
                sections = {spec.section for spec in own}
                section = foreign.section if foreign.section in sections else Section.ATTACKS
                alike = [f"`{spec.name}`" for spec in own if spec.section is section]
                return Refusal(
                    f"`{name}` is a command of {title}, and this campaign plays "
                    f"{SYSTEMS[self.system]}. Use {listed(alike, 'or')}."
                )
        nearest = get_close_matches(name[:100], self.names(), n=1)
        way_out = f"Did you mean `{nearest[0]}`?" if nearest else "`scarbook --help` lists them."
        return WrongUsage(f"There is no command {quoted(typed)}. {way_out}")


class WrongUsage(typer.TyperException):
    """A command line that can't be understood. Its exit status is 2."""

    exit_code = 2


def _option(name: str, annotation: object, default: object) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=default, annotation=annotation)


_JSON = _option(
    "json", Annotated[bool, typer.Option("--json", help="Print one line of JSON.")], False
)
_NOTE = _option(
    "note",
    Annotated[str | None, typer.Option("--note", metavar="TEXT", help="Keep a note with it.")],
    None,
)


def _typer_command(spec: Spec) -> TyperCommand:
    def callback(ctx: typer.Context, **options: Any) -> object:
        return ctx.obj.perform(spec, options)

    own = inspect.signature(spec.function, eval_str=True).parameters.values()
    parameters = [
        _option("ctx", typer.Context, inspect.Parameter.empty),
        *(p.replace(kind=p.KEYWORD_ONLY) for p in own if p.name != "shell"),
        *([_NOTE] if spec.is_ruling else []),
        _JSON,
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {each.name: each.annotation for each in parameters}
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(
        spec.name.split()[-1],
        cls=PlainCommand,
        help=inspect.cleandoc(spec.function.__doc__ or ""),
        epilog=f"\b\nExample:\n  scarbook {spec.example}",
        context_settings={"allow_interspersed_args": not spec.wraps},
    )(callback)
    built = typer.main.get_command(app)
    assert isinstance(built, TyperCommand)
    return built
