"""Starting, joining and ending fights."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from scarbook.app import Command, commands
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.lines import sides
from scarbook.grammar.options import Name, Players, Several
from scarbook.grammar.verbs import Section, WrongUsage, command, ruling

Sides = Annotated[
    list[str], typer.Argument(metavar="WHO... vs WHO... [vs WHO...]", show_default=False)
]
Alongside = Annotated[bool, typer.Option("--alongside", help="Leave your own fight open too.")]
Winner = Annotated[
    str | None, typer.Option(metavar="WHO", help="Anyone on the side that you judge to have won.")
]


def _names(words: Sequence[str]) -> tuple[str, ...]:
    """Names in a row, with any commas between them left out."""
    return tuple(filter(None, (word.strip(",") for word in words)))


def sides_of(words: Sequence[str]) -> dict[str, Any]:
    """The fields of a command that starts a fight."""
    sides: list[list[str]] = [[]]
    for word in words:
        if word.lower() in ("vs", "vs.", "versus"):
            sides.append([])
        else:
            sides[-1].append(word)
    if len(sides) < 2 or not all(sides):
        raise WrongUsage("A fight has a name and two sides: `fight Docks mara jo vs thug1-3`.")
    side, against, *others = map(_names, sides)
    return {"side": side, "against": against, "others": tuple(others)}


@command("fight", Section.FIGHTING, "fight Docks party vs thug1-3", is_ruling=True)
def fight(name: Name, who: Sides, alongside: Alongside = False) -> Command:
    """Start a fight, of up to six sides. Your own open fight is paused."""
    return commands.StartFight(name=name, alongside=alongside, **sides_of(who))


@ruling("join", Section.FIGHTING, "join tom --with mara")
def join(
    who: Several,
    ally: Annotated[
        str | None, typer.Option("--with", metavar="ALLY", help="Take this ally's side.")
    ] = None,
    new_side: Annotated[bool, typer.Option("--new-side", help="As a side of their own.")] = False,
) -> Command:
    """Bring someone into a fight, or have them change sides."""
    return commands.Join(who=_names(who), ally=ally, new_side=new_side)


@ruling("flee", Section.FIGHTING, "flee thug3")
def flee(who: Several) -> Command:
    """Take someone out of their fight."""
    return commands.Flee(who=_names(who))


@ruling("yield", Section.FIGHTING, "yield thug1-2")
def yield_(who: Several) -> Command:
    """Have someone give up: beaten, alive and out of their fight."""
    return commands.Yield(who=_names(who))


@ruling("end", Section.FIGHTING, "end --winner mara")
def end(winner: Winner = None) -> Command:
    """End a fight."""
    return commands.EndFight(winner=winner)


@command("resume", Section.FIGHTING, "resume docks", is_ruling=True)
def resume(
    fight: Annotated[str, typer.Argument(metavar="FIGHT")], alongside: Alongside = False
) -> Command:
    """Go back to a paused fight, by name or number."""
    return commands.Resume(fight=fight, alongside=alongside)


@command("fights", Section.READING, "fights")
def fights(shell: Shell, players: Players = False) -> Reply:
    """List the fights."""
    found = shell.read(lambda reader: reader.fights(), players)
    rows = [(each.number, each.name, each.state, sides(each)) for each in found]
    return Reply(
        {"fights": found},
        lambda: (
            shell.console.table(("Fight", "Name", "State", "Sides"), rows)
            if rows
            else ["There has been no fight yet."]
        ),
    )
