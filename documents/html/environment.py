"""The site's templates. A game's own are found under `game/`."""

from functools import partial

import segno
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from scarbook.app.games import find_game
from scarbook.documents.html.figure import figure
from scarbook.domain.text.english import counted, listed, percent
from scarbook.domain.text.matching import one_word
from scarbook.projections.views.masked import Masked


def templates(system: str, package: str) -> Environment:
    own = [PackageLoader(each) for each in find_game(system).packages_with("templates")]
    game = PrefixLoader({"game": ChoiceLoader(own)})
    environment = Environment(
        loader=ChoiceLoader([game, PackageLoader(package)]),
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
    environment.filters |= {
        "counted": counted,
        "listed": listed,
        "word": one_word,
        "qr": qr,
        "percent": percent,
    }
    environment.tests["masked"] = lambda value: isinstance(value, Masked)
    environment.tests["unseen"] = lambda who: who.hidden or "off stage" in who.marks
    return environment


def qr(link: str, title: str) -> Markup:
    code = segno.make(link)
    return Markup(code.svg_inline(dark="#000", light="#fff", omitsize=True, title=title))
