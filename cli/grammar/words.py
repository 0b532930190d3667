"""Lines into words, and words into the clauses of commands such as `round`."""

import re
from collections.abc import Sequence

from scarbook.app import Refusal
from scarbook.app.frontend import quoted
from scarbook.cli.grammar.catalogue import WrongUsage

MOST_WORDS = 20_000
"""Parsing takes time by the square of the words. The longest note has a quarter as many."""
IN_POWERSHELL = "PowerShell drops a comma, so there put double quotes round the whole list."

_QUOTES = '"“”„'
_WORD = re.compile(rf"(?:[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|[^\s{_QUOTES}])++")
_HALF_TYPED = re.compile(rf",|(?:[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|[^\s,{_QUOTES}])++")
_WITHOUT_QUOTES = str.maketrans("", "", _QUOTES)


def split_line(line: str) -> list[str]:
    """Only double quotes, straight or curly, group words. A line starting with # has none."""
    if line.lstrip().startswith("#"):
        return []
    if sum(map(line.count, _QUOTES)) % 2:
        raise WrongUsage("A double quote is never closed. Add the closing quote.")
    return [word.translate(_WITHOUT_QUOTES) for word in check_length(_WORD.findall(line))]


def check_length(words: list[str]) -> list[str]:
    if len(words) > MOST_WORDS:
        raise Refusal(f"A command has at most {MOST_WORDS:,} words. Split it.", code="usage")
    return words


def half_typed(line: str) -> tuple[list[str], str, int]:
    """A line's whole words and commas, then the word that has been begun and its typed length."""
    found = list(_HALF_TYPED.finditer(line))
    last = found[-1] if found else None
    begun = found.pop()[0] if last and last.end() == len(line) and last[0] != "," else ""
    words = [word[0].translate(_WITHOUT_QUOTES) for word in found]
    return words, begun.translate(_WITHOUT_QUOTES), len(begun)


def join_words(words: Sequence[str]) -> str:
    """A line that reads as these words did."""
    return " ".join(word if word.split() == [word] else f'"{word}"' for word in words)


def clauses(words: Sequence[str]) -> list[list[str]]:
    """Words split at commas. A comma inside a quoted name stays part of the name."""
    if len(words) == 1:  # A shell user may have quoted the whole thing.
        words = split_line(words[0])
    found: list[list[str]] = [[]]
    for word in words:
        pieces = re.split(r"^,|,$" if " " in word else ",", word)
        for index, piece in enumerate(pieces):
            found += [[]] if index else []
            found[-1] += [piece] if piece else []
    return [clause for clause in found if clause]


def is_number(word: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,9}", word) is not None


def number(word: str, what: str) -> int:
    if not is_number(word):
        raise WrongUsage(f"{what} needs a whole number, not {quoted(word)}.")
    return int(word)
