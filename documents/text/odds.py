"""Odds as text. Those of a command have their own lines, since a game may add to them."""

from collections.abc import Iterator

from scarbook.app.requests.odds import AskOdds, CompareDice
from scarbook.domain.text.lines import Line, Styled
from scarbook.projections.views.odds import RollOdds, chance_lines


def _dice(request: CompareDice, odds: RollOdds) -> Iterator[Line]:
    yield Styled(f"d{request.sides} against d{request.against}", bold=True)
    yield from chance_lines(
        {"Wins outright": odds.win, "Ties, and both hit": odds.tie, "So lands a hit": odds.hit}
    )


WRITERS = {AskOdds: lambda request, odds: odds.lines(), CompareDice: _dice}
