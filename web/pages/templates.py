"""The site's templates. A game's own are found under `game/`."""

from functools import partial

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined

from scarbook.app.frontend import Masked, counted, listed
from scarbook.app.games import find_game
from scarbook.web.figures.figure import figure


def templates(system: str) -> Environment:
    game = PrefixLoader({"game": PackageLoader(find_game(system).web)})
    environment = Environment(
        loader=ChoiceLoader([game, PackageLoader("scarbook.web", "templates/site")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "figure": partial(figure, system=system),
        "system": system,
        "game_title": find_game(system).title,
    }
    environment.filters |= {"counted": counted, "listed": listed}
    environment.tests["masked"] = lambda value: isinstance(value, Masked)
    return environment
