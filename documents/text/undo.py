"""What was undone or redone, as text."""

from collections.abc import Iterator

from scarbook.app.requests.corrections import Corrected
from scarbook.app.requests.undo import Redo, Taken, Undo
from scarbook.documents.text.corrections import corrected_lines
from scarbook.documents.text.lines import ruling_lines
from scarbook.domain.text.english import listed
from scarbook.domain.text.lines import Line

_NOUNS = {"amend": "amendment", "insert": "insertion", "strike": "striking"}


def _steps(request: Undo | Redo, taken: Taken | Corrected) -> Iterator[Line]:
    if isinstance(taken, Corrected):
        yield from corrected_lines(request, taken)
        return
    verb, key = ("Undid", "undone") if isinstance(request, Undo) else ("Redid", "redone")
    for step in taken[key]:
        if step.ruling:
            yield f"{verb} #{step.ruling.ruling}:"
            yield from ruling_lines(step.ruling)
        elif amendment := step.amendment:
            reason = f" ({amendment.reason})" if amendment.reason else ""
            noun = _NOUNS.get(amendment.action)
            yield f"{verb} the {f'{noun} of #{amendment.ruling}' if noun else 'merge'}{reason}."
            if standing := amendment.before if verb == "Undid" else amendment.after:
                yield from ruling_lines(standing)
            if others := sorted(amendment.changed + amendment.dropped):
                yield f"That also changes {listed(f'#{number}' for number in others)}."


WRITERS = {Undo: _steps, Redo: _steps}
