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
SECRET = switch("--secret", "Players never see it.")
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

Who = Annotated[str, typer.Argument(metavar="WHO", show_default=False)]
Anyone = Annotated[str | None, typer.Argument(metavar="[WHO]", show_default=False)]
Name = Annotated[str, typer.Argument(metavar="NAME", show_default=False)]

Players = Annotated[bool, typer.Option("--players", help="Leave out what players may not see.")]
Gm = Annotated[str | None, typer.Option("--gm", metavar="NAME", help="Only this GM's table.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Such as cp1252, if the guess is wrong.")
]

# `add` and `edit`, in every game.
Pc = Annotated[bool | None, typer.Option("--pc/--npc", help="A player's character, or not.")]
Ally = Annotated[
    bool | None, typer.Option("--ally/--no-ally", help="An NPC who sides with the party.")
]
Count = Annotated[int | None, typer.Option(metavar="N", help="Add N, numbered on from the last.")]
Like = Annotated[
    str | None,
    Param(
        "",
        Kind.TARGET,
        "WHO",
        flags=("--like",),
        help="Copy them, unhurt, with whole gear.",
        offers=offers.anyone(lambda who: who.template or who.alive),
    ),
]
Template = Annotated[
    bool | None, typer.Option("--template/--no-template", help="A bestiary entry for --like.")
]
Alias = Annotated[
    str | None, typer.Option(metavar="SHOWN_NAME", help="What players see, until `reveal`.")
]
Hidden = Annotated[
    bool | None, typer.Option("--hidden/--no-hidden", help="Unseen by players, until `reveal`.")
]
Met = Annotated[bool, typer.Option("--met", help="Players know them, and need no fight first.")]


def ruling_number(typed: str | int) -> int:
    """A ruling is printed #41 and typed 41. Both are taken."""
    return number(str(typed).removeprefix("#"), "RULING")


RulingNumber = Annotated[int, typer.Argument(metavar="RULING", parser=ruling_number)]
At = Annotated[
    int | None, typer.Option(metavar="RULING", parser=ruling_number, help="Just after this ruling.")
]
