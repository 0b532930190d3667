"""A verb's fields: what each holds, and how it is typed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import Any

from scarbook.grammar.offers import Offers

Fields = dict[str, Any]
"""A value for each of some `Param`s, by key."""
ASKING = "asking"
"""Counts as a flag that is set in a `Kind.QUESTION`."""


class Kind(Enum):
    """What a field holds. Its control on a form, and what completes it, follow from that."""

    TEXT = auto()
    FLAG = auto()
    NUMBER = auto()
    MODIFIER = auto()
    """A number to which each of its words adds. Of two flags, the second takes away."""
    FACE = auto()
    """What a physical die or throw showed. Left out, or given as _, it is rolled."""
    ACTOR = auto()
    TARGET = auto()
    PART = auto()
    PIECE = auto()
    FIGHT = auto()
    BRANCH = auto()
    RULING = auto()
    FILE = auto()
    CLAUSES = auto()
    """Groups of the fields `params`, with commas between them: the attacks of a round."""
    COMMAND = auto()
    """Another command, which arrives as an `Instruction`."""
    QUESTION = auto()
    """A command that is only asked about, and so may leave more out. Dice arrive as words."""
    GAMES_OWN = auto()
    """What the game's `Phrase` of the verb's name makes. Its fields stand in this one's place."""


@dataclass(frozen=True)
class Param:
    """With neither flags nor switches it is an argument, and is known by its place.

    A flag or a switch with dashes is an option, and may stand anywhere. One without is a keyword,
    and follows the arguments: `save 4`, `through`.
    """

    key: str
    kind: Kind = Kind.TEXT
    label: str = ""
    """What help calls its value: "WHO"."""
    _: KW_ONLY
    flags: tuple[str, ...] = ()
    """The words that its value follows. One that several fields share takes a value for each."""
    switches: Mapping[str, object] = field(default_factory=dict)
    """The words that are a value by themselves."""
    required: bool = False
    unless: tuple[str, ...] = ()
    """When it is not required after all: the keys of some flags, or `ASKING`."""
    default: Any = None
    many: bool = False
    """Whether it is a list: of the remaining words, or of one for each time its flag is given."""
    size: int = 1
    """How many words one value has, or how many clauses there are if that is fixed."""
    extent: Callable[[Sequence[str]], int] | None = None
    """How many of the words after its flag are its one value, if that varies: `--in 3 weeks`."""
    phrase: bool = False
    """Whether the remaining words are its one value."""
    choices: tuple[str, ...] = ()
    """What a word of TEXT must be one of, unless it has `convert`. Elsewhere they are offered."""
    help: str = ""
    title: str = ""
    """What a form calls it, if not by its key."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """What a form calls its choices, if not by their words."""
    in_forms: bool = True
    example: str = ""
    """What a form shows in it while it is empty. A number that is required begins as this."""
    of: str = "who"
    """The key of the field that says whose part or piece it is."""
    offers: Offers | None = None
    """What completes it, where its kind doesn't say enough."""
    params: Sequence[Param] = ()
    compose: Callable[..., str] | None = None
    """Writes a notation from the fields `params`, which a form asks for one by one."""
    convert: Callable[[Any], Any] | None = None
    """Checks what was given and gives its value, where the kind doesn't say enough."""

    def is_needed(self, flags: Collection[str]) -> bool:
        return self.required and not any(each in flags for each in self.unless)

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.flags, *self.switches)

    @property
    def is_argument(self) -> bool:
        return not self.words

    @property
    def is_option(self) -> bool:
        return any(word.startswith("-") for word in self.words)

    @property
    def is_keyword(self) -> bool:
        return not self.is_argument and not self.is_option

    @property
    def is_number(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.MODIFIER, Kind.FACE)

    @property
    def is_command(self) -> bool:
        return self.kind in (Kind.COMMAND, Kind.QUESTION)

    @property
    def name(self) -> str:
        """What a message calls it."""
        if self.kind is Kind.CLAUSES:
            return self.params[0].name
        return f"`{self.words[0]}`" if self.words else self.label.rstrip(".")


def argument(key: str, kind: Kind = Kind.TEXT, label: str = "", **more: Any) -> Param:
    """It is required, unless its label is in brackets."""
    label = label or "|".join(more.get("choices", ())) or key.upper()
    optional = label.startswith("[")
    return Param(key, kind, label[1:-1] if optional else label, required=not optional, **more)


def option(flag: str, kind: Kind, label: str, help: str, *, key: str = "", **more: Any) -> Param:
    """`--scar TEXT`, or as a keyword `save N`."""
    return Param(key or _key(flag), kind, label, flags=(flag,), help=help, **more)


def switch(word: str, help: str, **more: Any) -> Param:
    """`--secret`, or as a keyword `through`."""
    return Param(_key(word), Kind.FLAG, switches={word: True}, default=False, help=help, **more)


def either(key: str, help: str, title: str = "", opposite: str = "") -> Param:
    """`--ally` or `--no-ally`. With neither, it is None."""
    switches = {f"--{key}": True, opposite or f"--no-{key}": False}
    return Param(key, Kind.FLAG, switches=switches, help=help, title=title)


def modifier(help: str) -> Param:
    """`plus N` and `minus N`."""
    flags, title = ("plus", "minus"), "Plus or minus"
    return Param("modifier", Kind.MODIFIER, "N", flags=flags, default=0, help=help, title=title)


def _key(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


def flags_set(given: Fields) -> set[str]:
    return {key for key, value in given.items() if value is True}


def usage(params: Sequence[Param]) -> str:
    """How the arguments and keywords are typed: "TARGET PART [WORD...]"."""
    labels = (
        (each, each.label or f"{usage(each.params)}, ...") for each in params if each.is_argument
    )
    keywords = ["[WORD...]"] if any(each.is_keyword for each in params) else []
    return " ".join([*(e if param.required else f"[{e}]" for param, e in labels), *keywords])


def sharing(params: Iterable[Param]) -> list[list[Param]]:
    """The fields, with those of one flag together."""
    groups: dict[tuple[str, ...], list[Param]] = {}
    for each in params:
        groups.setdefault(each.words, []).append(each)
    return list(groups.values())


def spellings(params: Iterable[Param]) -> dict[str, str]:
    """Each option or keyword as it is typed, with its help: "save N", "--pc, --npc"."""
    found = {}
    for group in sharing(params):
        first, labels = group[0], " ".join(each.label for each in group)
        found[", ".join([*(f"{e} {labels}" for e in first.flags), *first.switches])] = first.help
    return found
