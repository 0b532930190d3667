"""From what a roster says of each combatant to the commands that would make them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from scarbook.app.rosters import shapes
from scarbook.app.rosters.literal import NOTHING, detail_label, pieces, unquoted
from scarbook.app.rosters.outline import Entry, Value
from scarbook.app.rosters.report import Report
from scarbook.app.rosters.vocabulary import Vocabulary, is_odd
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.details import MOST_DETAILS
from scarbook.domain.shared.roster_columns import NAME
from scarbook.domain.text.english import listed, quoted, singular
from scarbook.domain.text.limits import clean_name, clean_text
from scarbook.domain.text.matching import key_of

MOST_VALUES = 100
_COUNTED = re.compile(r"([1-9]\d?) (.+(?:s|men))|(.+(?:s|men)) \(([1-9]\d?)\)")


class Recruits:
    """A value that can't be read becomes a fault, so that the rules can still check the rest."""

    def __init__(self, words: Vocabulary, report: Report) -> None:
        self._words, self._report = words, report
        self._numbered: Counter[str] = Counter()
        self._details: dict[str, None] = {}

    def of(self, entries: Sequence[Entry], default: str | None) -> list[dict[str, Any]]:
        """`default` is "pc" or "template": what they are unless the file says otherwise."""
        found: list[dict[str, Any]] = []
        size, read = 0, [(entry, *self._read(entry)) for entry in entries]
        # A party in which some are marked as PCs has others who are not.
        party = "npc" if any("party" in e.kinds and add.get("pc") for e, add, _ in read) else "pc"
        for entry, own, more in read:
            kinds = {party if each == "party" else each for each in entry.kinds} - {""}
            if default == "pc" and kinds <= {"hidden"}:
                kinds.add("pc")
            add = dict.fromkeys(kinds - {"npc"}, True) | own
            if default == "template" and not add.get("pc"):
                add.setdefault("template", True)
            for each in self._counted(add, entry) if "name" in add else ():
                found.append({"place": entry.place, "add": each, **more})
                size += sum(len(value.label) + len(value.text) for value in entry.values)
                shapes.check_size(len(found), shapes.MOST_ROWS, "rows")
                shapes.check_size(size, shapes.LARGEST_ROSTER, "characters")
        self._report_details(list(self._details))
        return found

    def _report_details(self, labels: Sequence[str]) -> None:
        named = [*map(quoted, labels[:20]), *(["more"] if labels[20:] else [])]
        if named:
            self._report.remarks.append(f"Kept as the GM's details: {listed(named)}.")
        for label in labels[:20]:
            if (nearest := self._words.nearest(label)) and not self._words.column(label):
                self._report.remarks.append(f"If {quoted(label)} means {nearest}, call it that.")

    def _read(self, entry: Entry) -> tuple[dict[str, Any], dict[str, Any]]:
        add: dict[str, Any] = {}
        gear, places, details = [], [], list[Value]()
        values = list(self._values(entry))
        if not entry.name:
            self._fault(values[0], "The name is missing. Give one, or remove the row.")
        if sum(bool(each.column) for each in values) > MOST_VALUES:
            self._fault(values[0], f"A row has at most {MOST_VALUES} values. Give less gear.")
            return {}, {}
        for value in values[not entry.name :]:
            column = value.column
            if not column:
                details.append(value)
                continue
            try:
                read = column.read(value.text)
                if column.gear:
                    gear.append(read)
                    places.append(value.place)
                elif add.setdefault(column.field, read) != read:
                    second = quoted(value.text)
                    raise Refusal(f"It is given twice, the second time as {second}. Keep one.")
            except Refusal as refusal:
                if column.or_detail:
                    details.append(value)
                    remark = f"is kept as a detail, and not read as {column.name}."
                    self._report.flag(value.place, value.text, remark)
                else:
                    self._fault(value, str(refusal))
        return add, {"gear": gear, "gear_places": places, "details": self._kept(details)}

    def _values(self, entry: Entry) -> Iterator[Value]:
        """The name, then those that say something, with each piece of gear by itself."""
        yield Value(entry.place, NAME.name, unquoted(entry.name, NAME, self._words), NAME)
        for value in entry.values:
            column = value.column
            if (text := unquoted(value.text, column, self._words)) != value.text:
                yield value._replace(text=text)
                continue
            for text in islice(pieces(value.text, column), MOST_VALUES + 1):
                if column and column.gear and re.match(r"[^:(\d]+, [^:(\d]+[:(\d]", text):
                    self._report.flag(value.place, text, "is taken for one piece.")
                if text.lower() not in NOTHING:
                    # A column of numbers with gaps in it is often saved as decimals.
                    whole = re.sub(r"^(\d+)[.,]00?$", r"\1", text)
                    yield value._replace(text=whole if column else text)

    def _kept(self, values: Sequence[Value]) -> list[dict[str, object]]:
        kept: dict[str, dict[str, Any]] = {}
        for place, label, text, _ in values:
            key, shown = detail_label(label)
            had = kept.get(key_of(key[:100]))
            try:
                whole = clean_text(f"{had['text']}\n{text}" if had else text)
                if not had and len(kept) == MOST_DETAILS:
                    raise Refusal(f"A combatant has at most {MOST_DETAILS} details.")
                kept[key_of(key)] = {"key": clean_name(key), "text": whole, "shown": shown}
                self._details |= {} if shown else {key: None}
            except Refusal as refusal:
                self._report.pass_over(place, text, f"which can't be a detail. {refusal}")
        return list(kept.values())

    def _counted(self, add: dict[str, Any], entry: Entry) -> Iterator[dict[str, Any]]:
        """They are numbered within the file, so that importing it twice adds no one."""
        name, count = add["name"], add.pop("count", None)
        if count is None and entry.name == name and (found := _COUNTED.fullmatch(name)):
            count, name = int(found[1] or found[4]), found[2] or found[3]
            self._report.flag(entry.place, entry.name, f"is taken for a count of {count}.")
        elif is_odd(name) and entry.name == name:
            self._report.flag(entry.place, name, "is taken for a name, just as it stands.")
        if count == 0:
            self._report.pass_over(entry.place, name, "of whom there are none.")
        elif count is None or count == 1 or add.get("template"):
            yield add | {"name": name}
            if count and count > 1:
                self._report.pass_over(entry.place, str(count), "the count of a template.")
        else:
            if (stem := singular(name)) != name:
                self._report.flag(entry.place, name, f"is taken for the plural of {stem}.")
            for _ in range(count):
                self._numbered[key_of(stem)] += 1
                number = self._numbered[key_of(stem)]
                names = {"name": stem, "alias": add.get("alias")}
                yield add | {key: f"{text[:74]} {number}" for key, text in names.items() if text}

    def _fault(self, value: Value, problem: str) -> None:
        self._report.refuse(value.place, value.column.name if value.column else None, problem)
