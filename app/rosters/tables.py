"""Understanding a table: its titles, its header rows, and a combatant in each other row."""

from collections.abc import Sequence
from itertools import zip_longest
from operator import itemgetter

from scarbook.app.rosters.outline import Entry, Outline, Value
from scarbook.app.rosters.shapes import MOST_COLUMNS, Record, Row, check_size
from scarbook.app.rosters.vocabulary import Fields, is_group, is_total, kinds, narrowed
from scarbook.domain.shared.roster_columns import NAME, Column, is_yes_or_no
from scarbook.domain.shared.roster_import import Place
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of

_NAME_KEYS = [key_of(each) for each in (NAME.name, *NAME.spellings)]
_TITLE = "is taken for someone. If it is a title, put # before it."


def read_record(outline: Outline, record: Record) -> Entry:
    """The name is under the best word for it. Any other such word is a detail's."""
    place, fields = record
    keys = [key_of(label[:100]) for label, _ in fields]
    best = next((key for key in _NAME_KEYS if key in keys), None)
    at = keys.index(best) if best else None
    typed = "" if at is None else fields[at][1]
    name, marks, rest = outline.words.split(typed, spaced=False)
    literal = not name or typed.startswith("'")
    entry = outline.open(place, typed, []) if literal else outline.open(place, name, marks, rest)
    for index, (label, text) in enumerate(fields):
        if keys[index] in _NAME_KEYS and keys[index] != best:
            entry.values.append(Value(place, label, text))
        elif index != at:
            outline.give(place, label, text)
    outline.current = None
    return entry


class Tables:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._words, self._report = outline, outline.words, outline.report
        self._has_numbers = False
        self._columns: list[Column | None] = []
        self._doubtful: dict[Place, list[Entry]] = {}
        """By its header, the rows of each table whose only known column is the names."""

    def read(self, rows: Sequence[Row]) -> None:
        for row in rows:
            check_size(sum(map(bool, row.cells)), MOST_COLUMNS, "columns")
        if not any(self._words.header(row.cells) for row in rows[:100]):
            self._read_without_header(rows)
            return
        header: Row | None = None
        for index, row in enumerate(rows):
            first, *more = filter(None, row.cells)
            after = rows[index + 1 : index + 2]
            apart = not index or row.place.number > rows[index - 1].place.number + 1
            on_top = not more and (apart or not header or is_group(first))
            titles_a_table = on_top and after and self._is_header(after[0], header, apart=True)
            if first.startswith("#") and (first[1:2] == " " or not more):
                if is_group(first):
                    self._outline.head(row.place, first.lstrip("# "))
                else:
                    self._report.pass_over(row.place, first, "taken for a comment.")
            elif titles_a_table or (header and not more and is_group(first)):
                self._outline.head(row.place, first)
            elif self._is_header(row, header, apart=apart):
                self._note_header(header := row)
            elif header:
                self._read_row(row, header)
                if on_top and after and sum(map(bool, after[0].cells)) > 1:
                    self._report.flag(row.place, first, _TITLE)
            elif more:
                self._report.pass_over(row.place, first, "which is above the header row.")
            else:
                self._outline.head(row.place, first)

    def leave_out_things(self) -> None:
        """Beside tables of combatants, one that has no numbers is of loot or of places."""
        for place, entries in self._doubtful.items():
            if entries and self._has_numbers:
                things = set(entries)
                self._outline.entries = [e for e in self._outline.entries if e not in things]
                self._report.unread.append(
                    f"the table at {place.in_a_sentence}, which has no column that Scarbook reads "
                    "but the names. If they are combatants, call it NPCs."
                )

    def _is_header(self, row: Row, header: Row | None, *, apart: bool) -> bool:
        """In the midst of a table, a row is a header only if it leaves no doubt."""
        columns = self._words.header(row.cells)
        if not columns or not header or row.cells == header.cells:
            return bool(columns)
        named = self._words.column(row.cells[columns.index(NAME)]) is NAME
        wide = sum(map(bool, columns)) > 1
        return (named and wide) or (apart and (named or wide))

    def _note_header(self, header: Row) -> None:
        self._columns = self._words.header(header.cells) or []
        if sum(map(bool, self._columns)) > 1:
            self._has_numbers = True
        elif sum(map(bool, header.cells)) > 1:
            self._doubtful[header.place] = []

    def _read_row(self, row: Row, header: Row) -> None:
        at, fields = self._columns.index(NAME), Fields()
        for index, text in filter(itemgetter(1), enumerate(row.cells)):
            label, numbered = "".join(header.cells[index : index + 1]), f"column {index + 1}"
            if index >= len(header.cells):
                problem = (
                    f"{quoted(text)} is beyond the last heading. Put double quotes round any cell "
                    "that holds the separator, or give the column a heading."
                )
                self._report.refuse(row.place, numbered, problem)
            elif index == at and self._words.column(label) is not NAME:
                fields.append((NAME.name, text))
            else:
                fields.append((" ".join(label.split()) if key_of(label) else numbered, text))
        name, filled = "".join(row.cells[at : at + 1]), list(filter(None, row.cells))
        doubtful = self._doubtful.get(header.place)
        sums = is_total(filled[0]) or (not name and all(map(str.isdecimal, filled)))
        if is_total(name) or (sums and not name[:1].isalpha()):
            self._report.pass_over(row.place, filled[0], "taken for a row of totals.")
        elif not any(self._words.column(label) for label, _ in fields):
            self._report.pass_over(row.place, filled[0], "which has nothing in a known column.")
        elif is_yes_or_no(name) and self._words.column(header.cells[at]) is not NAME:
            self._report.refuse(header.place, None, "No column is called `name`. Add one.")
        elif doubtful is not None and self._words.column(name) and filled[1:]:
            problem = f"{quoted(name)} is a column's name. Give each combatant a row, not a column."
            self._report.refuse(row.place, NAME.name, problem)
        else:
            entry = read_record(self._outline, Record(row.place, fields))
            entry.kinds = narrowed(kinds(header.cells[at]) or set(), entry.kinds)
            if doubtful is not None and not entry.kinds:
                doubtful.append(entry)

    def _read_without_header(self, rows: Sequence[Row]) -> None:
        """Under someone's name it has their values, in two columns or in two rows."""
        pairs = rows
        if len(rows) == 2 and not self._words.column(rows[1].cells[0]):
            across = zip_longest(rows[0].cells, rows[1].cells, fillvalue="")
            pairs = [Row(rows[1].place, list(each)) for each in across]
        if self._outline.current and all(len(e.cells) == 2 and key_of(e.cells[0]) for e in pairs):
            for place, (label, text) in pairs:
                self._outline.give(place, label.removesuffix(":"), text)
        elif rows:
            where = rows[0].place.in_a_sentence
            self._report.unread.append(f"the table at {where}, which has no header with `name`.")
