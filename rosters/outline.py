"""Who is in a roster, and which words belong to whom, as it is read from the top down.

Every line and cell is read, kept as a detail, or reported. What could mean two things is flagged.
"""

import re
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from scarbook.domain.shared.roster_columns import NAME, Column, is_yes_or_no
from scarbook.domain.shared.roster_import import Place
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of
from scarbook.rosters import shapes
from scarbook.rosters.headings import (
    GEAR_LABELS,
    PLAYER_LABELS,
    is_group,
    is_section,
    kinds,
    narrowed,
    said_by,
    said_by_heading,
)
from scarbook.rosters.report import Report
from scarbook.rosters.vocabulary import Fields, Vocabulary, is_name, says_who

NOTES = "notes"
"""The detail that holds free sentences."""
_LONGEST_STATEMENT = 1000
_MOST_GEAR = 100_000
_BETWEEN_ITEMS = re.compile(r"[,;\n]| (?:and|[&+/]) ")
IF_SOMEONE = 'If it is someone, write "(NPC)" after it.'


class Value(NamedTuple):
    place: Place
    label: str
    text: str
    column: Column | None = None


@dataclass(eq=False)
class Entry:
    """Someone, or a heading that may yet turn out to be."""

    place: Place
    name: str
    under: "Entry | None"
    """The heading above."""
    kinds: set[str]
    """What the headings above say, and their own marks."""
    level: int | None = None
    """A heading's."""
    depth: int = 0
    label: str = ""
    """What comes before the colon on their line: the name itself, or a word such as "Name"."""
    within: "Entry | None" = None
    """The line that theirs is indented under."""
    style: shapes.Style = ""
    values: list[Value] = field(default_factory=list)
    has_numbers: bool = False
    """Whether any of the values is in a column that the game reads."""
    is_marked: bool = False
    left_out: str = ""
    """Why they are not imported, unless the GM asks for them."""

    def leave_out(self, why: str) -> None:
        self.left_out = f"{self.place.in_a_sentence}, {quoted(self.name)}, {why}"

    def mark(self, said: set[str] | None) -> None:
        if said:
            self.kinds, self.is_marked = narrowed(self.kinds, said), True

    @property
    def is_someone(self) -> bool:
        return self.level is None or self.has_numbers


class Outline:
    def __init__(self, words: Vocabulary, report: Report) -> None:
        self.words, self.report = words, report
        self.entries: list[Entry] = []
        self.heading: Entry | None = None
        self.current: Entry | None = None
        self.label: shapes.Line | None = None
        """A line such as "Weapons:", which names those below it."""
        self.secrecy = 0
        """How many parts that are the GM's alone are open."""
        self._folders: dict[int, set[str]] = {}
        self._gear = 0

    def enter(self, folder: shapes.Folder) -> None:
        outer = {level: each for level, each in self._folders.items() if level < folder.level}
        self._folders = outer | {folder.level: said_by_heading(folder.text)}
        self.heading = self.current = None

    def head(self, place: Place, text: str, level: int = shapes.UNMARKED) -> None:
        """A heading says what follows, names someone, labels a list of theirs, or is a comment."""
        text, above = text.removesuffix(":"), self.current
        group, section = is_group(text), is_section(text)
        name, marks, rest = (text, [], "") if group else self.words.split(text)
        of_theirs = section and above and (above.level or level) < level
        if above and not kinds(text) and (of_theirs or self.words.column(text) not in (None, NAME)):
            self.label = shapes.Line(place, text, -1)
        elif group or (name and (marks or is_name(text) or said_by_heading(text))):
            self._close(level)
            self.heading = self.open(place, name, marks, rest)
            self.heading.level = level
            self.label = shapes.Line(place, text, -1) if section else None
        elif marks:  # "# d8"
            self.tell(place, text)
        elif text:
            if self.heading and self.heading.level != shapes.UNMARKED:
                self._close(level)
            self.report.pass_over(place, text, "taken for a title or a comment.")

    def tag(self, place: Place, tags: list[str], *, apart: bool) -> None:
        """Tags are of the heading or the line above. Standing alone, they head what follows."""
        said = reduce(narrowed, (kinds(tag.rpartition("/")[2]) for tag in tags), set[str]())
        if self.current and (self.current.level or not apart):
            self.current.mark(said - {""})
        elif said:
            self.head(place, next(tag for tag in tags if kinds(tag.rpartition("/")[2])))
            if self.current:
                self.current.kinds = narrowed(self.current.kinds, said)
        if others := [f"#{tag}" for tag in tags if not kinds(tag.rpartition("/")[2])]:
            self.report.pass_over(place, " ".join(others), "taken for tags.")

    def _close(self, level: int) -> None:
        while self.heading and (self.heading.level or 0) >= level:
            self.heading = self.heading.under

    def open(self, place: Place, name: str, marks: Fields, rest: str = "", depth: int = 0) -> Entry:
        if above := self.heading:
            said = narrowed(above.kinds, None if above.has_numbers else said_by_heading(above.name))
        else:
            said = reduce(narrowed, self._folders.values(), set[str]())
        said |= {"hidden"} if self.secrecy else set()
        self.current = Entry(place, name, above, said, depth=depth)
        self.entries.append(self.current)
        shapes.check_size(len(self.entries) // 2, shapes.MOST_ROWS, "rows")
        self.label = None
        for label, text in marks:
            self.give(place, label, text)
        self.tell(place, rest)
        for label, text in self.words.split(rest)[1] if rest else ():  # "Elk, d6, a stag (secret)"
            self.current.mark(said_by(label, text)[0] & {"hidden"})
        return self.current

    def give(self, place: Place, label: str, text: str) -> None:
        """A value under its label, for whoever is being read."""
        column, key = self.words.column(label), key_of(label[:100])
        if key in GEAR_LABELS or (column and column.gear):
            self._gear += len(_BETWEEN_ITEMS.split(text))
            shapes.check_size(self._gear, _MOST_GEAR, "items in its lists of gear")
        said, is_all = said_by(label, text) if text else (None, False)
        if self.current:
            self.current.mark(said)
        if not self.current and column:
            problem = f"{quoted(text)} belongs to no one. Put a name on a line above it."
            self.report.refuse(place, column.name, problem)
        elif not self.current:
            self.report.pass_over(place, text, f"which belongs to no one. {IF_SOMEONE}")
        elif is_all:
            self.current.has_numbers |= bool(column)
        elif key in GEAR_LABELS:
            for piece in re.split("[;\n]", text):
                if gear := self.words.recognised(piece):
                    self._give_unlabelled(place, gear, piece.strip())
                else:
                    self.current.values.append(Value(place, label, piece.strip()))
        elif key in PLAYER_LABELS and is_yes_or_no(text):
            self.give(place, "pc", text)
        elif text:
            self.current.values.append(Value(place, label, text, column))
            self.current.has_numbers |= bool(column)
            if key in PLAYER_LABELS and key_of(text) not in ("", "gm", "dm", "me", "none", "na"):
                self.current.kinds = narrowed({"party"}, self.current.kinds)

    def tell(self, place: Place, text: str, under: str = NOTES) -> None:
        """Words about whoever is being read. Those that say nothing more go `under` a label."""
        for each in filter(None, self.words.statements(text)):
            label, value = self.words.labelled(each)
            name, marks, rest = self.words.split(each, spaced=False)
            column = self.words.column(label)
            only_marks = marks and not name and (says_who(marks) or not rest)
            if len(each) > _LONGEST_STATEMENT and not column:
                self.give(place, under, each)
            elif only_marks and (not column or column.numeric):
                for mark in marks:
                    self.give(place, *mark)
                self.tell(place, rest, under)
            elif column:
                # "Armour: 2 in 6 ..." is a piece called Armour, and not a label before a piece.
                whole = column.gear and value[:1].isdigit() and ":" not in value
                self.give(place, label, each if whole else value)
            elif self.words.column(under):
                self.give(place, under, each)
            elif label.lower() not in GEAR_LABELS and (gear := self.words.recognised(each)):
                self._give_unlabelled(place, gear, each)
            elif label and value:
                self.give(place, label, value)
            elif is_name(name) and says_who(marks):  # "a thief, d6", but not "her son (dead)"
                self.give(place, under, name)
                self.tell(place, each[len(name) :], under)
            else:
                self.give(place, under, each)

    def _give_unlabelled(self, place: Place, column: Column, text: str) -> None:
        self.give(place, column.name, re.sub(r"(?i)^(wears|wearing|carries) (an? )?", "", text))
        if column.doubt:
            self.report.flag(place, text, column.doubt)

    def people(self) -> list[Entry]:
        """Settles what each heading was, from the last to the first."""
        self._find_title()
        people, titles, heads_others = list[Entry](), list[Entry](), set[Entry | None]()
        for entry in reversed(self.entries):
            above, alone, group = entry.under, entry not in heads_others, is_group(entry.name)
            is_title = group or is_section(entry.name) or not is_name(entry.name)
            in_someones = above and (above.is_someone or above.is_marked)
            if entry.is_someone:
                people.append(entry)
            elif alone and entry.values and above and in_someones:  # "### Tactics"
                above.values += [
                    each._replace(label=entry.name) if each.label == NOTES else each
                    for each in entry.values
                ]
                continue
            elif alone and not is_title and (entry.values or entry.is_marked) and entry.kinds:
                people.append(entry)
                self.report.flag(entry.place, entry.name, "is taken for someone.")
            else:
                titles.append(entry)
                if alone:
                    continue
            heads_others.add(above)
        for title in reversed(titles):
            is_read = title in heads_others and (said_by_heading(title.name) or title.is_marked)
            if not is_read and title.place.unit == "Line":
                self.report.pass_over(title.place, title.name, f"taken for a title. {IF_SOMEONE}")
            elif not is_read:
                self.report.flag(title.place, title.name, "is taken for a title.")
            for each in title.values:
                self.report.pass_over(each.place, each.text, "which belongs to no one.")
        return people[::-1]

    def _find_title(self) -> None:
        """A bare first line is a title too, if it stands apart above someone who has numbers."""
        match self.entries:
            case [first, second, *_] if first.place.unit == "Line" and not first.values:
                apart = second.place.number > first.place.number + 1
                if apart and second.has_numbers and not first.is_marked and not first.style:
                    first.level = first.level or shapes.UNMARKED
