"""Pages to keep, post or print. Each is one file, with its styles inline and no script."""

from collections.abc import Callable, Iterator
from functools import cache

from jinja2 import Environment

from scarbook.app import Reader
from scarbook.app.games import find_game
from scarbook.app.reading.sheets import Sheets
from scarbook.app.recaps.views import Recap, span
from scarbook.app.recaps.write import chronicle, recap
from scarbook.documents.html.environment import templates
from scarbook.documents.html.figure import figure

Link = Callable[[str], str]


def recap_page(
    reader: Reader, session: int | None = None, *, all: bool = False, link: Link | None = None
) -> str:
    """The recap of a game session (by default the latest), or with `all` the chronicle."""
    return "".join(recap_html(chronicle(reader) if all else recap(reader, session), link))


def recap_html(story: Recap, link: Link | None = None) -> Iterator[str]:
    """Served, it has a `link` to the site's other pages."""
    return _render("recap.html", story.system, recap=story, link=link)


def sheets_html(sheets: Sheets) -> Iterator[str]:
    return _render("sheets.html", sheets.system, book=sheets, game=find_game(sheets.system).title)


def _render(template: str, system: str, **values: object) -> Iterator[str]:
    return _environment(system).get_template(template).generate(values)


@cache
def _environment(system: str) -> Environment:
    environment = templates(system, "scarbook.documents.html")
    environment.keep_trailing_newline = True
    environment.filters.update(span=span, figure=figure)
    return environment
