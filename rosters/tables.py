"""Understanding a table: its titles, its header rows, and a combatant in each other row."""

from collections.abc import Sequence
from itertools import zip_longest
from operator import itemgetter

from scarbook.domain.shared.roster_columns import NAME, Column, is_yes_or_no
from scarbook.domain.shared.roster_import import Place
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of
from scarbook.rosters.headings import is_group, kinds, narrowed, said_by, said_by_heading
from scarbook.rosters.outline import Entry, Outline, Value
from scarbook.rosters.shapes import MOST_CELLS, MOST_COLUMNS, Record, Row, check_size
from scarbook.rosters.vocabulary import Fields, is_prose, is_titled, is_total

_TITLE = "is taken for someone. If it is a title, put # before it."


def read_record(outline: Outline, record: Record) -> None:
    place, fields = record
    for label, text in fields:
        outline.report.headings.setdefault(label, text)
    if (at := outline.words.name_at([label for label, _ in fields])) is None:
        _open(outline, place, "", fields)
    else:
        outline.report.name_headings.add(fields[at][0])
        _open(outline, place, fields[at][1], fields[:at] + fields[at + 1 :])


def _open(outline: Outline, place: Place, typed: str, fields: Fields) -> Entry:
    name, marks, rest = outline.words.split(typed, spaced=False)
    if not name or typed.startswith("'"):
        name, marks, rest = typed, [], ""
    entry = outline.open(place, name, marks, rest, depth=-1)
    entry.style = "row"
    _fill(outline, entry, place, fields)
    return entry


def _fill(outline: Outline, entry: Entry, place: Place, fields: Fields) -> None:
    outline.current = entry
    for label, text in fields:
        if outline.words.column(label) is NAME:
            entry.values.append(Value(place, label, text))
        else:
            outline.give(place, label, text)
    outline.current = None


class Tables:
    def __init__(self, outline: Outline) -> None:
        self.outline, self._words, self._report = outline, outline.words, outline.report
        self._has_numbers, self._cells = False, 0
        self._last: Entry | None = None
        self._columns: list[Column | None] = []
        self._doubtful: dict[Place, list[Entry]] = {}
        """By its header, the rows of each table whose only known column is the names."""

    def read(self, rows: Sequence[Row]) -> None:
        for row in rows:
            check_size(filled := sum(map(bool, row.cells)), MOST_COLUMNS, "columns")
            self._cells += filled
        check_size(self._cells, MOST_CELLS, "filled cells")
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
                if is_group(first) or "hidden" in said_by_heading(first):
                    self.outline.head(row.place, first.lstrip("# "))
                else:
                    self._report.pass_over(row.place, first, "taken for a comment.")
            elif titles_a_table or (
                header and not more and _heads_rows(first, header, apart=apart)
            ):
                self.outline.head(row.place, first)
            elif self._is_header(row, header, apart=apart):
                self._note_header(header := row, after)
            elif header:
                entry = self._last = self._read_row(row, header)
                if entry and not more and self._is_remark(entry, header, apart=apart):
                    entry.leave_out("taken for a remark beside the table.")
                elif on_top and after and sum(map(bool, after[0].cells)) > 1:
                    self._report.flag(row.place, first, _TITLE)
            elif more:
                self._report.pass_over(row.place, first, "which is above the header row.")
            else:
                self.outline.head(row.place, first)

    def leave_out_things(self) -> None:
        """Beside tables of combatants, one that has no numbers is of loot or of places."""
        for place, entries in self._doubtful.items():
            for entry in entries if self._has_numbers else ():
                entry.left_out = (
                    f"the table at {place.in_a_sentence}, which has no column that Scarbook reads "
                    "but the names. If they are combatants, call it NPCs."
                )

    def _is_remark(self, entry: Entry, header: Row, *, apart: bool) -> bool:
        """Whether a row's one cell is prose, in a table whose rows have more."""
        if entry.has_numbers or entry.is_marked or entry.name.startswith("'"):
            return False
        is_wide = sum(map(bool, header.cells)) > 1
        return is_wide and (is_prose(entry.name) or (apart and not is_titled(entry.name)))

    def _is_header(self, row: Row, header: Row | None, *, apart: bool) -> bool:
        """In the midst of a table, a row is a header only if it leaves no doubt."""
        columns = self._words.header(row.cells)
        if not columns or not header or row.cells == header.cells:
            return bool(columns)
        named = self._words.column(row.cells[columns.index(NAME)]) is NAME
        wide = sum(map(bool, columns)) > 1
        return (named and wide) or (apart and (named or wide))

    def _note_header(self, header: Row, after: Sequence[Row]) -> None:
        self._columns = self._words.header(header.cells) or []
        self._note_headings(header, after)
        self._report.name_headings.add(header.cells[self._columns.index(NAME)])
        if sum(map(bool, self._columns)) > 1:
            self._has_numbers = True
        elif sum(map(bool, header.cells)) > 1:
            self._doubtful[header.place] = []

    def _note_headings(self, header: Row, after: Sequence[Row]) -> None:
        below = after[0].cells if after else []
        for label, text in zip_longest(header.cells, below, fillvalue=""):
            if key_of(label[:100]):
                self._report.headings.setdefault(label, text)

    def _read_row(self, row: Row, header: Row) -> Entry | None:
        at, fields = self._columns.index(NAME), Fields()
        for index, text in filter(itemgetter(1), enumerate(row.cells)):
            label, numbered = "".join(header.cells[index : index + 1]), f"column {index + 1}"
            if index >= len(header.cells):
                problem = (
                    f"{quoted(text)} is beyond the last heading. Put double quotes round any cell "
                    "that holds the separator, or give the column a heading."
                )
                self._report.refuse(row.place, numbered, problem)
            elif index != at and not (at in row.merged and index in row.merged):
                fields.append((" ".join(label.split()) if key_of(label) else numbered, text))
        name, filled = "".join(row.cells[at : at + 1]), list(filter(None, row.cells))
        doubtful = self._doubtful.get(header.place)
        sums = is_total(filled[0]) or (not name and all(map(str.isdecimal, filled)))
        if at in row.merged and self._last:  # One name beside several rows, such as of gear.
            _fill(self.outline, self._last, row.place, fields)
            return self._last
        if is_total(name) or (sums and not name[:1].isalpha()):
            self._report.pass_over(row.place, filled[0], "taken for a row of totals.")
        elif not name and not any(self._words.column(label) for label, _ in fields):
            self._report.pass_over(row.place, filled[0], "which has nothing in a known column.")
        elif is_yes_or_no(name) and self._words.column(header.cells[at]) is not NAME:
            self._report.nameless = header.place
        elif doubtful is not None and self._words.column(name) and filled[1:]:
            problem = f"{quoted(name)} is a column's name. Give each combatant a row, not a column."
            self._report.refuse(row.place, NAME.name, problem)
        else:
            entry = _open(self.outline, row.place, name, fields)
            entry.kinds = narrowed(kinds(header.cells[at]) or set(), entry.kinds)
            if doubtful is not None and not entry.kinds:
                doubtful.append(entry)
            return entry
        return None

    def _read_without_header(self, rows: Sequence[Row]) -> None:
        """Under someone's name it has their values, in two columns or in two rows."""
        pairs = rows
        if len(rows) == 2 and not self._is_labelled(rows[1]):
            across = zip_longest(rows[0].cells, rows[1].cells, fillvalue="")
            pairs = [Row(rows[1].place, list(each)) for each in across]
        if self.outline.current and all(len(e.cells) == 2 and key_of(e.cells[0]) for e in pairs):
            for place, (label, text), _ in pairs:
                self.outline.give(place, label.removesuffix(":"), text)
        elif rows:
            # Titles have fewer cells than a header, which has no gaps.
            top = max(rows[:10], key=lambda row: sum(map(bool, row.cells)))
            self._note_headings(top, rows[rows.index(top) + 1 :])
            where = rows[0].place.in_a_sentence
            self._report.unread.append(f"the table at {where}, which has no header with `name`.")

    def _is_labelled(self, row: Row) -> bool:
        label, *values = row.cells
        return bool(self._words.column(label)) or any(said_by(label, "".join(values)))


def _heads_rows(text: str, header: Row, *, apart: bool) -> bool:
    """Whether a row's one cell, in the midst of a table, says who follows."""
    set_off = (apart and sum(map(bool, header.cells)) > 1) or text.endswith(":")
    return is_group(text) or (set_off and text[0] != "'" and bool(said_by_heading(text)))
