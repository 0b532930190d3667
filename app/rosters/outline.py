"""Who is in a roster, and which words belong to whom, as it is read from the top down.

Every line and cell is read, kept as a detail, or reported. What could mean two things is flagged.
"""

import re
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from scarbook.app.rosters import shapes
from scarbook.app.rosters.report import Report
from scarbook.app.rosters.vocabulary import (
    GEAR_LABELS,
    KIND_LABELS,
    PLAYER_LABELS,
    Fields,
    Vocabulary,
    is_group,
    is_name,
    is_section,
    kinds,
    narrowed,
)
from scarbook.domain.shared.roster_columns import NAME, Column, is_yes_or_no
from scarbook.domain.shared.roster_import import Place
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of

NOTES = "notes"
"""The detail that holds free sentences."""
_LONGEST_STATEMENT = 1000
_IF_SOMEONE = 'If it is someone, write "(NPC)" after it.'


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
    """What the headings above say."""
    level: int | None = None
    """A heading's."""
    depth: int = 0
    label: str = ""
    """What comes before the colon on their line: the name itself, or a word such as "Name"."""
    values: list[Value] = field(default_factory=list)

    @property
    def has_numbers(self) -> bool:
        return any(each.column for each in self.values)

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
        self._folders: dict[int, set[str]] = {}

    def enter(self, folder: shapes.Folder) -> None:
        outer = {level: each for level, each in self._folders.items() if level < folder.level}
        self._folders = outer | {folder.level: kinds(folder.text) or set()}
        self.heading = self.current = None

    def head(self, place: Place, text: str, level: int = shapes.UNMARKED) -> None:
        """A heading says what follows, names someone, labels a list of theirs, or is a comment."""
        text, above = text.removesuffix(":"), self.current
        group, section = is_group(text), is_section(text)
        name, marks, rest = (text, [], "") if group else self.words.split(text)
        of_theirs = section and above and (above.level or level) < level
        if above and not group and (of_theirs or self.words.column(text) not in (None, NAME)):
            self.label = shapes.Line(place, text, -1)
        elif group or (name and (marks or is_name(text))):
            self._close(level)
            self.heading = self.open(place, name, marks, rest)
            self.heading.level = level
            self.label = shapes.Line(place, text, -1) if section else None
        elif marks:  # "#pc"
            self.tell(place, text)
        elif text:
            if self.heading and self.heading.level != shapes.UNMARKED:
                self._close(level)
            self.report.pass_over(place, text, "taken for a title or a comment.")

    def _close(self, level: int) -> None:
        while self.heading and (self.heading.level or 0) >= level:
            self.heading = self.heading.under

    def open(self, place: Place, name: str, marks: Fields, rest: str = "", depth: int = 0) -> Entry:
        if above := self.heading:
            said = narrowed(above.kinds, kinds(above.name))
        else:
            said = reduce(narrowed, self._folders.values(), set[str]())
        self.current = Entry(place, name, above, said, depth=depth)
        self.entries.append(self.current)
        shapes.check_size(len(self.entries) // 2, shapes.MOST_ROWS, "rows")
        self.label = None
        for label, text in marks:
            self.give(place, label, text)
        self.tell(place, rest)
        return self.current

    def give(self, place: Place, label: str, text: str) -> None:
        """A value under its label, for whoever is being read."""
        column, key = self.words.column(label), key_of(label[:100])
        if not self.current and column:
            problem = f"{quoted(text)} belongs to no one. Put a name on a line above it."
            self.report.refuse(place, column.name, problem)
        elif not self.current:
            self.report.pass_over(place, text, f"which belongs to no one. {_IF_SOMEONE}")
        elif key in KIND_LABELS and (said := kinds(text)):
            self.current.kinds = narrowed(self.current.kinds, said)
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
            if key in PLAYER_LABELS and key_of(text) not in ("", "gm", "dm", "me", "none", "na"):
                self.current.kinds = narrowed({"party"}, self.current.kinds)

    def tell(self, place: Place, text: str, under: str = NOTES) -> None:
        """Words about whoever is being read. Those that say nothing more go `under` a label."""
        for each in filter(None, self.words.statements(text)):
            label, value = self.words.labelled(each)
            name, marks, rest = self.words.split(each, spaced=False)
            column = self.words.column(label)
            if len(each) > _LONGEST_STATEMENT and not column:
                self.give(place, under, each)
            elif marks and not name and (not column or column.numeric):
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
            elif marks and is_name(name):  # "a thief, d6"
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
            may_be_someone = entry.values and not group and not is_section(entry.name)
            if entry.is_someone:
                people.append(entry)
            elif alone and entry.values and above and above.is_someone:  # "### Tactics"
                above.values += [
                    each._replace(label=entry.name) if each.label == NOTES else each
                    for each in entry.values
                ]
                continue
            elif alone and may_be_someone and entry.kinds:
                people.append(entry)
                self.report.flag(entry.place, entry.name, "is taken for someone.")
            else:
                titles.append(entry)
                if alone:
                    continue
            heads_others.add(above)
        for title in reversed(titles):
            is_read = title in heads_others and kinds(title.name)
            if not is_read and title.place.unit == "Line":
                self.report.pass_over(title.place, title.name, f"taken for a title. {_IF_SOMEONE}")
            elif not is_read:
                self.report.flag(title.place, title.name, "is taken for a title.")
            for each in title.values:
                self.report.pass_over(each.place, each.text, "which belongs to no one.")
        return people[::-1]

    def _find_title(self) -> None:
        """A bare first line is a title too, if it stands apart above someone who has numbers."""
        match self.entries:
            case [first, second, *_] if first.place.unit == "Line" and not first.values:
                if second.has_numbers and second.place.number > first.place.number + 1:
                    first.level = first.level or shapes.UNMARKED
