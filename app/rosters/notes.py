"""Plain notes: a line for each combatant, and under it a line for each thing about them.

Mara (PC), d6
Parts: head*, body*, tail
- Vest: 2 in 6 for body (2 hits remain)
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from scarbook.app.rosters.cells import CellRow, RosterCells
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.roster_columns import NAME, Column
from scarbook.domain.text.english import quoted

MOST_LINES = 100_000
_LONGEST_LINE = 10_000
_MOST_WORDS_IN_A_BARE_NAME = 5
_BULLET = re.compile(r"(?:[-•·‣◦–—]\s?|[*+>]\s|\d{1,5}[.)]\s)")
_MARKUP = re.compile(r"\*\*|__|^#+ ?")
_LABELLED = re.compile(r"([^:=]{1,40}?) ?[:=] ?(.*)")
_BETWEEN_MARKS = re.compile(r"([,;()\[\]:]| [-–—] )")
_FLAGS = {
    "pc": ("pc", "yes"),
    "npc": ("pc", "no"),
    "hidden": ("hidden", "yes"),
    "template": ("template", "yes"),
}
_STRAY = (
    'is neither a combatant, such as "Mara (PC)", nor a detail of one. '
    "Mend it, or start it with # to have it passed over."
)

Cells = list[tuple[Column, str]]


class _Line(NamedTuple):
    number: int
    text: str
    apart: bool
    """Whether an empty line comes before it."""
    inset: bool
    """Whether it has a bullet or an indent."""
    heading: bool


def read_notes(text: str, sheet: RosterCells) -> None:
    sheet.unit = "Line"
    openers: list[_Line] = []
    listing: Column | None = None  # After a line that says only "Weapons:".
    if next(islice(re.finditer(r"\S.*", text), MOST_LINES, None), None):
        raise Refusal(
            f"{sheet.source} has more than {MOST_LINES:,} lines, the most that notes may have. "
            "Split it, and import each part.",
            code="bad_file",
        )
    for line in _lines(text):
        row = sheet.rows[-1] if sheet.rows else None
        label, value = found.groups() if (found := _LABELLED.fullmatch(line.text)) else ("", "")
        column = sheet.column(label)
        name, marks = _name_and_marks(value if column is NAME else line.text, sheet)
        gear = None if marks else _recognised(line.text, sheet, gear=True)
        if marks and not name:
            _add(row, line, marks, sheet)
        elif column and column is not NAME:
            # "Armour: 2 in 6 ..." is a piece called Armour, and not a label before a piece.
            whole = column.gear and value[:1].isdigit() and ":" not in value
            _add(row, line, [(column, line.text if whole else value)], sheet)
            listing = column if column.gear and not value else None
        elif line.heading and not marks and (gear or value or not _bare_name(line, [])):
            _pass_over(line, sheet)
        elif gear or (listing and line.inset and not marks):
            _add(row, line, [(each, line.text) for each in [listing or gear] if each], sheet)
        elif value and not marks and not column:
            sheet.unknown_column(label)
        elif marks or column or _bare_name(line, openers):
            _add(sheet.new_row(line.number), line, [(NAME, name), *marks], sheet)
            openers.append(line)
            listing = None
        elif row or "," in line.text:
            sheet.fault(line.number, None, f"{quoted(line.text)} {_STRAY}")
        else:
            _pass_over(line, sheet)
    _drop_titles(openers, sheet)


def _lines(text: str) -> Iterator[_Line]:
    last = 0
    for number, raw in enumerate(text.split("\n"), start=1):
        if raw and re.search(r"[^\W_]", raw):
            tidy = " ".join(raw[:_LONGEST_LINE].split())
            bullet = _BULLET.match(tidy)
            words = _MARKUP.sub("", tidy[bullet.end() :] if bullet else tidy).strip()
            inset = bool(bullet) or raw[0].isspace()
            yield _Line(number, words, number > last + 1, inset, tidy.startswith("#"))
            last = number


def _name_and_marks(text: str, sheet: RosterCells) -> tuple[str, Cells]:
    """Split "Tom (the elder) (PC), d6" where its marks begin. All that follows must be marks."""
    pieces, marks = (
        _BETWEEN_MARKS.split(re.sub(r": ?(?=\S?\d+(?: \w+)? ?(?:[,;)]|$))", " ", text)),
        Cells(),
    )
    end = len(pieces)
    for place in range(len(pieces) - 1, -1, -2):
        if piece := pieces[place].strip(" ."):
            if not (mark := _mark(piece, sheet)):
                break
            marks.insert(0, mark)
            end = max(place - 1, 0)
    name = "".join(pieces[:end]).strip(" ,")
    stem, _, word = name.rpartition(" ")
    if stem and (column := _recognised(word, sheet, gear=False)):  # "Mara d6"
        return stem, [(column, word), *marks]
    return (name, marks) if marks else (text, marks)


def _mark(piece: str, sheet: RosterCells) -> tuple[Column, str] | None:
    """Read "PC", "d6" or "attack 4"."""
    if column := _recognised(piece, sheet, gear=False):
        return column, piece
    if piece.lower() in _FLAGS:
        label, value = _FLAGS[piece.lower()]
    elif found := re.fullmatch(r"(\D{1,40}) (\S?\d+(?: \w+)?)", piece):
        label, value = found.groups()
    else:
        return None
    column = sheet.column(label)
    return (column, value) if column and column is not NAME and not column.gear else None


def _recognised(text: str, sheet: RosterCells, *, gear: bool) -> Column | None:
    for column in sheet.columns:
        pattern = column.looks_like
        if pattern and bool(column.gear) == gear and re.search(pattern, text, re.IGNORECASE):
            return column
    return None


def _bare_name(line: _Line, openers: list[_Line]) -> bool:
    """Whether a line with no marks can be taken for a name, and not for a remark."""
    if re.search(r"[,;]|[.!?]$", line.text) or line.text.count(" ") >= _MOST_WORDS_IN_A_BARE_NAME:
        return False
    return not line.inset or not openers or openers[-1].inset or openers[-1].heading


def _add(row: CellRow | None, line: _Line, cells: Cells, sheet: RosterCells) -> None:
    if row:
        for column, text in cells:
            row.put(column, text, line.number)
    else:
        problem = f"{quoted(line.text)} belongs to no one. Put a name on a line above it."
        sheet.fault(line.number, cells[0][0].name, problem)


def _pass_over(line: _Line, sheet: RosterCells) -> None:
    sheet.pass_over(
        f"line {line.number}, {quoted(line.text)}, taken for a title or a comment. "
        'If it is someone, write "(NPC)" after it.'
    )


def _drop_titles(openers: list[_Line], sheet: RosterCells) -> None:
    """A title has no details: it has a # or a colon, or stands apart above those who do."""
    rows, kept = sheet.rows, []
    bare = [len(row.cells) == 1 for row in rows]
    for place, (row, line) in enumerate(zip(rows, openers, strict=True)):
        on_top = place == 0 and len(rows) > 1 and openers[1].apart and not bare[1]
        if bare[place] and (line.heading or line.text.endswith(":") or on_top):
            _pass_over(line, sheet)
        else:
            row.cells[0] = row.cells[0]._replace(text=row.cells[0].text.removesuffix(":"))
            kept.append(row)
    sheet.rows = kept
