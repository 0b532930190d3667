"""One change to the campaign, as the channel is told it."""

from collections.abc import Iterator
from contextlib import suppress

from scarbook.app import Change, Reader, Refusal
from scarbook.documents.text.lines import ruling_lines
from scarbook.domain.text.english import in_runs
from scarbook.domain.text.lines import Line, Styled


def lines(reader: Reader, change: Change) -> Iterator[Line]:
    """A correction, an undo or a redo is followed by the ruling as it now stands, if it does."""
    if change.action == "ruling" and change.ruling:
        yield from ruling_lines(change.ruling)
        return
    yield Styled(change.lines[0], bold=True)
    if change.action == "merge":
        yield from change.lines[1:]
    elif change.number:
        with suppress(Refusal):
            yield from ruling_lines(reader.ruling(change.number))
    if made := change.amendment:
        if others := sorted({*made.changed, *made.dropped} - {made.ruling}):
            yield f"That also changes {in_runs(others, '#', 6)}."
        if made.reason:
            yield f"Why: {made.reason}"
