"""What came of a correction, as text."""

from collections.abc import Iterator

from scarbook.app.requests.corrections import (
    Amend,
    ChangeDie,
    Corrected,
    Fix,
    Insert,
    Merge,
    Strike,
)
from scarbook.documents.text.previews import preview_lines
from scarbook.domain.text.lines import Line


def corrected_lines(request: object, corrected: Corrected) -> Iterator[Line]:
    amendment, branch = corrected.amendment, corrected.branch
    if not amendment.ruling:
        yield "There is nothing new to merge."
        return
    yield from () if corrected.was_shown else preview_lines(amendment)
    where = f" on the new branch {branch}, where you now are" if branch else ""
    what = "" if amendment.action == "merge" else f" #{amendment.ruling}"
    done = f"{amendment.done.capitalize()}{what}{where}. One `undo` takes all of it back."
    yield done if corrected.stored else "This was a dry run. Nothing was stored."


WRITERS = dict.fromkeys((Amend, Insert, Strike, Fix, ChangeDie, Merge), corrected_lines)
