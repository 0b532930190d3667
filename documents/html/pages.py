"""Pages to keep, post or print. Each is one file, with its styles inline and no script."""

from collections.abc import Iterator
from functools import cache

from jinja2 import Environment

from scarbook.app.games import InstalledGame
from scarbook.app.reading.sheets import Sheets
from scarbook.app.recaps.views import Recap
from scarbook.documents.html.environment import templates


def recap_html(story: Recap) -> Iterator[str]:
    return _environment(story.game).get_template("recap.html").generate(recap=story)


def sheets_html(sheets: Sheets) -> Iterator[str]:
    return _environment(sheets.game).get_template("sheets.html").generate(book=sheets)


@cache
def _environment(game: InstalledGame) -> Environment:
    environment = templates(game, "scarbook.documents.html")
    environment.keep_trailing_newline = True
    return environment
