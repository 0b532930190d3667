"""How a game says where its parts are. It is read before any of them is imported."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class GamePlugin:
    """A game's manifest. Each part is named by a string, and imported when it is needed.

    The package that holds the manifest may also have `templates/` and `static/game.css`.
    """

    name: str
    title: str
    rules: str
    """A `Game`, as "module:object"."""
    commands: str
    """The module, or the package of modules, that has its verbs."""
    projections: str = "scarbook.projections.game:GameProjections"
    """Its words: a subclass of `GameProjections`, as "module:object"."""
    demo: str = "scarbook.games.plain/demo.txt"
    """A script, as "package/file"."""
