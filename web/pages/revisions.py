"""What a correction changed in a ruling, word by word."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from scarbook.app import AuditEntry, Ruling

_WORD = re.compile(r"\s+|\w+|.")


def earlier_versions(entries: Iterable[AuditEntry]) -> dict[int, Ruling]:
    """For each revision, by its event, the version of its ruling that came before it."""
    latest: dict[int, Ruling] = {}
    found = {}
    for each in entries:
        if ruling := each.ruling:
            if each.action == "revision" and ruling.ruling in latest:
                found[each.event] = latest[ruling.ruling]
            latest[ruling.ruling] = ruling
    return found


def compared(was: str, now: str) -> Iterator[tuple[str, str]]:
    """Pieces of text, each after the element that marks it: "del", "ins" or none."""
    old, new = _WORD.findall(was), _WORD.findall(now)
    for how, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if how == "equal":
            yield "", "".join(old[start:stop])
            continue
        pieces = ("del", "".join(old[start:stop])), ("ins", "".join(new[first:last]))
        yield from (each for each in pieces if each[1])
