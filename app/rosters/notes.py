"""Plain notes: a line for each combatant, and under it a line for each thing about them.

Mara (PC), d6
Parts: head*, body*, tail
- Vest: 2 in 6 for body (2 hits remain)
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarbook.app.rosters.sheet import Row, Sheet
from scarbook.domain.columns import NAME, Column
from scarbook.domain.wording import quoted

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

Cells = list[tuple[Column, str]]


class _Line(NamedTuple):
    number: int
    text: str
    apart: bool
    """Whether an empty line comes before it."""
    inset: bool
    """Whether it has a bullet or an indent."""
    heading: bool


def read_notes(text: str, sheet: Sheet) -> None:
    sheet.unit = "Entry at line"
    openers: list[_Line] = []
    for line in _lines(text):
        sheet.check_size(len(sheet.faults))
        row = sheet.rows[-1] if sheet.rows else None
        name, marks = _name_and_marks(line.text, sheet)
        labelled = _LABELLED.fullmatch(line.text)
        column = sheet.column(labelled[1]) if labelled else None
        if labelled and column is NAME:
            name, marks = _name_and_marks(labelled[2], sheet)
        elif labelled and column and not (column.gear and _gear_alone(labelled[2])):
            _add(row, line, [(column, labelled[2])], sheet)
            continue
        elif marks and not name:
            _add(row, line, marks, sheet)
            continue
        elif not marks and not line.heading and (gear := _recognised(line.text, sheet, gear=True)):
            _add(row, line, [(gear, line.text)], sheet)
            continue
        elif not marks and labelled and labelled[2] and not line.heading:
            sheet.unknown_column(labelled[1])
            continue
        elif not marks and not _bare_name(line, openers):
            _stray(line, row, sheet)
            continue
        sheet.new_row(line.number).cells += [(NAME, name), *marks]
        openers.append(line)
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


def _name_and_marks(text: str, sheet: Sheet) -> tuple[str, Cells]:
    """Split "Tom (the elder) (PC), d6" where its marks begin. All that follows must be marks."""
    pieces, marks = _BETWEEN_MARKS.split(re.sub(r": ?(?=\d+ ?(?:[,;)]|$))", " ", text)), Cells()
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


def _mark(piece: str, sheet: Sheet) -> tuple[Column, str] | None:
    """Read "PC", "d6" or "attack 4"."""
    if column := _recognised(piece, sheet, gear=False):
        return column, piece
    label, _, value = piece.rpartition(" ")
    if piece.lower() in _FLAGS:
        label, value = _FLAGS[piece.lower()]
    elif not re.search(r"\d", value):
        return None
    column = sheet.column(label)
    return (column, value) if column and column is not NAME and not column.gear else None


def _recognised(text: str, sheet: Sheet, *, gear: bool) -> Column | None:
    for column in sheet.columns:
        pattern = column.looks_like
        if pattern and bool(column.gear) == gear and re.search(pattern, text, re.IGNORECASE):
            return column
    return None


def _gear_alone(value: str) -> bool:
    """Whether "Armour: 2 in 6 ..." is a piece called Armour, and not a label before a piece."""
    return value[:1].isdigit() and ":" not in value


def _bare_name(line: _Line, openers: list[_Line]) -> bool:
    """Whether a line with no marks can be taken for a name, and not for a remark."""
    if line.text.endswith((".", "!", "?")) or len(line.text.split()) > _MOST_WORDS_IN_A_BARE_NAME:
        return False
    if re.search(r"[,;]", line.text):
        return False
    return not line.inset or not openers or openers[-1].inset or openers[-1].heading


def _add(row: Row | None, line: _Line, cells: Cells, sheet: Sheet) -> None:
    if row:
        row.cells += cells
    else:
        problem = f"{quoted(line.text)} belongs to no one. Put a name on a line above it."
        sheet.fault(line.number, cells[0][0].name, problem)


def _stray(line: _Line, row: Row | None, sheet: Sheet) -> None:
    if line.heading or (not row and not line.inset and "," not in line.text):
        sheet.pass_over(f"line {line.number}, {quoted(line.text)}, taken for a title.")
    else:
        sheet.fault(
            line.number,
            None,
            f'{quoted(line.text)} is neither a combatant, such as "Mara (PC)", nor a detail of '
            "one. Mend it, or start it with # to have it passed over.",
        )


def _drop_titles(openers: list[_Line], sheet: Sheet) -> None:
    """A title has no details: it has a # or a colon, or stands apart above those who do."""
    rows, kept = sheet.rows, []
    bare = [len(row.cells) == 1 for row in rows]
    for place, (row, line) in enumerate(zip(rows, openers, strict=True)):
        on_top = place == 0 and len(rows) > 1 and openers[1].apart and not bare[1]
        if bare[place] and (line.heading or line.text.endswith(":") or on_top):
            way_out = 'If it is someone, write "(NPC)" after it.'
            sheet.pass_over(
                f"line {line.number}, {quoted(line.text)}, taken for a title. {way_out}"
            )
        else:
            row.cells[0] = NAME, row.cells[0][1].removesuffix(":")
            kept.append(row)
    sheet.rows = kept
