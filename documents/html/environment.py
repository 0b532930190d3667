"""The templates of a package, over those that all pages share. A game's are under `game/`."""

from operator import contains

import segno
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from scarbook.app.games import InstalledGame
from scarbook.app.reading.hits import hits_in
from scarbook.app.reading.search import excerpt
from scarbook.app.recaps.views import span
from scarbook.documents.html.figure import Link, figure
from scarbook.documents.html.marks import LEGEND, icon, marks_of
from scarbook.domain.text.english import capital, counted, listed, percent, percent_range, plural
from scarbook.domain.text.matching import one_word
from scarbook.projections.views.masked import Masked

_SHARED = "scarbook.documents.html"


def templates(game: InstalledGame, package: str) -> Environment:
    own = [PackageLoader(each) for each in game.packages_with("templates")]
    games = PrefixLoader({"game": ChoiceLoader(own)})
    environment = Environment(
        loader=ChoiceLoader(
            [
                games,
                PackageLoader(package),
                *(PackageLoader(_SHARED, e) for e in ("templates", "static")),
            ]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "figure": lambda who, link=None: figure(who, game, link),
        "excerpt": excerpt,
        "marks_of": marks_of,
        "icon": icon,
        "hits_in": hits_in,
        "legend": LEGEND,
        "percent_range": percent_range,
        "ledger_links": ledger_links,
        "system": game.name,
        "game_title": game.title,
    }
    environment.filters |= {
        "capital": capital,
        "counted": counted,
        "listed": listed,
        "plural": plural,
        "span": span,
        "word": one_word,
        "qr": qr,
        "percent": percent,
    }
    environment.tests["contains"] = contains
    environment.tests["masked"] = lambda value: isinstance(value, Masked)
    environment.tests["unseen"] = lambda who: who.hidden or "off stage" in who.marks
    return environment


def ledger_links(link: Link | None, who: str) -> Link | None:
    """Given the site's `link`, that to each of someone's injuries."""
    return (lambda injury: link(f"/combatants/{who}/injuries/{injury}")) if link else None


def qr(link: str, title: str) -> Markup:
    code = segno.make(link)
    return Markup(code.svg_inline(dark="#000", light="#fff", omitsize=True, title=title))
