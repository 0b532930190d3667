"""Lines as plain text, in which nothing that a GM typed can act on a terminal."""

from collections.abc import Iterable, Iterator

from scarbook.domain.text.control_characters import harmless
from scarbook.domain.text.lines import Columns, Line

UNWRAPPED = 100_000


def plain(lines: Iterable[Line], width: int = UNWRAPPED) -> list[str]:
    """Only columns are wrapped to the width."""
    return [text for line in lines for text in _plain(line, width)]


def _plain(line: Line, width: int) -> Iterable[str]:
    if isinstance(line, Columns):
        return _laid_out(line, width)
    return harmless(line if isinstance(line, str) else line.text).split("\n")


def _laid_out(columns: Columns, width: int) -> Iterator[str]:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(h, overflow="fold") for h in columns.headers), box=None, pad_edge=False)
    for row in columns.rows:
        table.add_row(*(Text(harmless("" if cell is None else str(cell))) for cell in row))
    console = Console(width=width - columns.indent, color_system=None)
    with console.capture() as captured:
        console.print(table)
    return (" " * columns.indent + line.rstrip() for line in captured.get().splitlines())
