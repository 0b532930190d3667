"""What importing a roster would do, as text."""

from collections.abc import Iterator

from scarbook.app.requests.rosters import PreviewRoster
from scarbook.app.rulings.roster_preview import RosterPreview
from scarbook.domain.text.lines import Line


def _dry_run(request: PreviewRoster, preview: RosterPreview) -> Iterator[Line]:
    yield from preview.lines
    yield "This was a dry run. Nothing was stored."


WRITERS = {PreviewRoster: _dry_run}
