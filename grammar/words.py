"""Lines into words, and words into the clauses of commands such as `round`."""

import re
from collections.abc import Sequence

from scarbook.domain.errors import Blank, Refusal, Way
from scarbook.domain.text.english import MINUS_SIGNS, quoted
from scarbook.grammar.verbs import WrongUsage

MOST_WORDS = 20_000
"""Parsing takes time by the square of the words. The longest note has a quarter as many."""
IN_POWERSHELL = "PowerShell drops a comma, so there put double quotes round the whole list."

_STRAY_URL = re.compile(r"postgres(ql)?(\+\w+)?:/|://[^\s/:]*:[^\s/]*@", re.IGNORECASE)
_QUOTES = '"“”„'
_Q, _OTHER = f"[{_QUOTES}]", f"[^{_QUOTES}]"
# Inside quotes, a doubled quote is one, and a pair that opens at the start of a word is kept.
_DOUBLED = rf"(?P<twice>{_Q})(?P=twice)"
_INNER_PAIR = rf"(?<=[\s{_QUOTES}]){_Q}[^\s{_QUOTES}]{_OTHER}*+{_Q}"
_QUOTED = re.compile(rf"{_Q}(?P<inside>(?:{_OTHER}|{_DOUBLED}|{_INNER_PAIR})*+){_Q}?")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|[^\s{_QUOTES}])++")
_HALF_TYPED = re.compile(rf",|(?:{_QUOTED.pattern}|[^\s,{_QUOTES}])++")


def split_line(line: str) -> list[str]:
    """Only double quotes, straight or curly, group words. A line starting with # has none."""
    if line.lstrip().startswith("#"):
        return []
    if not _is_closed(line):
        raise WrongUsage("A double quote is never closed. Add the closing quote.")
    return [_unquoted(word[0]) for word in _WORD.finditer(line)]


def split_command(line: str) -> list[str]:
    """A line pasted from the docs, or from a terminal, begins with the program's name."""
    words = split_line(line)
    return words[1:] if words[:1] == ["scarbook"] else words


def _is_closed(text: str) -> bool:
    return sum(map(text.count, _QUOTES)) % 2 == 0


def _unquoted(word: str) -> str:
    return _QUOTED.sub(lambda found: re.sub(_DOUBLED, r"\1", found["inside"]), word)


def check_words(words: list[str]) -> list[str]:
    """A URL that was typed in the wrong place is kept out of messages, file names and the log."""
    if len(words) > MOST_WORDS:
        raise Refusal(f"A command has at most {MOST_WORDS:,} words. Split it.", code="usage")
    if any(map(_STRAY_URL.search, words)):
        raise Refusal(
            "A database URL goes before the command, and no other word may hold a password.",
            Way("For example", "status", campaign=Blank("URL")),
            code="usage",
        )
    return words


def half_typed(line: str) -> tuple[list[str], str, int]:
    """A line's whole words and commas, then the word that has been begun and its typed length."""
    found = list(_HALF_TYPED.finditer(line))
    last = found[-1] if found else None
    begun = found.pop()[0] if last and last.end() == len(line) and last[0] != "," else ""
    return [_unquoted(word[0]) for word in found], _unquoted(begun), len(begun)


def join_words(words: Sequence[str]) -> str:
    """A line that reads as these words did."""
    return " ".join(map(_as_one_word, words))


def _as_one_word(word: str) -> str:
    for form in (word, f'"{word}"'):
        if _is_closed(form) and _WORD.fullmatch(form) and _unquoted(form) == word:
            return form
    return '"{}"'.format(re.sub(_Q, r"\g<0>\g<0>", word))


def clauses(words: Sequence[str], *, one_will_do: bool) -> list[list[str]]:
    """Words split at commas. A comma inside a quoted name stays part of the name."""
    # A shell user may have quoted the whole thing. Where a name is enough, it has a comma then.
    if len(words) == 1 and ("," in words[0] or not one_will_do):
        words = check_words(split_line(words[0]))
    found: list[list[str]] = [[]]
    for word in words:
        pieces = re.split(r"^,|,$" if " " in word else ",", word)
        for index, piece in enumerate(pieces):
            found += [[]] if index else []
            found[-1] += [piece] if piece else []
    return [clause for clause in found if clause]


def is_number(word: str) -> bool:
    return re.fullmatch(f"[{MINUS_SIGNS}]?[0-9]{{1,9}}", word) is not None


def is_count(word: str) -> bool:
    """A number, or the _ that leaves it to Scarbook."""
    return word == "_" or is_number(word)


def number(word: str, what: str) -> int:
    if not is_number(word):
        raise WrongUsage(f"{what} needs a whole number, not {quoted(word)}.")
    return int(word) if word[0].isdigit() else -int(word[1:])
