"""What a report is made of, whoever shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from scarbook.domain.text.searching import Terms


class Styled(NamedTuple):
    """A line that stands out on a terminal. It must read as well without the style."""

    text: str
    colour: str | None = None
    bold: bool = False
    found: Terms | None = None
    """The words in it to mark."""


class Columns(NamedTuple):
    """A table, which is laid out once its width is known."""

    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    indent: int = 0


Line = str | Styled | Columns
