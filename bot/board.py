"""The pinned message: the fight as the players may see it, in words and as a picture."""

from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

import resvg_py

from scarbook.app import Reader
from scarbook.app.reading.orders import Orders
from scarbook.documents.discord import LONGEST_MESSAGE
from scarbook.documents.html.board import Board, present
from scarbook.documents.html.picture import picture
from scarbook.documents.text.chat import told
from scarbook.documents.text.lines import sides
from scarbook.domain.text.english import listed
from scarbook.domain.text.lines import Line, Styled

_FONT, _FAMILY = files("scarbook.bot") / "fonts/DejaVuSans.ttf", "DejaVu Sans"
_MORE = "\nFor the rest, press the button."


class Sight(NamedTuple):
    text: str
    svg: str


def sight(reader: Reader) -> Sight:
    assert reader.players
    board = present(reader, None)
    first, *rest = told(_lines(reader, board), LONGEST_MESSAGE - len(_MORE))
    return Sight(first + _MORE * bool(rest), picture(board))


def png(svg: str) -> bytes:
    """The machine's own fonts are used only for letters that the bundled one lacks."""
    fonts = [str(_FONT)]
    return resvg_py.svg_to_bytes(
        svg, zoom=1.5, font_files=fonts, font_family=_FAMILY, sans_serif_family=_FAMILY
    )


def _lines(reader: Reader, board: Board) -> Iterator[Line]:
    if not (fight := board.fight):
        yield Styled(f"{reader.name}: between fights", bold=True)
    else:
        yield Styled(fight.name, bold=True)
        yield from (sides(fight), *fight.situation)
        if others := [each.name for each in board.status.fights if each.id != fight.id]:
            yield f"Also being fought: {listed(others)}."
        for each in Orders(reader, fight.id).standing.values():
            yield f"{each.who} → {each.told}{'' if each.roll is None else ', thrown'}"
    for card in (card for side in board.sides for card in side if not card.fate):
        if troubles := [*card.who.troubles, *(each.description for each in card.who.tags)]:
            yield f"{card.who.name}: {'; '.join(troubles)}"
