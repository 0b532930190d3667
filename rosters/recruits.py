"""From what a roster says of each combatant to the commands that would make them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal, get_args

from scarbook.domain.errors import Refusal
from scarbook.domain.shared.details import MOST_DETAILS
from scarbook.domain.shared.roster_columns import NAME
from scarbook.domain.text.english import quoted, singular
from scarbook.domain.text.limits import clean_name, clean_text
from scarbook.domain.text.matching import key_of
from scarbook.rosters.literal import NOTHING, detail_label, pieces, unquoted
from scarbook.rosters.outline import Entry, Value
from scarbook.rosters.report import Report
from scarbook.rosters.vocabulary import Vocabulary, is_odd

MOST_VALUES = 100
_COUNTED = re.compile(r"([1-9]\d?) (.+(?:s|men))|(.+(?:s|men)) \(([1-9]\d?)\)")


Side = Literal["pc", "ally", "npc", "template"]
ALL_SIDES: tuple[Side, ...] = get_args(Side)
_FLAGS: tuple[Side, ...] = ("template", "pc", "ally")


@dataclass(frozen=True)
class Candidate:
    """Someone in a roster, or several of a kind, whom the GM may yet leave out or move."""

    entry: Entry
    name: str
    """Of one of them. It is empty if it can't be read."""
    count: int
    add: dict[str, Any]
    more: dict[str, Any]
    """Their gear and details."""
    report: Report
    """What to say if they are imported."""

    @property
    def side(self) -> Side:
        return next((flag for flag in _FLAGS if self.add.get(flag)), "npc")

    @property
    def left_out(self) -> str:
        return self.entry.left_out

    @property
    def summary(self) -> str:
        """Their numbers and gear, as the file has them."""
        values = ((each.column, each.text) for each in self.entry.values if each.column)
        told = ((c.name, text) for c, text in values if c.name not in (*_FLAGS, "count"))
        return " · ".join(f"{name} {text}" for name, text in told)

    def on_side(self, side: Side) -> "Candidate":
        return replace(self, add=self.add | {flag: flag == side for flag in _FLAGS})


def candidates(entries: Sequence[Entry], words: Vocabulary, default: str | None) -> list[Candidate]:
    """`default` is "pc" or "template": what they are unless the file says otherwise."""
    found = [_Reader(words).read(entry) for entry in entries]
    # A party in which some are marked as PCs has others who are not.
    marked = (each for each in found if each.add.get("pc") and not each.left_out)
    party = "npc" if any("party" in each.entry.kinds for each in marked) else "pc"
    for each in found:
        kinds = {party if kind == "party" else kind for kind in each.entry.kinds}
        if default == "pc" and kinds.isdisjoint(("npc", *_FLAGS)):
            kinds.add("pc")
        for flag in kinds.intersection(_FLAGS):
            each.add.setdefault(flag, True)
        if default == "template" and not each.add.get("pc"):
            each.add.setdefault("template", True)
        # Whatever says that they are hidden wins, even over an unticked box beside it.
        each.add["hidden"] = "hidden" in kinds or each.add.get("hidden", False)
    return found


class _Reader:
    """A value that can't be read becomes a fault, so that the rules can still check the rest."""

    def __init__(self, words: Vocabulary) -> None:
        self._words, self._report = words, Report()

    def read(self, entry: Entry) -> Candidate:
        add, more = self._read(entry)
        name, count = self._counted(add, entry) if "name" in add else ("", 1)
        return Candidate(entry, name, count, add, more, self._report)

    def _read(self, entry: Entry) -> tuple[dict[str, Any], dict[str, Any]]:
        add: dict[str, Any] = {}
        gear, places, details = [], [], list[Value]()
        values = list(self._values(entry))
        if not entry.name:
            self._fault(values[0], "The name is missing. Give one, or remove the row.")
        if sum(bool(each.column) for each in values) > MOST_VALUES:
            self._fault(values[0], f"A row has at most {MOST_VALUES} values. Give less gear.")
            return {}, {"details": []}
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
            except Refusal as refusal:
                self._report.pass_over(place, text, f"which can't be a detail. {refusal}")
        return list(kept.values())

    def _counted(self, add: dict[str, Any], entry: Entry) -> tuple[str, int]:
        name, count = add["name"], add.pop("count", None)
        if count is None and entry.name == name and (found := _COUNTED.fullmatch(name)):
            count, name = int(found[1] or found[4]), found[2] or found[3]
            add["name"] = name
            self._report.flag(entry.place, entry.name, f"is taken for a count of {count}.")
        elif is_odd(name) and entry.name == name:
            self._report.flag(entry.place, name, "is taken for a name, just as it stands.")
        if count is None or count < 2:
            return name, 1 if count is None else count
        if (stem := singular(name)) != name:
            self._report.flag(entry.place, name, f"is taken for the plural of {stem}.")
        return stem, count

    def _fault(self, value: Value, problem: str) -> None:
        self._report.refuse(value.place, value.column.name if value.column else None, problem)
