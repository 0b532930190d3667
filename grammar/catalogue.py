"""Which commands there are. Each is a typer command, built only when it is first used.

A command is a function under `@command` or `@ruling`, in `cli/commands/` or wherever a game's
manifest says. Its parameters are typer's, but for `shell`. It returns a `Reply` to show, or a
`Command` to be ruled. `--json`, and a ruling's `--note` and `--fight`, are added here.
"""

import inspect
import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from scarbook.app import Refusal
from scarbook.app.games import BUILT_IN, find_game, load_part
from scarbook.domain.text.english import listed, quoted
from scarbook.grammar.help import HELP, PlainCommand, PlainGroup
from scarbook.grammar.verbs import Section, Verb, WrongUsage

SHARED = ("scarbook.grammar.shared", "scarbook.app.requests", "scarbook.cli.commands")


@dataclass(frozen=True)
class Call:
    """A command as it was typed. Nothing has been done yet."""

    spec: Verb
    options: dict[str, Any]
    json: bool
    note: str | None
    fight: str | None


def _specs(system: str | None) -> Iterator[Verb]:
    """A game's commands, or the shared ones. Each module is imported only when it is reached."""
    for home in [find_game(system).commands] if system else SHARED:
        inside = pkgutil.iter_modules(getattr(load_part(system or home, home), "__path__", []))
        for name in (home, *(f"{home}.{module.name}" for module in inside)):
            members = vars(load_part(system or home, name)).values()
            found = (vars(each).get("verb") if isinstance(each, type) else each for each in members)
            yield from (each for each in found if isinstance(each, Verb))


@cache
def specs_of(system: str | None) -> dict[str, Verb]:
    return {spec.name: spec for spec in _specs(system)}


class Catalogue:
    """The commands of one game. Outside a campaign, those of both built-in games."""

    def __init__(self, system: str | None) -> None:
        self.system = system
        self._sources = [*([system] if system else BUILT_IN), None]
        """Where two have a command of one name, the earlier one's is used."""
        self._built: dict[str, TyperCommand | TyperGroup] = {}

    @cached_property
    def specs(self) -> dict[str, Verb]:
        sources = map(specs_of, reversed(self._sources))
        return {name: spec for specs in sources for name, spec in specs.items()}

    def names(self) -> list[str]:
        return list(dict.fromkeys(name.split()[0] for name in self.specs))

    def find(self, typed: str) -> TyperCommand | TyperGroup:
        name = typed.lower().replace("armor", "armour")
        if name not in self._built:
            self._built[name] = self._build(name, typed)
        return self._built[name]

    def _build(self, name: str, typed: str) -> TyperCommand | TyperGroup:
        # A one-shot command doesn't wait for the modules that come after its own.
        for source in self._sources:
            for spec in _specs(source):
                if spec.name == name:
                    return typer_command(spec)
        group = {
            full.split()[1]: spec for full, spec in self.specs.items() if full.split()[0] == name
        }
        if not group:
            raise self._unknown(name, typed)
        commands = {word: typer_command(spec) for word, spec in group.items()}
        return PlainGroup(
            name=name, commands=dict(commands), context_settings=HELP, rich_markup_mode=None
        )

    def _unknown(self, name: str, typed: str) -> Exception:
        from difflib import get_close_matches

        for game in map(find_game, BUILT_IN):
            if self.system and (foreign := specs_of(game.name).get(name)):
                own = specs_of(self.system).values()
                sections = {spec.section for spec in own}
                section = foreign.section if foreign.section in sections else Section.ATTACKS
                alike = [f"`{spec.name}`" for spec in own if spec.section is section]
                return Refusal(
                    f"`{name}` is a command of {game.title}, and this campaign plays "
                    f"{find_game(self.system).title}. Use {listed(alike or ['its own'], 'or')}.",
                    code="usage",
                )
        nearest = get_close_matches(name[:100], self.names(), n=1)
        way_out = f"Did you mean `{nearest[0]}`?" if nearest else "`scarbook --help` lists them."
        return WrongUsage(f"There is no command {quoted(typed)}. {way_out}")


@cache
def catalogue_of(system: str | None) -> Catalogue:
    return Catalogue(system)


def _option(name: str, annotation: object, default: object) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=default, annotation=annotation)


_JSON = _option(
    "json", Annotated[bool, typer.Option("--json", help="Print one line of JSON.")], False
)
_WHO_SEES_A_NOTE = (
    "Keep a note with it. Players see it, unless the ruling is a secret, is a hidden fighter's "
    "doing, or makes, edits or outfits an NPC."
)
_NOTE = _option(
    "note",
    Annotated[str | None, typer.Option("--note", metavar="TEXT", help=_WHO_SEES_A_NOTE)],
    None,
)


_FIGHT = _option(
    "in_fight",
    Annotated[str | None, typer.Option("--fight", metavar="F", help="Which, if several are open.")],
    None,
)


def typer_command(spec: Verb) -> TyperCommand:
    def callback(
        *, json: bool, note: str | None = None, in_fight: str | None = None, **options: Any
    ) -> Call:
        return Call(spec, options, json, note, in_fight)

    own = inspect.signature(spec.function, eval_str=True).parameters.values()
    parameters = [
        *(p.replace(kind=p.KEYWORD_ONLY) for p in own if p.name != "shell"),
        *([_FIGHT] if spec.takes_fight else []),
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
        context_settings=HELP | {"allow_interspersed_args": not spec.wraps},
    )(callback)
    built = typer.main.get_command(app)
    assert isinstance(built, TyperCommand)
    return built
