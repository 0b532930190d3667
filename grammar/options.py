"""Arguments and options that several commands take."""

import re
from itertools import takewhile
from typing import Annotated

import typer

from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.durations import read_time, words_in_time
from scarbook.domain.text.english import MINUS_SIGNS, quoted
from scarbook.grammar import offers
from scarbook.grammar.params import Kind, Param, argument, option, switch
from scarbook.grammar.verbs import WrongUsage
from scarbook.grammar.words import is_count, number

WHO = argument("who", Kind.ACTOR)
TARGET = argument("target", Kind.TARGET)
TEXT = argument("text", label="TEXT...", phrase=True)
NOTATION = argument("notation", label='"NOTATION"', phrase=True)
SECRET = switch("--secret", "Players never see it.", title="Secret from the players")
ORDERS = switch("--orders", "Play what has been declared. `orders` lists it.")
GAMES_OWN = Param("", Kind.GAMES_OWN)
MINUS = option(
    "--minus", Kind.NUMBER, "N", "Take N off their rolls.", default=0, title="Minus to rolls"
)


def time(typed: str) -> int | str:
    try:
        return read_time(typed)
    except Refusal as refusal:
        raise WrongUsage(refusal.cause) from None


def time_option(flag: str, help: str, key: str, title: str) -> Param:
    how = {"extent": words_in_time, "convert": time, "example": "3 weeks"}
    return option(flag, Kind.TEXT, "TIME", help, key=key, title=title, **how)


def faces(typed: str) -> list[int | None]:
    return [None if each == "_" else number(each.rstrip(","), "A face") for each in typed.split()]


FACES = option(
    "--faces",
    Kind.TEXT,
    "FACE...",
    "Physical dice, for a time that is rolled.",
    default=[],
    extent=lambda words: len(list(takewhile(is_count, words))) or 1,
    convert=faces,
    in_forms=False,
)

INNER = Param("", Kind.COMMAND, "COMMAND...")
Inner = Annotated[Instruction, INNER]
Question = Annotated[Instruction | list[str], Param("", Kind.QUESTION, "COMMAND...")]
PartOrPiece = Annotated[
    str | None,
    Param("", Kind.PART, "PART", offers=lambda known: [*offers.parts(known), *offers.gear(known)]),
]
HouseRule = Annotated[str | None, Param("", label="NAME", offers=offers.house_rules)]
HouseRuleValue = Annotated[str | None, Param("", label="VALUE", offers=offers.house_rule_values)]

Who = Annotated[str, typer.Argument(metavar="WHO")]
Anyone = Annotated[str | None, typer.Argument(metavar="[WHO]")]
Name = Annotated[str, typer.Argument(metavar="NAME")]

Players = Annotated[bool, typer.Option("--players", help="Leave out what players may not see.")]
Gm = Annotated[str | None, typer.Option("--gm", metavar="NAME", help="Only this GM's table.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Such as cp1252, if the guess is wrong.")
]


def ruling_number(typed: str | int) -> int:
    """A ruling is printed #41 and typed 41. Both are taken."""
    return number(str(typed).removeprefix("#"), "RULING")


RulingNumber = Annotated[int, typer.Argument(metavar="RULING", parser=ruling_number)]
At = Annotated[
    int | None, typer.Option(metavar="RULING", parser=ruling_number, help="Just after this ruling.")
]


def session_numbers(typed: str | int) -> int | range:
    """One, or the range that "10-12" means."""
    found = re.fullmatch(
        rf"([0-9]{{1,99}})(?:\s*[{MINUS_SIGNS}]\s*([0-9]{{1,99}}))?", str(typed).strip()
    )
    if not found or int(found[1]) > int(found[2] or found[1]):
        raise WrongUsage(
            f"{quoted(str(typed))} names no session. Give a number, or the first and last: 10-12."
        )
    return range(int(found[1]), int(found[2]) + 1) if found[2] else int(found[1])


Sessions = Annotated[
    int | range | None,
    option(
        "--session", Kind.TEXT, "N[-M]", "One game session, or several.", convert=session_numbers
    ),
]
SessionsTold = Annotated[int | range | None, Param("", label="SESSION", convert=session_numbers)]
