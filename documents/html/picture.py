"""A board as one SVG, for where no page can be shown."""

from collections.abc import Iterator
from textwrap import wrap

from markupsafe import Markup

from scarbook.documents.html.board import Board, Card
from scarbook.documents.html.figure import figure
from scarbook.domain.text.control_characters import harmless
from scarbook.projections.views.svg import HEIGHT, INK, RED, WIDTH, tag

_PAPER, _RULE = "#f7f2e8", "#c9bfae"
_CARD_WIDTH, _CARD_HEIGHT = 180, HEIGHT + 128
_IN_A_ROW = 6
_MOST_CARDS = 24
"""Of each side."""


def picture(board: Board) -> str:
    """Empty if there is no one to draw."""
    if not board.sides:
        return ""
    width, top, shapes = _CARD_WIDTH * min(_IN_A_ROW, max(map(len, board.sides))), 0, []
    for side in board.sides:
        shapes += [tag("path", d=f"M0 {top}h{width}", stroke=_RULE, stroke_width=3)] * bool(top)
        for start in range(0, len(side[:_MOST_CARDS]), _IN_A_ROW):
            row = side[start : start + _IN_A_ROW]
            left = (width - _CARD_WIDTH * len(row)) / 2
            for n, card in enumerate(row):
                place = f"translate({left + _CARD_WIDTH * n:g} {top})"
                shapes.append(tag("g", *_card(board, card), transform=place))
            top += _CARD_HEIGHT
    paper = tag("rect", width=width, height=top, fill=_PAPER)
    size = {"width": width, "height": top}
    return harmless(
        tag("svg", paper, *shapes, xmlns="http://www.w3.org/2000/svg", color=INK, **size)
    )


def _card(board: Board, card: Card) -> Iterator[Markup]:
    who, middle = card.who, _CARD_WIDTH / 2
    drawn = figure(who, board.status.game)
    place = f"translate({middle - WIDTH / 2:g} 12)"
    yield tag("g", drawn, transform=place, opacity=0.4 if card.fate else 1)
    name = who.name if len(who.name) <= 15 else f"{who.name[:14]}…"
    yield tag("text", name, x=middle, y=HEIGHT + 38, font_size=19, text_anchor="middle", fill=INK)
    peril = (who.peril or "").removeprefix(f"{who.name} ")
    state = card.fate or peril or ", ".join((*who.traits, *who.condition))
    colour = RED if card.fate or who.near_death else INK
    for n, line in enumerate(wrap(state, 23, max_lines=4, placeholder="…")):
        y = HEIGHT + 60 + 18 * n
        yield tag("text", line, x=middle, y=y, font_size=13, text_anchor="middle", fill=colour)
