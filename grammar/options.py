"""Arguments and options that several commands take."""

from typing import Annotated

import typer

from scarbook.domain.decider.instruction import Instruction
from scarbook.grammar import offers
from scarbook.grammar.params import Kind, Param, argument, switch
from scarbook.grammar.words import number

WHO = argument("who", Kind.ACTOR)
TARGET = argument("target", Kind.TARGET)
TEXT = argument("text", label="TEXT...", phrase=True)
NOTATION = argument("notation", label='"NOTATION"', phrase=True)
SECRET = switch("--secret", "Players never see it.", title="Secret from the players")
ORDERS = switch("--orders", "Play what has been declared. `orders` lists it.")
GAMES_OWN = Param("", Kind.GAMES_OWN)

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
