"""The games that can be played: the two that come with Scarbook, and any that is installed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import listed, quoted

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

    from scarbook.domain.game import Game
    from scarbook.projections.game import GameProjections
    from scarbook.store.log.codec import Codec


@dataclass(frozen=True, kw_only=True)
class GamePlugin:
    """A game's manifest. Each part is named as "module:object", and imported when it is needed."""

    name: str
    title: str
    rules: str
    """A `Game`."""
    commands: str
    """The module, or the package of modules, that has its `@ruling` functions."""
    projections: str = "scarbook.projections.game:GameProjections"
    vocabulary: str = "scarbook.grammar.vocabulary:NO_WORDS"
    drawing: str = "scarbook.games.plain.figure:draw"
    web: str = "scarbook.games.plain"
    """The package that has templates/card.html and static/game.css."""
    demo: str = "scarbook.games.plain/demo.txt"
    """A script, as "package/file"."""


CHOPWOOD = GamePlugin(
    name="chopwood",
    title="Chopwood Opera",
    rules="scarbook.games.chopwood.rules.game:GAME",
    commands="scarbook.games.chopwood.verbs",
    projections="scarbook.games.chopwood.words.game:ChopwoodProjections",
    vocabulary="scarbook.games.chopwood.verbs.vocabulary:VOCABULARY",
    drawing="scarbook.games.chopwood.figure:draw",
    web="scarbook.games.chopwood",
    demo="scarbook.games.chopwood/demo.txt",
)
UNDERWORLD = GamePlugin(
    name="underworld",
    title="UnderWorld",
    rules="scarbook.games.underworld.rules.game:GAME",
    commands="scarbook.games.underworld.verbs",
    projections="scarbook.games.underworld.words.game:UnderworldProjections",
    vocabulary="scarbook.games.underworld.verbs.vocabulary:VOCABULARY",
    drawing="scarbook.games.underworld.figure:draw",
    web="scarbook.games.underworld",
    demo="scarbook.games.underworld/demo.txt",
)
BUILT_IN = {game.name: game for game in (CHOPWOOD, UNDERWORLD)}
"""These are entry points too, but no command of theirs waits for a search."""


def _entry_points() -> EntryPoints:
    from importlib.metadata import entry_points

    return entry_points(group="scarbook.games")


def installed_games() -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *sorted(_entry_points().names)]))


@cache
def find_game(name: str) -> GamePlugin:
    if name in BUILT_IN:
        return BUILT_IN[name]
    for entry in _entry_points().select(name=name):
        plugin = load_part(name, entry.value)
        if not isinstance(plugin, GamePlugin) or plugin.name != name:
            raise _broken(name, f"{entry.value} is not a GamePlugin of that name")
        return plugin
    raise Refusal(
        f"This needs the game {quoted(name)}, which is not installed. This Scarbook plays "
        f"{listed(installed_games())}. Install that game's package beside it, as with "
        "`pipx inject scarbook PACKAGE`. Upgrade Scarbook if the game comes with a later one.",
        code="missing_game",
    )


def load_part(game: str, part: str) -> Any:
    """What one of a manifest's strings names."""
    try:
        return resolve_name(part)
    except Exception as error:  # A plug-in's import can fail in any way.
        raise _broken(game, f"{part} gives {error!r}") from error


def _broken(name: str, cause: str) -> Refusal:
    return Refusal(
        f"The game {quoted(name)} can't be loaded: {cause}. "
        "Upgrade its package, or tell its author.",
        code="missing_game",
    )


@cache
def load_rules(name: str) -> Game:
    game: Game = load_part(name, find_game(name).rules)
    topics = [cls.topic for cls in game.messages]
    if game.system != name or not all(topic.startswith(f"{name}.") for topic in topics):
        raise _broken(name, f'its system must be {name}, and each topic must begin "{name}."')
    if len(set(topics)) < len(topics):
        raise _broken(name, "two of its messages have one topic")
    return game


@cache
def load_projections(name: str) -> GameProjections:
    projections: GameProjections = load_part(name, find_game(name).projections)(load_rules(name))
    return projections


@cache
def load_codec(name: str) -> Codec:
    from scarbook.domain.shared.messages import SHARED
    from scarbook.store.log.codec import Codec

    return Codec((*SHARED, *load_rules(name).messages))
