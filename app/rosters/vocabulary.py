"""What the words in a roster mean: its columns, its headings, and the marks after a name."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from scarbook.domain.shared.roster_columns import NAME, Column, is_yes_or_no
from scarbook.domain.text.english import plural
from scarbook.domain.text.matching import key_of

Fields = list[tuple[str, str]]

KIND_LABELS = ("type", "kind", "role", "side")
GEAR_LABELS = ("gear", "equipment", "kit", "items", "inventory")
PLAYER_LABELS = ("player", "playedby", "playername")
SIDES = frozenset(("pc", "npc", "ally", "party"))
_KINDS = {
    "pc": "pc player hero adventurer",
    "npc": "npc monster creature foe enemy villain opponent adversary bestiary",
    "ally": "ally friend companion hireling",
    "template": "template",
    "hidden": "hidden secret",
    "party": "party",
    "": "character combatant cast roster",
}
_SINGULARS = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_KIND_OF = _SINGULARS | {plural(word): kind for word, kind in _SINGULARS.items()} | {"heroes": "pc"}
_NAMES_TOO = _SINGULARS.keys() - {"pc", "npc", "bestiary", "template", "hidden", "party", "roster"}
_FILLER = re.compile(r"\((?!.*(hidden|template)).*\)|\b(the|our|my|and|other|members?|list|of)\b")
_SECTION = re.compile(
    r"stats?( ?block)?|combat|notes?|background|description|appearance|personality|tactics|traits"
    rf"|abilities|skills|loot|treasure|places|locations|rumou?rs|to ?do|{'|'.join(GEAR_LABELS)}"
)
_TOTAL = re.compile(r"((grand|sub)[ -]?)?(totals?|sum|gesamt|summe)\b\W*(\d+|xp|count)?\W*", re.I)
_LABELLED = re.compile(r"([^:=]{1,40}?) ?(?:::?|=) ?(.*)", re.DOTALL)
_ODD = re.compile(
    r"\b\d*d\d+\b|\b[x×] ?\d+\b|\b\d+ ?[x×](?!\w)|[(\[]\d+[)\]]|^\d+ |\bn?pc\b"
    r"|[(\[](hidden|template|dead)|[\[\]<>*`|~\n]|#(?!\d)|__|^[=+@-]|:[ \d]| [-–—] ",
    re.IGNORECASE,
)
_SMALL_WORDS = re.compile(r"\b(of|the|von|van|de|der|da|du|la|le|el|al|ibn|mac|and)\b|\(.*\)|'\w+")
_FLAG = r"n?pc|player character|hidden|template"
_FLAG_OR_NAME = r"player|ally"
_PLAYER = r"(played by |player: )([^,;()]{1,40})"
_COUNT = r"[x×] ?\d+|\d+ ?[x×]"
_DASH = r"[-–—/·•] "
_MARKED = re.compile(r"^'|,|[(:–—-].*\b(n?pc|\d*d\d+|\d+x|x\d+|attack|defen[cs]e)\b", re.I)
_REACH = 200
"""How far into a line a name and its marks may go."""


def kinds(text: str) -> set[str] | None:
    """What a heading such as "Hidden foes" says of those under it. None if it says more."""
    text = re.sub(r"non.?player|bad guys", "npc", text[:100].lower().replace("'s", "s"))
    found = {_KIND_OF.get(word, "?") for word in re.findall(r"[^\W_]+", _FILLER.sub("", text))}
    if not found or "?" in found:
        return None
    mixed = "npc" in found and found & {"pc", "party"}
    if mixed or {"pc", "ally"} <= found or re.search(r"\band\b|&", text):
        return {""}  # "Friends and foes"
    return found


def narrowed(outer: set[str], inner: set[str] | None) -> set[str]:
    """Of two words for someone's side, the nearer one holds."""
    return (outer - SIDES if inner and inner & SIDES else outer) | (inner or set())


def is_group(text: str) -> bool:
    """Whether a line that has nothing else is a heading. "Hero" is more likely to be someone."""
    marked = _MARKED.search(text[:100])
    return bool(kinds(text)) and not marked and key_of(text.partition("(")[0]) not in _NAMES_TOO


def is_section(text: str) -> bool:
    """Whether it heads something else than people, as "Tactics" and "Loot" do."""
    return bool(_SECTION.fullmatch(text.lower()))


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def is_odd(name: str) -> bool:
    """Whether it still holds a die, a count, a mark or markup."""
    return bool(_ODD.search(name))


def is_name(text: str) -> bool:
    """Whether it is short enough for one, and no sentence."""
    return text.count(" ") < 5 and not re.search(r"[,;]|(?<!\b[JS]r)[.!?]$|: ", text)


def is_titled(name: str) -> bool:
    """Whether its words have capitals, as a name's do."""
    return not any(word[0].islower() for word in _SMALL_WORDS.sub("", name).split())


class Vocabulary:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self._by_key = {key_of(s): each for each in columns for s in (each.name, *each.spellings)}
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
        mark = rf"{loose}|{_PLAYER}|{_FLAG}|(?<=.)(?:{_FLAG_OR_NAME})"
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

    def header(self, cells: Sequence[str]) -> list[Column | None] | None:
        """The columns, if this can be a header row. Failing "Name", "Monster" heads the names."""
        cells = ["" if cell.startswith("'") else cell for cell in cells[:1000]]
        columns = list(map(self.column, cells))
        if NAME not in columns:
            first = next((n for n, cell in enumerate(cells) if kinds(cell)), None)
            if first is None or any(self._mark(cell) for cell in cells if cell[-1:].isdigit()):
                return None
            if columns[first] and (any(cells[:first]) or any(map(is_yes_or_no, cells[1:]))):
                return None
            columns[first] = NAME
        return columns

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
        if re.fullmatch(_COUNT, word):
            return "count", word.strip("x× ")
        if played := re.fullmatch(_PLAYER, text, re.IGNORECASE):
            return "player", played[2]
        for column in self._bare:
            if re.fullmatch(column.looks_like or "", word):
                return column.name, text
        found = re.fullmatch(r"(\D{1,40}?) ?[:=]? ?([d+-]?\d+(?: coins?)?)", word)
        return (found[1], found[2]) if found and self.column(found[1]) else None
