"""What the words in a roster mean: its columns, and the marks after a name."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from scarbook.domain.shared.roster_columns import NAME, Column, is_yes_or_no
from scarbook.domain.text.matching import key_of
from scarbook.rosters.headings import GM_ONLY, PLAYER_LABELS, STATES, kinds

Fields = list[tuple[str, str]]

_TOTAL = re.compile(r"((grand|sub)[ -]?)?(totals?|sum|gesamt|summe)\b\W*(\d+|xp|count)?\W*", re.I)
_LABELLED = re.compile(r"([^:=]{1,40}?) ?(?:::?|=) ?(.*)", re.DOTALL)
_ODD = re.compile(
    r"\b\d*d\d+\b|\b[x×] ?\d+\b|\b\d+ ?[x×](?!\w)|[(\[]\d+[)\]]|^\d+ |\bn?pc\b"
    r"|[(\[](hidden|template|dead)|[\[\]<>*`|~\n]|#(?!\d)|__|^[=+@-]|:[ \d]| [-–—] ",
    re.IGNORECASE,
)
_SMALL_WORDS = re.compile(r"\b(of|the|von|van|de|der|da|du|la|le|el|al|ibn|mac|and)\b|\(.*\)|'\w+")
_FLAG = r"n?pc|player character|template"
# "Secret: owes the Duke" is a label, and "(retired soldier)" a trade.
_STATUS = (
    rf"(?<=[(\[])(?:(?:hidden|secret|died|killed|{GM_ONLY})\b[^()\[\],]{{0,60}}|private|retired|†)"
    rf"|(?:hidden|secret|dead|deceased|{GM_ONLY})(?! ?[:=] ?\S)(?! [-–—] (?!\d*d\d))"
)
_BEFORE_NAME = re.compile(rf"^[(\[]({_STATUS})[)\]] (?=\w)", re.IGNORECASE)
_CROSSED_OUT = re.compile(r"^~~([^~]+)~~|^† ?|(?<=\w) ?†")
_FLAG_OR_NAME = r"player|ally"
_PLAYER = r"(played by |player: )([^,;()]{1,40})"
_COUNT = r"[x×] ?\d+|\d+ ?[x×]"
_DASH = r"(?:--|[-–—/·•]) "
_REACH = 200
"""How far into a line a name and its marks may go."""


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def is_odd(name: str) -> bool:
    """Whether it still holds a die, a count, a mark or markup."""
    return bool(_ODD.search(name))


def is_name(text: str) -> bool:
    """Whether it is short enough for one, and no sentence."""
    return text.count(" ") < 5 and not re.search(r"[,;]|(?<!\b[JS]r)[.!?]$|: |\d/\d", text)


def says_who(marks: Fields) -> bool:
    """Whether they can only be a combatant's. A thing or a relative can be secret, or dead."""
    return any(label != "status" or text.lower() == "hidden" for label, text in marks)


def is_prose(text: str) -> bool:
    return not is_name(text) and not is_titled(text)


def is_titled(name: str) -> bool:
    """Whether its words have capitals, as a name's do."""
    return not any(word[0].islower() for word in _SMALL_WORDS.sub("", name).split())


class Vocabulary:
    def __init__(self, columns: Sequence[Column], name_column: str | None = None) -> None:
        """`name_column` is the GM's word for the names, which goes before any other."""
        self.columns = columns
        self._names = [key_of(s) for s in filter(None, (name_column, NAME.name, *NAME.spellings))]
        self._by_key = {key_of(s): each for each in columns for s in (each.name, *each.spellings)}
        self._by_key |= dict.fromkeys(filter(None, self._names), NAME)
        self._bare = [each for each in columns if each.looks_like and each.numeric]
        labels, numbers = (
            "|".join(s for each in some for s in (each.name, *each.spellings))
            for some in (columns, [each for each in columns if each.numeric])
        )
        self._dashed = re.compile(rf"({labels}) [-–—] (.+)", re.IGNORECASE)
        self._before_label = re.compile(rf"(?:[,;.] | ?\| | {_DASH})(?=(?:{labels}) ?[:=])", re.I)
        values = "".join(f"|{each.looks_like}" for each in self._bare)
        loose = rf"(?:{numbers})(?: ?[:=] ?| )[d+-]?\d+(?: coins?)?|{_COUNT}|(?-i:N?PC){values}"
        after = rf"(?=\s*(?:$|[,;.:()\[\]|#]|{_DASH})| (?:{loose})\b)[)\]]?"
        before = rf"(?:^|[ ]?(?:[,;:(\[|#]|(?<= ){_DASH})[ (\[#]{{0,3}})"
        mark = rf"{loose}|{_PLAYER}|{_FLAG}|{_STATUS}|(?<=.)(?:{_FLAG_OR_NAME})"
        self._parted = re.compile(rf"{before}(?P<mark>{mark}){after}", re.IGNORECASE)
        self._spaced = re.compile(rf" (?P<mark>{loose}){after}", re.IGNORECASE)

    def column(self, label: str) -> Column | None:
        """Gear may be spread over "Armour 1" and "Armour 2"."""
        key = key_of(label[:100])
        numbered = self._by_key.get(key.rstrip("0123456789"))
        return self._by_key.get(key) or (numbered if numbered and numbered.gear else None)

    def nearest(self, label: str) -> str | None:
        if (key := key_of(label[:100])) in ("n", "no", "num", "number", "amount"):
            return "count"
        found = get_close_matches(key, self._by_key, n=1, cutoff=0.8)
        return self._by_key[found[0]].name if found else None

    def name_at(self, labels: Sequence[str]) -> int | None:
        """Which label is the best word for the name. Any other such word is a detail's."""
        keys = [key_of(label[:100]) for label in labels]
        return next((keys.index(key) for key in self._names if key and key in keys), None)

    def header(self, cells: Sequence[str]) -> list[Column | None] | None:
        """The columns, if this can be a header row. Just one of them is the names'."""
        cells = ["" if cell.startswith("'") else cell for cell in cells[:1000]]
        at = self.name_at(cells)
        if at is None and (at := self._kind_at(cells)) is None:
            return None
        columns = [None if each is NAME else each for each in map(self.column, cells)]
        columns[at] = NAME
        return columns

    def _kind_at(self, cells: Sequence[str]) -> int | None:
        """Failing "Name", "Monster" or "Party member name" heads the names, and last "Player"."""
        found = []
        for index, cell in enumerate(cells):
            if cell and (said := kinds(cell)):
                is_flag = bool(self.column(cell)) or said <= STATES
                if not is_flag or not (any(cells[:index]) or any(map(is_yes_or_no, cells[1:]))):
                    found.append((key_of(cell) in PLAYER_LABELS, is_flag, index))
        if not found or any(self._mark(cell) for cell in cells if cell[-1:].isdigit()):
            return None
        return min(found)[2]

    def recognised(self, text: str) -> Column | None:
        """The column that words with no label are of, if only to be refused. Not a sentence."""
        sentence = re.search(r"\w[.!?]$", text) and ":" not in text
        for each in self.columns:
            if each.looks_like and not each.numeric and re.search(each.looks_like, text, re.I):
                return None if sentence and not each.reads(text) else each
        return None

    def labelled(self, text: str) -> tuple[str, str]:
        """The two parts of `Die: d8`. The first is empty if there is no label."""
        found = self._dashed.fullmatch(text) or _LABELLED.fullmatch(text)
        return (found[1], found[2]) if found and key_of(found[1]) else ("", text)

    def statements(self, text: str) -> list[str]:
        """`Die: d8, Parts: maw*, tail` is two."""
        return self._before_label.split(text)

    def split(self, text: str, *, spaced: bool = True) -> tuple[str, Fields, str]:
        """`Tom (the elder) (PC), d6, a cook` as a name, its marks, and the rest.

        Unless `spaced`, the first mark needs punctuation before it.
        """
        marks = Fields()
        if count := re.search(r"^(\d{1,9}) ?[xX×] (?=\S)|(?<=\w) [x×] ?(\d{1,9})$", text):
            marks = [("count", count[1] or count[2])]
            text = text[: count.start()] + text[count.end() :]
        if status := _BEFORE_NAME.match(text):
            marks.append(("status", status[1]))
            text = text[status.end() :]
        if _CROSSED_OUT.search(text[:_REACH]):
            marks.append(("status", "dead"))
            text = _CROSSED_OUT.sub(r"\1", text, count=1)
        head = text[:_REACH]
        searches = (self._parted.search(head), self._spaced.search(head) if spaced else None)
        found = min(filter(None, searches), key=lambda each: each.start(), default=None)
        name, end = text[: found.start()] if found else text, len(text)
        while found and (mark := self._mark(found["mark"])):
            marks.append(mark)
            end = found.end()
            found = self._parted.match(head, end) or self._spaced.match(head, end)
        rest = text[end:].lstrip(" ,;.:|–—-/·•")
        # "Mara (a thief, PC)", or "Mara - a thief, PC"
        if marks and (aside := re.search(r"(?:\((?=[^()]*$)| [-–—] (?=[a-z]))(.*)", name)):
            name, rest = name[: aside.start()], ", ".join(filter(None, (aside[1], rest)))
        elif marks and rest.count(")") > rest.count("("):  # "Mara (PC, a thief)"
            rest = rest.replace(")", "", 1)
        return name.strip(" ,|") if marks else name, marks, rest

    def _mark(self, text: str) -> tuple[str, str] | None:
        word = text.lower()
        if re.fullmatch(f"{_FLAG}|{_FLAG_OR_NAME}", word):
            return ("pc", word) if word.endswith("pc") or "player" in word else (word, "yes")
        if re.fullmatch(rf"\((?:{_STATUS})\)", f"({word})"):
            return "status", "dead" if word == "†" else text
        if re.fullmatch(_COUNT, word):
            return "count", word.strip("x× ")
        if played := re.fullmatch(_PLAYER, text, re.IGNORECASE):
            return "player", played[2]
        for column in self._bare:
            if re.fullmatch(column.looks_like or "", word):
                return column.name, text
        found = re.fullmatch(r"(\D{1,40}?) ?[:=]? ?([d+-]?\d+(?: coins?)?)", word)
        return (found[1], found[2]) if found and self.column(found[1]) else None
