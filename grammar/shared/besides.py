"""What happens at a table besides wounds: loose dice, tags and details."""

from typing import Annotated

import typer

from scarbook.app import Command, commands
from scarbook.domain.text.english import MINUS_SIGNS
from scarbook.grammar.options import Text, Who
from scarbook.grammar.verbs import Section, WrongUsage, ruling
from scarbook.grammar.words import number


@ruling("roll", Section.BESIDES, "roll 2d6+1 4 5 --who mara")
def roll(
    words: Annotated[list[str], typer.Argument(metavar="DICE [FACE...]")],
    who: Annotated[
        str | None, typer.Option("--who", metavar="WHO", help="Whose roll it is.")
    ] = None,
    secret: Annotated[bool, typer.Option("--secret", help="Players never see it.")] = False,
) -> Command:
    """Roll loose dice, such as d20, d100, d66 or 2d6+1.

    A FACE is a physical die. Those that you leave out, or give as _, are rolled for you.
    A d66 is two d6, read as tens and units. WHO may be a range, or `party`.
    """
    dice, *faces = words
    signs = tuple(f"+{MINUS_SIGNS}")
    while faces and (dice.endswith(signs) or faces[0].startswith(signs)):
        dice += faces.pop(0)
    typed = (None if face == "_" else number(face.rstrip(","), "A face") for face in faces)
    return commands.RollDice.of(dice).but(faces=tuple(typed), who=who, secret=secret)


@ruling("tag", Section.BESIDES, "tag mara poisoned --rounds 2")
def tag(
    who: Who,
    text: Text,
    rounds: Annotated[int | None, typer.Option(metavar="N", help="For N later rounds.")] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="For N days.")] = None,
    this_fight: Annotated[
        bool, typer.Option("--this-fight", help="Until they leave their fight, or it ends.")
    ] = False,
    secret: Annotated[
        bool | None,
        typer.Option("--secret/--no-secret", help="Players don't see it, until --no-secret."),
    ] = None,
) -> Command:
    """Put a reminder on someone. It has no effect on the dice.

    With no option, it lasts until `untag`. WHO may be a range, or `party`.
    """
    return commands.AddTag(
        who=who, text=" ".join(text), rounds=rounds, days=days, this_fight=this_fight, secret=secret
    )


@ruling("untag", Section.BESIDES, "untag mara poisoned")
def untag(who: Who, text: Text) -> Command:
    """Take a tag away."""
    return commands.RemoveTag(who=who, text=" ".join(text))


@ruling("detail", Section.BESIDES, "detail troll special Regenerates unless burned")
def detail(
    who: Who,
    key: Annotated[str, typer.Argument(metavar="KEY", show_default=False)],
    text: Annotated[list[str] | None, typer.Argument(metavar="[TEXT...]")] = None,
    shown: Annotated[bool, typer.Option("--shown", help="Players see it too.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Remove it.")] = False,
) -> Command:
    """Keep lasting text about someone: a class, loot, a special rule.

    Only you see it, unless it is --shown. `add --like` copies details. WHO may be a range, or
    `party`.
    """
    if bool(text) == clear:
        raise WrongUsage("Give either its text or --clear, as in `detail mara class Thief`.")
    return commands.SetDetail(who=who, key=key, text=" ".join(text) if text else None, shown=shown)
