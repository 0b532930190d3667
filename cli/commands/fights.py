"""Starting, joining and ending fights."""

from collections.abc import Sequence
from typing import Annotated

import typer

from scarbook.app import Command, commands
from scarbook.cli.grammar.catalogue import Section, WrongUsage, command, ruling
from scarbook.cli.grammar.options import Name, Players, Several
from scarbook.cli.output.lines import sides
from scarbook.cli.running.shell import Reply, Shell

Sides = Annotated[list[str], typer.Argument(metavar="WHO... vs WHO...", show_default=False)]


def _names(words: Sequence[str]) -> tuple[str, ...]:
    """Names in a row, with any commas between them left out."""
    return tuple(filter(None, (word.strip(",") for word in words)))


def two_sides(words: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    splits = [i for i, word in enumerate(words) if word.lower() in ("vs", "vs.", "versus")]
    if len(splits) != 1 or splits[0] in (0, len(words) - 1):
        raise WrongUsage("A fight has a name and two sides: `fight Docks mara jo vs thug1-3`.")
    return _names(words[: splits[0]]), _names(words[splits[0] + 1 :])


@ruling("fight", Section.FIGHTING, "fight Docks mara jo vs thug1-3")
def fight(name: Name, who: Sides) -> Command:
    """Start a fight. One that is open is paused."""
    side, against = two_sides(who)
    return commands.StartFight(name=name, side=side, against=against)


@ruling("join", Section.FIGHTING, "join tom --with mara")
def join(
    who: Several,
    ally: Annotated[
        str | None, typer.Option("--with", metavar="ALLY", help="Take this ally's side.")
    ] = None,
) -> Command:
    """Bring someone into the open fight."""
    return commands.Join(who=_names(who), ally=ally)


@ruling("flee", Section.FIGHTING, "flee thug3")
def flee(who: Several) -> Command:
    """Take someone out of the open fight."""
    return commands.Flee(who=_names(who))


@ruling("end", Section.FIGHTING, "end")
def end() -> Command:
    """End the open fight."""
    return commands.EndFight()


@ruling("resume", Section.FIGHTING, "resume docks")
def resume(fight: Annotated[str, typer.Argument(metavar="FIGHT")]) -> Command:
    """Go back to a paused fight, by name or number."""
    return commands.Resume(fight=fight)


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
