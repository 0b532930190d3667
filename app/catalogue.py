"""The verbs of a campaign: its game's, the shared rulings and the requests."""

from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from scarbook.app.games import BUILT_IN, InstalledGame, find_game
from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal, Way
from scarbook.domain.shared.petitions import Petition
from scarbook.grammar import typing_back
from scarbook.grammar.catalogue import Catalogue, verbs_in
from scarbook.grammar.help import Help
from scarbook.grammar.verbs import Verb
from scarbook.grammar.words import split_line

SHARED = ("scarbook.grammar.shared", "scarbook.app.requests")
LOCAL = (
    "backup",
    "bot",
    "chronicle",
    "demo",
    "export vault",
    "import",
    "init",
    "open",
    "play",
    "restore",
    "run",
    "serve",
)
"""The terminal's own commands, which a line from anywhere else may not use."""


@lru_cache(maxsize=64)
def catalogue_of(game: InstalledGame | None, *, player: bool = False, local: str = "") -> Catalogue:
    """Outside a campaign, it has both built-in games. `local` is the terminal's own package."""
    games = (each.verbs() for each in ([game] if game else map(find_game, BUILT_IN)))
    found = list(chain(*games, *(verbs_in(package) for package in (*SHARED, local) if package)))
    whole = Catalogue(found, partial(_elsewhere, game, local))
    return whole.offering(partial(_is_open_to_players, whole)) if player else whole


def _example(catalogue: Catalogue, verb: Verb) -> Any:
    """Who may use a verb is said by what it makes, so its example is made."""
    with suppress(Refusal):
        made = None if verb.wants_shell else catalogue.parse(split_line(verb.example)).make()
        return made.command if isinstance(made, Instruction) else made
    return None


def _is_open_to_players(catalogue: Catalogue, verb: Verb) -> bool:
    if isinstance(made := _example(catalogue, verb), Command):
        return made.open_to_players or isinstance(made, Petition)
    return made is not None and (isinstance(made, Help) or made.open_to == "player")


@lru_cache(maxsize=256)
def is_petition(catalogue: Catalogue, verb: str) -> bool:
    return isinstance(_example(catalogue, catalogue.verbs[verb]), Petition)


def line_of(game: InstalledGame, command: Command, world: World) -> str | None:
    """A stored command as a GM would type it."""
    return typing_back.line_of(catalogue_of(game), command, world)


def not_from_afar(command: str) -> Refusal:
    return Refusal(
        f"`{command}` would use a file or the terminal of the machine that Scarbook runs on. "
        "Type it there.",
        code="forbidden",
    )


def _elsewhere(played: InstalledGame | None, local: str, name: str) -> None:
    if not local and name in LOCAL:
        raise not_from_afar(name)
    for game in map(find_game, BUILT_IN):
        if played and any(each.name == name for each in game.verbs()):
            raise Refusal(
                f"`{name}` is a command of {game.title}, and this campaign plays {played.title}.",
                Way("For its own attacks", "help", "attacks"),
                code="usage",
            )
