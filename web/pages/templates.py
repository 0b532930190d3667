"""The site's templates. A game's own, in web/SYSTEM/templates, are found under `game/`."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined

from scarbook.app.frontend import SYSTEMS, counted, listed
from scarbook.app.reading.screen import Masked
from scarbook.web.figures.figure import figure


def templates(system: str) -> Environment:
    game = PrefixLoader({"game": PackageLoader(f"scarbook.web.{system}")})
    environment = Environment(
        loader=ChoiceLoader([game, PackageLoader("scarbook.web", "templates/site")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"figure": figure, "system": system, "game_title": SYSTEMS[system]}
    environment.filters |= {"counted": counted, "listed": listed}
    environment.tests["masked"] = lambda value: isinstance(value, Masked)
    return environment
