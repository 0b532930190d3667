"""Every roll that stands, as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterator

from scarbook.app.reading.reader import Reader
from scarbook.domain.text.control_characters import harmless
from scarbook.domain.text.formulas import defused
from scarbook.projections.views.masked import Masked

COLUMNS = ("ruling", "session", "fight", "time", "who", "purpose", "thrown", "result", "source")

# Without a byte order mark, Excel reads UTF-8 as the system's own code page.
_BOM = "\ufeff"


def rolls_csv(reader: Reader) -> Iterator[str]:
    """The file's text, a ruling at a time. Use it up before the reader is closed."""
    yield _BOM + _lines([COLUMNS])
    for ruling in reader.log():
        if ruling.rolls:
            # Spreadsheets take this form as a time, and the one with T and Z as text.
            time = ruling.made_at.replace("T", " ").removesuffix("Z")
            setting = ruling.ruling, ruling.session, ruling.fight, time
            yield _lines(
                [(*setting, r.who, r.purpose, r.thrown, r.result, r.source) for r in ruling.rolls]
            )


def _lines(rows: list[tuple[object, ...]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, Masked):
        return None
    return defused(harmless(value)) if isinstance(value, str) else value
