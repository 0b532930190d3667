"""The steps of an action, one to a line: `if crit: take 2 from hp; mark dying`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from scarbook.games import kit
from scarbook.games.files.rules.book.formulas import Formula, read_formula
from scarbook.games.kit.text import listed, quoted, suggestion

NAME = r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*"
CHOSEN = ("part", "pool")
"""What a step calls the pool that the GM named."""

# An apostrophe that a letter follows doesn't end a text.
_QUOTED = r"""(?:"[^"]*+"|“[^”]*+”|['‘](?:[^'’]|['’](?=\w))*+['’])"""
_TEXT = rf"(?P<text>{_QUOTED})"
_UNITS = "|".join(f"{unit}?" for unit in kit.DAYS_IN)
_FORMS = {
    "take": ("take AMOUNT from POOL", r"(?P<amount>.+) from (?P<pool>\S+)"),
    "give": ("give AMOUNT to POOL", r"(?P<amount>.+) to (?P<pool>\S+)"),
    "set": ("set POOL to AMOUNT", r"(?P<pool>\S+) (?:to|=) (?P<amount>.+)"),
    "let": ("let NAME = AMOUNT", rf"(?P<variable>{NAME}) ?= ?(?P<amount>.+)"),
    "mark": ("mark CONDITION", r"(?P<condition>\S+)"),
    "clear": ("clear CONDITION", r"(?P<condition>\S+)"),
    "end": ("end fight, rest or heal", r"(?P<cause>\S+)"),
    "fill": (
        "fill SLOTS at LEVEL with 'TEXT'",
        rf"(?P<slots>\S+)(?: at (?P<amount>.+?))?(?: with {_TEXT})?",
    ),
    "ease": ("ease SLOTS", r"(?P<slots>\S+)"),
    "table": ("table TABLE at NUMBER", r"(?P<table>\S+)(?: at (?P<amount>.+))?"),
    "run": ("run ACTION NUMBER", r"(?P<action>\S+)(?: (?P<amount>.+))?"),
    "injure": (
        "injure 'TEXT' in part for 2d6 days minus 1",
        rf"{_TEXT}(?: in (?P<pool>\S+))?"
        rf"(?: for (?P<amount>.+?) (?P<unit>{_UNITS}))?(?: minus (?P<minus>.+))?",
    ),
    "say": ("say 'TEXT'", _TEXT),
    "recap": ("recap 'TEXT'", _TEXT),
    "explain": ("explain 'TEXT'", _TEXT),
    "die": ("die 'of their wounds'", f"{_TEXT}?"),
    "stop": ("stop", ""),
}
_TELLING = ("say", "recap", "explain")
_USUAL = {"unmark": "clear", "kill": "die", "heal": "give", "add": "give", "roll": "let"}
"""For words that people try, the step that they mean."""
_STATEMENT = re.compile(rf"(?:{_QUOTED}|[^;])++")
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^#])*+")
_GUARD = re.compile(r"if\b(?P<test>[^:]*):(?P<rest>.*)", re.IGNORECASE)
_LET = re.compile(rf"\blet\s+({NAME})", re.IGNORECASE)
_BLANK = re.compile(r"{([^{}]*)}")


@dataclass(frozen=True)
class Statement:
    verb: str
    name: str = ""
    """That of the pool, the variable, the condition and so on."""
    amount: Formula | None = None
    text: str = ""
    days: int = 0
    """In a unit of an injury's time."""
    minus: Formula | None = None


@dataclass(frozen=True)
class Step:
    """One line. Its statements all happen if its `test` holds, as things stood before the first."""

    test: Formula | None
    statements: tuple[Statement, ...]

    @property
    def throws(self) -> bool:
        formulas = (f for each in self.statements for f in (each.amount, each.minus))
        return any(each.throws for each in (self.test, *formulas) if each)


@dataclass(frozen=True)
class Vocabulary:
    """What the steps of one action or table may name."""

    values: Collection[str]
    kinds: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By "pool", "condition", "cause", "slots", "table", "action", "variable" and "blank"."""


def key(word: str) -> str:
    return word.lower().replace("_", "-")


def variables_in(line: str) -> list[str]:
    return [key(each) for each in _LET.findall(re.sub(_QUOTED, "", line))]


def read_step(line: str, names: Vocabulary) -> Step:
    guard = _GUARD.fullmatch(line := " ".join(_BEFORE_COMMENT.findall(line)[0].split()))
    test = read_formula(guard["test"], names.values) if guard else None
    statements = (each.strip() for each in _STATEMENT.findall(guard["rest"] if guard else line))
    if not (read := tuple(_statement(each, names) for each in statements if each)):
        raise kit.Refusal("It has nothing to do. Write the steps on the same line as the `if`.")
    return Step(test, read)


def _statement(typed: str, names: Vocabulary) -> Statement:
    verb, _, rest = typed.partition(" ")
    if (verb := verb.lower()) == "if":
        raise kit.Refusal("An `if` begins its line, and ends with a colon: `if hp == 0: die`.")
    if verb.startswith(("else", "elif")):
        raise kit.Refusal("There is no `else`. End the line above with `; stop`, or use `if not`.")
    if verb not in _FORMS:
        hint = f"Did you mean {_USUAL[verb]}?" if verb in _USUAL else f"There are {listed(_FORMS)}."
        raise kit.Refusal(f"There is no step {quoted(verb)}. {hint}")
    form, pattern = _FORMS[verb]
    if not (found := re.fullmatch(pattern, rest, re.IGNORECASE)):
        raise kit.Refusal(f"{quoted(typed)} is not understood. Write it as `{form}`.")
    given = {part: words for part, words in found.groupdict().items() if words}
    kind = next((each for each in names.kinds if each in given), "")
    if (name := key(given.get(kind, ""))) and name not in names.kinds[kind]:
        if kind == "variable":
            raise kit.Refusal(f"{quoted(name)} already means something. Give `let` another name.")
        hint = suggestion(name, names.kinds[kind])
        if name in names.values:
            hint = f"That is the name of something else. `{verb}` is written `{form}`."
        raise kit.Refusal(
            f"There is no {kind.removesuffix('s')} {quoted(name)} here. {hint}".strip()
        )
    amount, minus = (given.get(each) for each in ("amount", "minus"))
    blanks = [*names.kinds["blank"], *(names.values if verb in _TELLING else ())]
    return Statement(
        verb,
        name,
        read_formula(amount, names.values) if amount else None,
        checked_text(given["text"][1:-1], blanks) if "text" in given else "",
        kit.DAYS_IN[given["unit"].lower().removesuffix("s") + "s"] if "unit" in given else 0,
        read_formula(minus, names.values) if minus else None,
    )


def checked_text(text: str, blanks: Collection[str]) -> str:
    for blank in (each for each in _BLANK.findall(text) if each not in blanks):
        hint = suggestion(blank, blanks) or "Only `say`, `recap` and `explain` can have any number."
        raise kit.Refusal(f"This text can't have {{{blank[:40]}}}. {hint}")
    return kit.clean_phrase(text)


def blanks_in(text: str) -> list[str]:
    return list(dict.fromkeys(_BLANK.findall(text)))


def filled_in(text: str, blanks: Mapping[str, str]) -> str:
    return " ".join(_BLANK.sub(lambda found: blanks.get(found[1], ""), text).split())
