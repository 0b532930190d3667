"""The amendments that a recap lists, each told by what it means."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.stretches import standing_amendments
from scarbook.app.reading.views import Correction
from scarbook.app.recaps.meaning import Meaning
from scarbook.app.recaps.views import cited


class Corrected(NamedTuple):
    correction: Correction
    lives: list[str]
    """What it changed of who lives, in sentences."""
    wounds: list[str]


def corrections(reader: Reader, session: int | None) -> list[Corrected]:
    """Those that stand, oldest first: all, or those made in a game session or to its rulings."""
    found: list[Corrected] = []
    for amended in standing_amendments(reader.transaction, session):
        made = reader.viewer.correction(amended, reader.transaction.log)
        if place := reader.transaction.timeline.of(made.ruling):
            made = replace(made, session=place.session)  # A later amendment may have moved it.
        sides = [each for each in (made.before, made.after) if each and each.facts]
        meaning = Meaning(reader, amended)
        lives, wounds = meaning.lives(), list(meaning.wounds())
        if lives or wounds or any(not (reader.players and each.preparation) for each in sides):
            found.append(Corrected(made, lives, wounds))
    return found[::-1]


def correction_lines(found: Sequence[Corrected], session: int | None) -> Iterator[str]:
    """`session` is the one whose recap this is. Those with nothing to say share the last line."""
    # Where a ruling was amended back and forth, the news belongs to the last that brought it.
    last_to_say = {
        (each.correction.ruling, news): each for each in found for news in each.lives + each.wounds
    }
    small: list[int] = []
    for each in found:
        made, said = each.correction, each.lives + each.wounds
        news = " ".join(text for text in said if last_to_say[made.ruling, text] is each)
        whose = f" of session {made.session}" if made.session not in (None, session) else ""
        if news:
            yield f"{news} (#{made.ruling}{whose}{f': {made.reason}' if made.reason else ''})"
        elif made.reason:
            yield f"#{made.ruling}{whose} was corrected: {made.reason}"
        else:
            small.append(made.ruling)
    if small:
        yield f"Small corrections were made to {cited(tuple(sorted(set(small))))}."
