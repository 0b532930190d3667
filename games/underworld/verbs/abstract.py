"""Abstract combat: goals and advantages, one throw of tokens, and the bidding war."""

from typing import Annotated, Literal

import typer

from scarbook.app import Command, commands, underworld
from scarbook.grammar.options import Name, Who
from scarbook.grammar.shared.fights import Alongside, Sides, Winner, sides_of
from scarbook.grammar.verbs import Section, WrongUsage, command, ruling


@command(
    "fight",
    Section.FIGHTING,
    "fight Yard ash vs king --abstract --goals capture kill",
    is_ruling=True,
)
def fight(
    name: Name,
    who: Sides,
    abstract: Annotated[
        bool, typer.Option("--abstract", help="UnderWorld's one throw of tokens, and bidding war.")
    ] = False,
    goals: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="GOAL GOAL", help="Those of an abstract fight's two sides."),
    ] = None,
    alongside: Alongside = False,
) -> Command:
    """Start a fight, of up to six sides. Your own open fight is paused."""
    fields = {"name": name, "alongside": alongside, **sides_of(who)}
    if goals and not abstract:
        raise WrongUsage("Only an abstract fight has goals. Add --abstract.")
    return (
        underworld.StartAbstractFight(goals=goals, **fields)
        if abstract
        else commands.StartFight(**fields)
    )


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
def advantage(
    who: Who,
    name: Annotated[list[str], typer.Argument(metavar="NAME")],
    keep: Annotated[
        bool, typer.Option("--keep", help="Theirs for good, in each abstract fight, until `drop`.")
    ] = False,
) -> Command:
    """Give a side an advantage, which is worth one flip."""
    give = underworld.KeepAdvantage if keep else underworld.DeclareAdvantage
    return give(who=who, name=" ".join(name))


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
    apply: Annotated[
        bool, typer.Option("--apply", help="Deal the damage, and tag captives.")
    ] = False,
    spare: Annotated[
        list[str] | None, typer.Option(metavar="WHO", help="Leave them unhurt. Give it for each.")
    ] = None,
    winner: Winner = None,
) -> Command:
    """Record the outcome of the bidding war, and end the fight.

    The damage that the tokens suggest is shown, and dealt only with --apply.
    """
    return underworld.Settle(apply=apply, spare=tuple(spare or ()), winner=winner)
