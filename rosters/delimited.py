"""CSV, with any common separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count, islice

from scarbook.domain.shared.roster_columns import Column, yes_or_no
from scarbook.domain.shared.roster_import import Fault, Place
from scarbook.rosters.shapes import MOST_LINES, Row, Shape, Table, check_size
from scarbook.rosters.vocabulary import Vocabulary

_GARBLED = (
    "A cell doesn't end where it should. One that opens with a double quote must close with one, "
    'and double any inside it: """Big"" Ned".'
)


def separator_of(text: str, words: Vocabulary, *, is_csv: bool) -> str | None:
    """The one that gives a header row near the top the most known columns, if any gives one.

    csv.Sniffer won't do here: it is misled by a title, and by the commas of armour notation.
    In what may be notes, "Jo, NPC" is no header.
    """
    tops = {each: list(islice(_rows(text[:100_000], each), 50)) for each in ",;\t|"}
    found = [
        (sum(map(bool, columns)), len(columns), separator)
        for separator, rows in tops.items()
        for row in rows
        if (columns := words.header(row.cells))
        if is_csv or any(map(_is_no_mark, map(words.column, row.cells[:1000])))
    ]
    if found:
        return max(found, key=lambda each: each[:2])[2]
    if is_csv:
        return max(tops, key=lambda each: sum(len(row.cells) > 1 for row in tops[each]))
    return None


def _is_no_mark(column: Column | None) -> bool:
    return bool(column and column.read is not yes_or_no)


def csv_shapes(text: str, separator: str) -> Iterator[Shape]:
    rows = list(islice(_rows(text, separator), MOST_LINES + 1))
    check_size(len(rows), MOST_LINES, "lines")
    yield from (Fault(row.place, None, _GARBLED) for row in rows if not row.cells)
    yield Table([row for row in rows[text[:4].lower() == "sep=" :] if row.cells])


def _rows(text: str, separator: str) -> Iterator[Row]:
    """Numbered as a spreadsheet shows them. A garbled one has no cells.

    Reading is strict, because an unclosed quote would otherwise swallow the rows after it.
    """
    tidy = re.sub(rf'(?<=[^"{separator}])" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(tidy), delimiter=separator, skipinitialspace=True, strict=True)
    for number in count(1):
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            yield Row(Place("Row", number), [])
        else:
            if "".join(cells).strip("-=:+ "):
                yield Row(Place("Row", number), cells)
