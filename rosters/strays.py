"""Telling the bare names in notes from the links, chores and subtitles that look like them."""

from collections.abc import Sequence

from scarbook.rosters.headings import said_by_heading
from scarbook.rosters.outline import Entry
from scarbook.rosters.vocabulary import is_titled


def strays(people: Sequence[Entry]) -> list[Entry]:
    """A bare name is someone if it is listed like those beside it, or its heading says who."""
    forms: dict[Entry | None, set[tuple[int | None, int]]] = {}
    for each in filter(_is_certain, people):
        forms.setdefault(each.under, set()).add((each.level, each.depth))
    has_others = bool(forms) or any(map(_is_vouched_for, people))

    def is_stray(before: Entry | None, entry: Entry, after: Entry | None) -> bool:
        if entry.style == "title" or (entry.style == "aside" and not is_titled(entry.name)):
            return True
        if beside := forms.get(entry.under):
            return (None, entry.depth) not in beside or _is_subtitle(before, entry, after)
        on_top = not entry.under and not entry.style and is_titled(entry.name)
        return has_others and not on_top and not _is_vouched_for(entry)

    return [
        entry
        for before, entry, after in zip([None, *people], people, [*people[1:], None], strict=False)
        if not _is_certain(entry) and is_stray(before, entry, after)
    ]


def _is_certain(entry: Entry) -> bool:
    return entry.has_numbers or entry.is_marked or entry.style == "row" or bool(entry.level)


def _is_vouched_for(entry: Entry) -> bool:
    """The party's page has more than the party on it, so there only the nearest heading counts."""
    if entry.under and entry.kinds & {"pc", "party"}:
        return bool(said_by_heading(entry.under.name)) or entry.under.is_marked
    return bool(entry.kinds)


def _is_subtitle(before: Entry | None, entry: Entry, after: Entry | None) -> bool:
    first = not before or before.under is not entry.under
    apart = bool(after and after.place.number > entry.place.number + 1) and not entry.values
    return first and apart and entry.name.count(" ") > 1 and not is_titled(entry.name)
