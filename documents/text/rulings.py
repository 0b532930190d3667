"""A ruling that has just been made, as text."""

from collections.abc import Iterator

from scarbook.app import Ruling
from scarbook.app.requests.rulings import Rule
from scarbook.documents.text.lines import ruling_lines
from scarbook.domain.text.lines import Line, Styled


def _made(request: Rule, made: Ruling) -> Iterator[Line]:
    yield from ruling_lines(made)
    if where := "the what-if" if made.whatif else made.branch and f"the branch {made.branch}":
        yield Styled(f"{' ' * len(f'#{made.ruling}  ')}(In {where}.)", "cyan")


WRITERS = {Rule: _made}
