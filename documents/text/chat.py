"""Lines as Discord messages, in which nothing that anyone typed is markup or a mention."""

from collections.abc import Iterable, Iterator

from scarbook.documents.discord import LONGEST_MESSAGE, Discord, length, pieces, unpinging
from scarbook.documents.text.plain import plain
from scarbook.domain.text.lines import Columns, Line, Styled

_FENCED = "```\n{}\n```"
_TABLE_WIDTH = 90
_LONGEST_BOLD = 1000
_DEEPEST = 6


def told(lines: Iterable[Line], room: int = LONGEST_MESSAGE) -> list[str]:
    """A report's lines. Each message ends between lines, unless one line alone is too long."""
    return packed((block for line in lines for block in _blocks(line, room)), room)


def packed(blocks: Iterable[str], room: int = LONGEST_MESSAGE) -> list[str]:
    """Lines of Markdown that each fit a message, in as few as they need."""
    done: list[str] = []
    for block in blocks:
        if done and length(joined := f"{done[-1]}\n{block}") <= room:
            done[-1] = joined
        else:
            done.append(block)
    return [text for each in done if (text := each.strip())]


def _blocks(line: Line, room: int) -> Iterator[str]:
    if isinstance(line, Columns):
        rows = "\n".join(plain([line], _TABLE_WIDTH)).replace(
            "`", "\N{MODIFIER LETTER GRAVE ACCENT}"
        )
        yield from map(_FENCED.format, pieces(unpinging(rows), room - len(_FENCED)))
        return
    for text in plain([line]):
        words = Discord().text(text)
        is_bold = isinstance(line, Styled) and line.bold and 0 < length(words) < _LONGEST_BOLD
        # Discord drops plain spaces at the start of a message, and may read them as a list's.
        indent = "\N{EN SPACE}" * min(len(text) - len(text.lstrip(" ")), _DEEPEST)
        yield from pieces(indent + (f"**{words}**" if is_bold else words), room)
