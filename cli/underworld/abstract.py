"""Abstract combat: goals and advantages, one throw of tokens, and the bidding war."""

from typing import Annotated, Literal

import typer

from scarbook.app import Command, commands, underworld
from scarbook.cli.commands.fights import Sides, two_sides
from scarbook.cli.grammar.catalogue import Section, ruling
from scarbook.cli.grammar.options import Name, Who


@ruling("fight", Section.FIGHTING, "fight Platform ash bo vs king --abstract")
def fight(
    name: Name,
    who: Sides,
    abstract: Annotated[
        bool, typer.Option("--abstract", help="UnderWorld's one throw of tokens, and bidding war.")
    ] = False,
) -> Command:
    """Start a fight. One that is open is paused."""
    side, against = two_sides(who)
    start = underworld.StartAbstractFight if abstract else commands.StartFight
    return start(name=name, side=side, against=against)


@ruling("goal", Section.FIGHTING, "goal ash capture")
def goal(
    who: Who,
    words: Annotated[list[str], typer.Argument(metavar="kill|knockout|capture|subdue|TEXT...")],
) -> Command:
    """Declare a side's goal in abstract combat.

    Any member names the side. Only the word `kill` makes its damage lethal.
    """
    return underworld.DeclareGoal(who=who, goal=" ".join(words))


@ruling("advantage", Section.FIGHTING, 'advantage ash "Greater numbers"')
def advantage(who: Who, name: Annotated[list[str], typer.Argument(metavar="NAME")]) -> Command:
    """Give a side an advantage, which is worth one flip."""
    return underworld.DeclareAdvantage(who=who, name=" ".join(name))


@ruling("throw", Section.FIGHTING, "throw HHT _")
def throw(
    first: Annotated[str | None, typer.Argument(metavar="[HTH]")] = None,
    second: Annotated[str | None, typer.Argument(metavar="[TTH]")] = None,
) -> Command:
    """Throw both sides' tokens, which fixes goals and advantages.

    Each side has three: attack, defence and goal. The side named first in `fight` comes first.
    Tokens that you leave out, or give as _, are thrown for you.
    """
    return underworld.ThrowTokens(first=first, second=second)


@ruling("flip", Section.FIGHTING, 'flip ash greater own goal --note "We come from every side."')
def flip(
    who: Who,
    advantage: Annotated[str, typer.Argument(metavar="ADVANTAGE", show_default=False)],
    whose: Annotated[
        Literal["own", "theirs"], typer.Argument(metavar="own|theirs", case_sensitive=False)
    ],
    token: Annotated[
        Literal["attack", "defence", "defense", "goal"],
        typer.Argument(metavar="attack|defence|goal", case_sensitive=False),
    ],
) -> Command:
    """Spend an advantage to turn over any one token.

    --note is the narration, and is kept for the recap.
    """
    token = "defence" if token == "defense" else token
    return underworld.Flip(who=who, advantage=advantage, whose=whose, token=token)


@ruling("settle", Section.FIGHTING, "settle --apply --spare king")
def settle(
    apply: Annotated[bool, typer.Option("--apply", help="Deal the suggested damage.")] = False,
    spare: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help="Leave them unhurt. Give it for each.")
    ] = None,
) -> Command:
    """Record the outcome of the bidding war, and end the fight.

    The damage that the tokens suggest is shown, and dealt only with --apply.
    """
    return underworld.Settle(apply=apply, spare=tuple(spare or ()))
